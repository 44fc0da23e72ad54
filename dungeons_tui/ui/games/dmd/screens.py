"""Declares DmD's screens. Each part is imported when it is first used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import _
from dungeons_tui.ui.editor import keys as editor_keys
from dungeons_tui.ui.games.dmd import keys
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.lab.declaration import EncounterForm, LabTest
from dungeons_tui.ui.screens.previews import Previews

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.games.dmd.model.world import View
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


def _encounter(page: Page, game: AnyGame, view: View | None) -> EncounterForm:
    from dungeons_tui.ui.games.dmd.lab_encounter import EncounterRows

    return EncounterRows(page, game, view)


def _editor(game: AnyGame) -> Page:
    from dungeons_tui.ui.editor.adventure_list import AdventureList

    return AdventureList(game)


SCREENS = GameScreens(
    view=_view,
    controls=_controls,
    previews=_previews,
    keys=[
        ("DmD", keys.PLAY),
        (_("The GM's table"), keys.GM),
        (_("Adventures"), editor_keys.ADVENTURES),
        (_("Adventure editor"), editor_keys.EDITOR),
        (_("The editor's forms"), editor_keys.FORM),
    ],
    styles=Path(__file__).with_name("styles.tcss"),
    lab_tests=[
        LabTest(
            _("An encounter"),
            _("One battle, won if no enemy is left standing."),
            encounter=_encounter,
        ),
        LabTest(
            _("The adventure"), _("From its beginning. Won if it ends in victory."), secret=True
        ),
    ],
    editor=_editor,
)
