"""The declaration of all that one game adds to the app's screens."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from attrs import field, frozen

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.text import Text
    from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
    from dungeons_tui.ui.screens.play.controls import Controls
    from dungeons_tui.ui.screens.play.game_view import GameView
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
    from dungeons_tui.ui.toolkit.keys import Key
    from dungeons_tui.ui.toolkit.lines import Line
    from dungeons_tui.ui.toolkit.menu import Menu
    from dungeons_tui.ui.toolkit.page import Page

V = TypeVar("V", bound="GameView")


class Previews(Protocol):
    """Draws the heroes that are being made. A module with these two functions will do."""

    def hero_preview(
        self, app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
    ) -> list[Line]:
        """Draw a character with these options."""

    def party_preview(
        self,
        app: DrawingApp,
        game: AnyGame,
        heroes: Sequence[Sequence[str]],
        width: int,
        height: int,
    ) -> list[Line]:
        """Draw a party, in which each hero is a name and options."""


@frozen(kw_only=True, eq=False)
class GameScreens(Generic[V]):
    """Declares a game's screens. Only the view is required.

    The app may read this as it starts, so a large game gives functions that import what they make.
    """

    # Draws the game, in play and in a replay.
    view: Callable[[CampaignPage, Menu], V]
    # Its keys and its list of choices. Without them, the list has a row for every offer.
    controls: Callable[[V], Controls[V]] | None = None
    previews: Callable[[], Previews] | None = None
    # The keys of each of its own controls, under the name that the settings give that screen.
    keys: Sequence[tuple[Text, tuple[Key, ...]]] = ()
    # A stylesheet for its play and replay screens, which have the game's id as a CSS class.
    styles: Path | None = None
    # What the balance lab can play: a name and an explanation for each id.
    lab_tests: Mapping[str, tuple[Text, Text]] = field(factory=dict)
    editor: Callable[[AnyGame], Page] | None = None

    def hero_preview(
        self, app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
    ) -> list[Line]:
        if self.previews is None:
            return []
        return self.previews().hero_preview(app, game, traits, width, height)

    def party_preview(
        self,
        app: DrawingApp,
        game: AnyGame,
        heroes: Sequence[Sequence[str]],
        width: int,
        height: int,
    ) -> list[Line]:
        if self.previews is None:
            return []
        return self.previews().party_preview(app, game, heroes, width, height)
