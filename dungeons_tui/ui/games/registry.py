"""Finds the declaration of a game's screens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dungeons_tui.ui.games.delve.screens import SCREENS as DELVE
from dungeons_tui.ui.games.dmd.screens import SCREENS as DMD
from dungeons_tui.ui.games.expedition.screens import SCREENS as EXPEDITION
from dungeons_tui.ui.key_conflicts import MovableKeys
from dungeons_tui.ui.screens.game_screens import GameScreens

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame

SCREENS: dict[str, GameScreens[Any]] = {"expedition": EXPEDITION, "delve": DELVE, "dmd": DMD}


def screens_of(game: AnyGame) -> GameScreens[Any]:
    return SCREENS[game.id]


def movable_keys() -> MovableKeys:
    return MovableKeys([screens.keys for screens in SCREENS.values()])
