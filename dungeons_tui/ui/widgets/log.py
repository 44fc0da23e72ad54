"""The log: the chronicle's last lines, with earlier ones read only when scrolled to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.campaign.chronicle import paragraphs
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import _
from dungeons_tui.ui.ink import Line, prose, spread, width_of, wrap
from dungeons_tui.ui.sitting import Sitting
from dungeons_tui.ui.widgets.pane import Pane, Panel, moved

_ROOM_FOR_COMMANDS = 110
_FURTHEST = 10**9


def told(say: Translator, content: object, events: Iterable[Event], width: int) -> list[Line]:
    return [
        line
        for paragraph in paragraphs(events)
        for line in wrap([(say(e.tell(content)) + " ", e.tone()) for e in paragraph], width, 2)
    ]


class Log(Pane):
    def __init__(self, sitting: Sitting, *, id: str = "log", classes: str = "ruled") -> None:
        super().__init__(id=id, classes=classes)
        self._sitting = sitting
        self._back = 0  # lines scrolled up from the end
        self._told: dict[int, list[Line]] = {}
        self._told_for: object = None

    def move(self, key: str) -> None:
        page = max(1, self.size.height - 3)
        self._back = _FURTHEST - moved(_FURTHEST - self._back, key, page, _FURTHEST)

    def paint(self, width: int, height: int) -> Panel:
        if self._told_for != (width, self.app.say) or (len(self._told) > 200 and not self._back):
            self._told, self._told_for = {}, (width, self.app.say)
        lines = list(islice(self._backwards(width), self._back + height + 1))
        self._back = max(0, min(self._back, len(lines) - height))
        shown = lines[self._back : self._back + height][::-1]
        above = len(lines) > self._back + height and self.has_class("boxed")
        return Panel(shown, self.app.say(_("Log")), more_above=above, more_below=self._back > 0)

    def _backwards(self, width: int) -> Iterator[Line]:
        """The gutter marks what is new since the player last decided."""
        for remark in reversed(self._sitting.remarks):
            for line in reversed(prose(self.app.say(remark), width - 2, "magic")):
                yield [("▌ ", "magic"), *line]
        gutter = ("  " if self._sitting.remarks else "▌ ", "gold")
        talk = self._sitting.talk()
        said = next(talk, None)
        for turn in self._sitting.history():
            while said and said.after >= turn.number:
                lines = prose(self.app.say(said.tell()), width - 2, said.tone, 2)
                yield from ([("  ", "plain"), *line] for line in reversed(lines))
                said = next(talk, None)
            if turn.number not in self._told:
                self._told[turn.number] = self._tell(turn, width - 2)
            for line in reversed(self._told[turn.number]):
                yield [gutter, *line]
            gutter = ("  ", "gold")

    def _tell(self, turn: Turn, width: int) -> list[Line]:
        say = self.app.say
        lines = told(say, self._sitting.view.content, turn.events, width)
        # With room to spare, the log teaches the command line.
        command: Line = [(f":{say(turn.action)}", "frame")]
        if lines and turn.action and width > max(_ROOM_FOR_COMMANDS, width_of(lines[0] + command)):
            lines[0] = spread(lines[0], command, width)
        return lines
