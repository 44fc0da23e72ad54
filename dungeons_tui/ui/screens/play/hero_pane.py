"""Shows the selected hero's sheet beside a shop or an inventory, on a large screen."""

from __future__ import annotations

from collections.abc import Hashable

from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane


class HeroPane(ScrollPane):
    def __init__(self, page: CampaignPage) -> None:
        super().__init__(self._sheet, id="hero", classes="boxed")
        self._page = page
        self._kept: tuple[Hashable, Panel] = (None, Panel([]))

    def _sheet(self, width: int, height: int) -> Panel:
        """Draw the hero's sheet, anew only when it may differ."""
        app, session, member = self._page.app, self._page.session, self._page.member
        showing = (session.now, member.id, width, height, app.say, app.solid)
        if self._kept[0] != showing:
            sheet = app.previews(session.game).full_sheet(
                app, session.view, member.id, width, height
            )
            self._kept = (showing, Panel(sheet, member.name))
        return self._kept[1]
