"""The hero sheet shows one character in full, as the game describes it."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.engine.text import _
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.tracker import Tracker
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane


class Sheet(CampaignPage):
    KEYS = (keys.NEXT_HERO, keys.PREVIOUS_HERO, keys.SCROLL, keys.BACK, keys.CHAT)
    HEADING = _("Hero sheet")
    ABOUT = _(
        "One character's health, chances, powers and goods, with where each bonus comes from."
    )

    def __init__(self, session: Session, lines: Callable[[int, int], list[Line]]) -> None:
        super().__init__(session)
        self._lines = lines
        self.reader: ScrollPane = ScrollPane(self._text, id="sheet", classes="boxed")

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield Tracker(self.sides, lambda: self.member.id, status_width=0)
            yield self.reader

    def _text(self, width: int, height: int) -> Panel:
        return Panel(self._lines(width, height), self.member.name, active=True)
