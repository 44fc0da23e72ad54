"""What each game adds to the shared screens."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
    from dungeons_tui.ui.toolkit.lines import Line
    from dungeons_tui.ui.toolkit.page import Page


class Presenter(Protocol):
    """Implemented by the module `ui/games/<game>/presenter.py`."""

    def play_screen(self, session: Session) -> Page:
        """The screen that the game is played on."""

    def hero_preview(
        self, app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
    ) -> list[Line]:
        """A character that is being made from these options."""

    def party_preview(
        self,
        app: DrawingApp,
        game: AnyGame,
        heroes: Sequence[Sequence[str]],
        width: int,
        height: int,
    ) -> list[Line]:
        """A party that is being made; each hero is a name and options."""


def presenter_of(game: AnyGame) -> Presenter:
    presenter: Presenter = import_module(f"{__package__}.{game.id}.presenter")
    return presenter
