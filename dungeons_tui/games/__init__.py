"""The rule sets. Each is imported only when it is played."""

from functools import cache
from importlib import import_module

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.text import Words, _

GAMES = {"expedition": Words("Expedition", "Поход")}

# Raise it whenever a rule changes: `verify` runs again only the actions made under this one.
RULES_REVISION = 1


def load_game(name: str) -> AnyGame:
    return _load(look_up(name, GAMES, _("Game")))


@cache
def _load(game_id: str) -> AnyGame:
    game: AnyGame = import_module(f"{__name__}.{game_id}.game").load()
    return game
