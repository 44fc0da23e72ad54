"""Declares Expedition's screens. Each part is imported when it is first used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dungeons_tui.engine.text import _
from dungeons_tui.ui.games.expedition import keys
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.lab.declaration import LabTest
from dungeons_tui.ui.screens.previews import Previews

if TYPE_CHECKING:
    from dungeons_tui.ui.games.expedition.view import ExpeditionView
    from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
    from dungeons_tui.ui.screens.play.controls import Controls
    from dungeons_tui.ui.toolkit.menu import Menu


def _view(page: CampaignPage, menu: Menu) -> ExpeditionView:
    from dungeons_tui.ui.games.expedition.view import ExpeditionView

    return ExpeditionView(page, menu)


def _controls(game_view: ExpeditionView) -> Controls[ExpeditionView]:
    from dungeons_tui.ui.games.expedition.controls import ExpeditionControls

    return ExpeditionControls(game_view)


def _previews() -> Previews:
    from dungeons_tui.ui.games.expedition import previews

    return previews


SCREENS = GameScreens(
    view=_view,
    controls=_controls,
    previews=_previews,
    keys=[(_("Expedition"), keys.PLAY)],
    lab_tests=[
        LabTest(_("One trip"), _("Won if the Boss is beaten.")),
        LabTest(
            _("The Epic"), _("The Epic adventure at once. Won if its Boss is beaten."), epic=True
        ),
        LabTest(_("A campaign"), _("Won by the Epic victory."), whole=True),
    ],
)
