"""Lets one game declare all that it adds to the app's screens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from attrs import frozen

from dungeons_tui.ui.screens.previews import NoPreviews, Previews

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.text import Text
    from dungeons_tui.ui.screens.lab.declaration import LabTest
    from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
    from dungeons_tui.ui.screens.play.controls import Controls
    from dungeons_tui.ui.screens.play.game_view import GameView
    from dungeons_tui.ui.toolkit.keys import Key
    from dungeons_tui.ui.toolkit.menu import Menu
    from dungeons_tui.ui.toolkit.page import Page

V = TypeVar("V", bound="GameView")


@frozen(kw_only=True, eq=False)
class GameScreens(Generic[V]):
    """Declares a game's screens. Only the view is required.

    The app may read this as it starts, so a large game gives functions that import what they make.
    """

    # Draws the game, in play and in a replay.
    view: Callable[[CampaignPage, Menu], V]
    # Its keys and its list of choices. Without them, the list has a row for every offer.
    controls: Callable[[V], Controls[V]] | None = None
    previews: Callable[[], Previews] = NoPreviews
    # The keys of each of its screens, under the name that the settings give that screen.
    keys: Sequence[tuple[Text, tuple[Key, ...]]] = ()
    # A stylesheet for its play and replay screens, which have the game's id as a CSS class.
    styles: Path | None = None
    lab_tests: Sequence[LabTest] = ()
    # Opens the game's adventure editor, from the title screen.
    editor: Callable[[AnyGame], Page] | None = None
