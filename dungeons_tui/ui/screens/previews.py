"""Lets a game draw the heroes that are being made, or looked at away from the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.grammar import AnyView
    from dungeons_tui.ui.portraits import Figure
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
    from dungeons_tui.ui.toolkit.lines import Line


class Previews(Protocol):
    """Draws heroes away from the table. A module with these functions will do."""

    def hero_preview(
        self, app: DrawingApp, game: AnyGame, traits: Sequence[str], width: int, height: int
    ) -> list[Line]:
        """Draw a character with these options."""
        return []

    def party_preview(
        self,
        app: DrawingApp,
        game: AnyGame,
        heroes: Sequence[Sequence[str]],
        width: int,
        height: int,
    ) -> list[Line]:
        """Draw a party, in which each hero is a name and options."""
        return []

    def figures(self, view: AnyView) -> list[Figure]:
        """Return the pictures of a campaign's heroes."""
        return []

    def full_sheet(
        self, app: DrawingApp, view: AnyView, who: int, width: int, height: int
    ) -> list[Line]:
        """Draw a character's sheet, for a shop or an inventory that has room for it."""
        return []


class NoPreviews(Previews):
    """Draws nothing, which is the default."""
