"""The full log is a screen for scrolling through all that has happened."""

from __future__ import annotations

from textual.app import ComposeResult

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.log import Log


class FullLog(CampaignPage):
    KEYS = (keys.SCROLL, keys.BACK, keys.CHAT)
    HEADING = _("Full log")
    ABOUT = _(
        "Everything that has happened. Each roll shows its [die], its bonuses and its target."
    )

    def body(self) -> ComposeResult:
        self.reader: Log = Log(self.session, classes="boxed")
        yield self.title_bar()
        yield self.reader
