"""The declaration of DmD's screens. Each part is imported when it is first used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import _
from dungeons_tui.ui.games.dmd import keys
from dungeons_tui.ui.screens.game_screens import GameScreens, Previews

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.ui.games.dmd.view import DmdView
    from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
    from dungeons_tui.ui.screens.play.controls import Controls
    from dungeons_tui.ui.toolkit.menu import Menu
    from dungeons_tui.ui.toolkit.page import Page


def _view(page: CampaignPage, menu: Menu) -> DmdView:
    from dungeons_tui.ui.games.dmd.view import DmdView

    return DmdView(page, menu)


def _controls(game_view: DmdView) -> Controls[DmdView]:
    if game_view.view.seat.role == "gm":
        from dungeons_tui.ui.games.dmd.gm.controls import GmControls

        return GmControls(game_view)
    from dungeons_tui.ui.games.dmd.controls import DmdControls

    return DmdControls(game_view)


def _previews() -> Previews:
    from dungeons_tui.ui.games.dmd import previews

    return previews


def _editor(game: AnyGame) -> Page:
    from dungeons_tui.ui.editor.adventure_list import AdventureList

    return AdventureList(game)


SCREENS = GameScreens(
    view=_view,
    controls=_controls,
    previews=_previews,
    keys=[("DmD", keys.PLAY), (_("The GM's table"), keys.GM)],
    styles=Path(__file__).with_name("styles.tcss"),
    lab_tests={
        "encounter": (_("An encounter"), _("One battle, won if no enemy is left standing.")),
        "run": (_("The adventure"), _("From its beginning. Won if it ends in victory.")),
    },
    editor=_editor,
)
