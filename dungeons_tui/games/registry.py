"""The rule sets. Each is imported only when it is played."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import Localized, Text, _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import AnyGame

GAMES = {
    "expedition": Localized("Expedition", "Поход"),
    "delve": Localized("Delve", "Данж"),
    "dmd": Localized("DmD", "DmD"),
}
BLURBS: dict[str, Text] = {
    "expedition": _("Expedition: a party, one die and a dungeon."),
    "delve": _("Delve: map a dungeon room by room, and bring back its relic."),
    "dmd": _("DmD: a d20 adventure on a grid. Play it, or run it as the GM."),
}

# Raise it whenever a rule changes: `verify` runs again only the actions made under this one.
RULES_REVISION = 2


def load_game(name: str) -> AnyGame:
    from dungeons_tui.engine.grammar import look_up  # the title screen needs only the names

    return _load(look_up(name, GAMES, _("Game")))


@cache
def _load(game_id: str) -> AnyGame:
    game: AnyGame = import_module(f"{__package__}.{game_id}.game").load()
    return game
