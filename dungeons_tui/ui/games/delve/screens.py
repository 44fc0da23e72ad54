"""Declares Delve's screens. Each part is imported when it is first used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import _
from dungeons_tui.ui.games.delve import keys
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.lab.declaration import LabTest
from dungeons_tui.ui.screens.previews import Previews

if TYPE_CHECKING:
    from dungeons_tui.ui.games.delve.view import DelveView
    from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
    from dungeons_tui.ui.screens.play.controls import Controls
    from dungeons_tui.ui.toolkit.menu import Menu


def _view(page: CampaignPage, menu: Menu) -> DelveView:
    from dungeons_tui.ui.games.delve.view import DelveView

    return DelveView(page, menu)


def _controls(game_view: DelveView) -> Controls[DelveView]:
    from dungeons_tui.ui.games.delve.controls import DelveControls

    return DelveControls(game_view)


def _previews() -> Previews:
    from dungeons_tui.ui.games.delve import previews

    return previews


SCREENS = GameScreens(
    view=_view,
    controls=_controls,
    previews=_previews,
    keys=[(_("Delve"), keys.PLAY)],
    styles=Path(__file__).with_name("styles.tcss"),
    lab_tests=[LabTest(_("One dungeon"), _("Won when the relic reaches the Surface."))],
)
