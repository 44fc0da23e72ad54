"""Greets a seat that comes back after a break."""

from __future__ import annotations

from collections.abc import Sequence

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import _
from dungeons_tui.history import recap
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, heading, prose
from dungeons_tui.ui.toolkit.text_page import TextPage

_READABLE = 96
_MOST_REMINDERS = 5  # of each kind, the latest; the notebook has them all


def recap_lines(events: Sequence[Event], view: AnyView, say: Translator, width: int) -> list[Line]:
    texts = ((f"• {recap.shortened(event, view, say)}", event.tone()) for event in events)
    return [line for text, tone in texts for line in prose(text, width, tone, indent=2)]


class Previously(TextPage):
    KEYS = (
        Key("back", ("enter", "escape"), "Enter Esc", _("Back to the game"), _("play on")),
        keys.SCROLL,
    )
    HEADING = _("Welcome back.")
    ABOUT = _("The main events of the last evening, as this seat knows them.")

    def __init__(self, session: Session) -> None:
        super().__init__(recap.TITLE, self._lines)
        self._session = session
        self._recalled = recap.recalled(session.game, session.told())

    def _lines(self, width: int, _height: int) -> list[Line]:
        view, say, width = self._session.view, self.app.say, min(width, _READABLE)
        lines = recap_lines(self._recalled, view, say, width)
        for title, articles in self._session.game.rules.notebook().reminders(view):
            if articles:
                lines += [[], heading(say(title), width)]
            for one in articles[-_MOST_REMINDERS:]:
                lines += prose(f"• {say(one.name)}", width, indent=2)
        return lines
