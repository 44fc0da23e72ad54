"""Lists the games that the program offers. A game's rules are imported only when it is played."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import _
from dungeons_tui.games import delve, dmd, expedition

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame

# Raise it whenever a rule changes: `verify` runs again only the actions made under this one.
RULES_REVISION = 3

GAMES: dict[str, GameInfo] = {}
_LOADERS: dict[str, Callable[[], AnyGame]] = {}


def register(info: GameInfo, load: Callable[[], AnyGame]) -> None:
    """Add a game. `load` is called once, when the game is first needed."""
    GAMES[info.id], _LOADERS[info.id] = info, cache(load)


def load_game(name: str) -> AnyGame:
    """Return the game that a user means by this id or name, with no pack and no adventure."""
    from dungeons_tui.engine.naming import look_up  # the title screen needs only the names

    return _LOADERS[look_up(name, {one.id: one.name for one in GAMES.values()}, _("Game"))]()


def _expedition() -> AnyGame:
    from dungeons_tui.games.expedition.game import load

    return load()


def _delve() -> AnyGame:
    from dungeons_tui.games.delve.game import load

    return load()


def _dmd() -> AnyGame:
    from dungeons_tui.games.dmd.game import load

    return load()


register(expedition.INFO, _expedition)
register(delve.INFO, _delve)
register(dmd.INFO, _dmd)
