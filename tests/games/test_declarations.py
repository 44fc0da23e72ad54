"""What each game declares agrees with what its package holds."""

import pkgutil
from collections import Counter
from importlib import import_module

import pytest

from dungeons_tui.engine.dice.odds import InTurn
from dungeons_tui.engine.records import Event, Phase, Question, Step, records_in
from dungeons_tui.games.registry import GAMES, load_game


def records_of_package(name):
    found = pkgutil.walk_packages(import_module(name).__path__, f"{name}.")
    return set(records_in(import_module(module.name) for module in found)) - {InTurn}  # never saved


@pytest.mark.parametrize("game", GAMES)
def test_no_record_of_a_games_package_or_the_engine_is_left_out(game):
    own = records_of_package(f"dungeons_tui.games.{game}")
    assert own
    # If this fails, import the record's module in the game's records.py.
    assert set(load_game(game).rules.records) == own | records_of_package("dungeons_tui.engine")


@pytest.mark.parametrize("family", [Event, Phase, Question, Step])
@pytest.mark.parametrize("game", GAMES)
def test_no_two_records_of_a_game_are_saved_under_one_name(game, family):
    own = records_in(load_game(game).rules.record_modules)
    kinds = Counter(cls.kind for cls in own if issubclass(cls, family))
    assert [kind for kind, count in kinds.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_registry_lists_what_the_game_declares(game):
    rules = load_game(game).rules
    assert rules.info is GAMES[game]
    assert rules.info.has_encounters == (rules.encounter is not None)
