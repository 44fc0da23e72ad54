"""Shows the log: the chronicle's last lines, with earlier ones read only when scrolled to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, islice, takewhile
from math import inf
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from textual.cache import LRUCache

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import _
from dungeons_tui.history.paragraphs import paragraphs
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.toolkit.lines import Line, Span, left_and_right, prose, width_of, wrap
from dungeons_tui.ui.toolkit.pane import Pane, Panel

if TYPE_CHECKING:
    from dungeons_tui.hosting.chat import ChatMessage

_ROOM_FOR_COMMANDS = 110
_TURNS_KEPT = 256

# None stands for the session's own remarks, which end the log.
Entry: TypeAlias = "Turn | ChatMessage | None"


class _Place(NamedTuple):
    entry: Entry
    line: int


def _order(entry: Turn | ChatMessage) -> tuple[int, int]:
    """Return an entry's place in the log. Table talk follows the turn after which it was said."""
    return (entry.number, 0) if isinstance(entry, Turn) else (entry.after, 1)


def event_lines(
    say: Translator, content: object, events: Iterable[Event], width: int
) -> list[Line]:
    return [
        line
        for paragraph in paragraphs(events)
        for line in wrap([(say(e.tell(content)) + " ", e.tone()) for e in paragraph], width, 2)
    ]


def _gutter(entry: Entry, news_from: float) -> Span:
    """Return the sign in the margin that marks the latest news."""
    if entry is None:
        return "▌ ", "magic"
    if isinstance(entry, Turn):
        return "▌ " if entry.number >= news_from else "  ", "gold"
    return "  ", "plain"


class Log(Pane):
    """Shows a campaign's log in a pane.

    It is scrolled to a line of an entry, so a key reads one page of entries wherever that is,
    and what is added at the end does not move the page.
    """

    def __init__(self, session: Session, *, id: str = "log", classes: str = "ruled") -> None:
        super().__init__(id=id, classes=classes)
        self._session = session
        self._top: _Place | None = None  # with none, it follows the end
        self._width = self._height = 0
        self._in_sight: list[tuple[_Place, Line]] = []
        self._told: LRUCache[tuple[int, int, int], list[Line]] = LRUCache(_TURNS_KEPT)
        self._told_for: object = None

    def move(self, key: str) -> None:
        if not self._height:
            return
        lines = max(1, self._height - 1) if key.startswith("page") else 1
        if key == "end":
            self._top = None
        elif key == "home":
            self._top = next((place for place, _line in self._down_from(None)), None)
        elif key in ("up", "pageup"):
            passed = islice(self._up_from(self._top), lines + (0 if self._top else self._height))
            self._top = [self._top, *(place for place, _line in passed)][-1]
        elif self._top:
            passed = islice(self._down_from(self._top), lines + 1)
            self._top = [None, *(place for place, _line in passed)][-1]
        self._page()

    def clamp_scroll(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        if self._told_for != (told_for := (self.app.say, self._session.view.seat)):
            self._told.clear()
            self._told_for = told_for
        self._in_sight = self._page()

    def paint(self, width: int, height: int) -> Panel:
        page = self._in_sight
        above = bool(page) and self.has_class("boxed") and any(self._up_from(page[0][0]))
        news_from = inf if self._session.notices else self.news_from()
        lines = [[_gutter(place.entry, news_from), *line] for place, line in page]
        below = self._top is not None
        return Panel(lines, self.app.say(_("Log")), more_above=above, more_below=below)

    def news_from(self) -> int:
        """Return the number of the first turn that is news."""
        return next((turn.number for turn in self._session.told()), 0)

    def lines_since(self, number: int) -> int:
        """Count the lines from the beginning of this turn to the end."""
        since = takewhile(lambda entry: _order(entry) >= (number, 0), self._before(None))
        return sum(len(self._lines_of(entry)) for entry in (None, *since))

    def events_shown(self, turn: Turn) -> int:
        return len(turn.events)

    def told_lines(self, events: tuple[Event, ...], width: int) -> list[Line]:
        return event_lines(self.app.say, self._session.view.content, events, width)

    def _page(self) -> list[tuple[_Place, Line]]:
        """Return the lines in sight. Once the last is among them, the log follows the end again."""
        if self._top:
            page = list(islice(self._down_from(self._top), self._height + 1))
            if len(page) > self._height:
                return page[:-1]
            self._top = None
        return list(islice(self._up_from(None), self._height))[::-1]

    def _up_from(self, place: _Place | None) -> Iterator[tuple[_Place, Line]]:
        """Yield the lines above this place, or above the end, the nearest first."""
        first, end = place or (None, None)
        for entry in chain([first], self._before(first)):
            for at, line in reversed(list(enumerate(self._lines_of(entry)[:end]))):
                yield _Place(entry, at), line
            end = None

    def _down_from(self, place: _Place | None) -> Iterator[tuple[_Place, Line]]:
        """Yield the lines from this place, or from the beginning, to the end."""
        entries: Iterable[Entry] = ()
        if place is None or place.entry is not None:
            entries = self._since(place.entry if place else None)
        for entry in chain(entries, [None]):
            lines = self._lines_of(entry)
            start = min(place.line, len(lines) - 1) if place and entry == place.entry else 0
            for at in range(max(0, start), len(lines)):
                yield _Place(entry, at), lines[at]

    def _before(self, entry: Entry) -> Iterator[Turn | ChatMessage]:
        """Yield the entries before this one, the latest first."""
        chat_messages, before = self._session.chat_messages(), None
        if entry is not None:
            chat_messages, before = self._talk_around(entry)[1], sum(_order(entry))
        return merge(self._session.told(before), chat_messages, key=_order, reverse=True)

    def _since(self, entry: Entry) -> Iterator[Turn | ChatMessage]:
        """Yield this entry, unless it has been undone, and the later ones.

        With none, all of them.
        """
        if entry is None:
            chat_messages, after = list(self._session.chat_messages()), 0
        else:
            chat_messages, after = self._talk_around(entry)[0], sum(_order(entry)) - 1
        return merge(self._session.told_after(after), reversed(chat_messages), key=_order)

    def _talk_around(
        self, entry: Turn | ChatMessage
    ) -> tuple[list[ChatMessage], Iterator[ChatMessage]]:
        """Return the talk from this entry on, and the talk before it. Each has its latest first."""
        talk = list(self._session.chat_messages())  # a table keeps a bounded number of remarks
        count = next((at for at, said in enumerate(talk, 1) if said is entry), 0)
        count = count or len(list(takewhile(lambda said: _order(said) >= _order(entry), talk)))
        return talk[:count], iter(talk[count:])

    def _lines_of(self, entry: Entry) -> list[Line]:
        say, width = self.app.say, self._width - 2
        if entry is None:
            notices = self._session.notices
            return [line for message in notices for line in prose(say(message), width, "magic")]
        if not isinstance(entry, Turn):
            return prose(say(entry.tell()), width, entry.tone, 2)
        shown = self.events_shown(entry)
        if (key := (entry.number, shown, width)) not in self._told:
            self._told[key] = self._tell(entry, shown, width)
        return self._told[key]

    def _tell(self, turn: Turn, shown: int, width: int) -> list[Line]:
        say = self.app.say
        lines = self.told_lines(turn.events[:shown], width)
        # With room to spare, the log teaches the command line. The journal has it only in English.
        command: Line = [(f":{say(turn.action)}", "frame")]
        teaches = lines and turn.action and say.language == "en"
        if teaches and width > max(_ROOM_FOR_COMMANDS, width_of(lines[0] + command)):
            lines[0] = left_and_right(lines[0], command, width)
        return lines
