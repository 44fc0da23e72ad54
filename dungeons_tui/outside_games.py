"""Adds a game that lives outside this package. `examples/README.md` shows how."""

from collections.abc import Callable
from typing import Any

from dungeons_tui.content.files import DATA
from dungeons_tui.content.language import add_catalogues
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.info import GameInfo
from dungeons_tui.games.registry import register
from dungeons_tui.ui.games.registry import SCREENS
from dungeons_tui.ui.screens.game_screens import GameScreens


def add_game(info: GameInfo, load: Callable[[], AnyGame], screens: GameScreens[Any]) -> None:
    """Add a game's rules, its screens, and the translations in its data folder's `locale`."""
    register(info, load)
    SCREENS[info.id] = screens
    add_catalogues(DATA / info.folder / "locale")
