"""Shows a piece of story that is too long for the log, a page at a time above the choices."""

from __future__ import annotations

from itertools import islice, takewhile

from textual.geometry import Size

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.records import Event
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.text.events import Narration, Speech
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.screens.play.log import event_lines
from dungeons_tui.ui.screens.play.playback import dice
from dungeons_tui.ui.toolkit.lines import Line, prose

READABLE = 96
_TYPED = ("narrate", "say", "speak")
_TALK = 3  # lines
_TALL_LOG = 8  # lines
_AROUND = 6  # lines: the header, the footer, the frame and the two under the list


def list_height(rows: int) -> int:
    return min(max(1, rows), 8) + 2


def _is_story(event: Event) -> bool:
    return isinstance(event, Speech) or (isinstance(event, Narration) and not event.heading)


def _room_in_the_log(screen: Size) -> tuple[int, int]:
    """Return the width and height that the stylesheet gives the log."""
    if screen.width >= 120 and screen.height >= 42:
        return screen.width - 2 - dice.room_for(screen.width, _TALL_LOG), _TALL_LOG
    return screen.width - 2, 4 if screen.height < 30 else 7


def overflows(say: Translator, view: View, turn: Turn, screen: Size) -> bool:
    if not any(map(_is_story, turn.events)) or turn.action.partition(" ")[0] in _TYPED:
        return False
    width, height = _room_in_the_log(screen)
    return len(event_lines(say, view.content, turn.events, width)) > height


class StoryPages:
    def __init__(self, turn: Turn, session: Session, answers: int) -> None:
        self._turn, self._session, self._answers = turn, session, answers
        self.first = 0  # the line at the top

    def lines(self, say: Translator, width: int) -> list[Line]:
        """Return the story's lines and the chat since, which the hidden log would have shown."""
        width = min(width, READABLE)
        chat_messages = takewhile(
            lambda one: one.after >= self._turn.number, self._session.chat_messages()
        )
        said = reversed(list(islice((one for one in chat_messages if one.kind != "notice"), _TALK)))
        chat = [line for one in said for line in prose(say(one.tell()), width, one.tone, 2)]
        return (
            event_lines(say, self._session.view.content, self._turn.events, width) + chat[-_TALK:]
        )

    def _last_first(self, say: Translator, screen: Size) -> int:
        """Return the top line of the last page, which shares the screen with the answers."""
        room = screen.height - _AROUND - list_height(self._answers)
        return len(self.lines(say, screen.width - 4)) - room

    def unread(self, say: Translator, screen: Size) -> bool:
        return self.first < self._last_first(say, screen)

    def turn_the_page(self, say: Translator, screen: Size) -> None:
        page = screen.height - _AROUND - list_height(1)
        self.first = min(self.first + page - 1, self._last_first(say, screen))
