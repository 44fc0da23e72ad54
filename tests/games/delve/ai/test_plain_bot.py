"""Whole games by the plain bot. `act` raises on a refused move, so every move here is legal."""

from random import Random

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import ENTRANCE, Doorway
from dungeons_tui.games.delve.phases.exploring import Travel
from dungeons_tui.games.registry import load_game
from tests.games.delve.helpers import Scenario

GAME = load_game("delve")
MOST_ACTIONS = 10_000


def play(setup, seed, *, until=lambda view: False, random_moves=0, real_dice=False, wanderers=0):
    """The last view. The first moves may be random, to leave the bot a mess."""
    rng = Random(seed)
    state = GAME.begin(setup, Dice(seed)).state()
    state = evolve(state, world=evolve(state.world, wanderers=wanderers))
    for move in range(MOST_ACTIONS):
        view = GAME.view(state, PARTY)
        if view.phase.over or until(view):
            return view
        action = GAME.bot("random" if move < random_moves else "plain")(GAME, view, rng)
        state = GAME.act(state, action, RealDice([], seed) if real_dice else Dice(seed)).state()
    pytest.fail(f"stalled at {action}")


@pytest.mark.parametrize("bot", ["plain", "smart"])
@pytest.mark.parametrize("lucky", grid.WAYS)
def test_the_bots_take_the_door_with_the_best_sign(bot, lucky):
    t = Scenario("warrior")
    doors = tuple(Doorway(way, "", "glint" if way == lucky else "slime") for way in grid.WAYS)
    t.put(t.world.in_room(doorways=doors))
    chosen = t.game.bot(bot)(t.game, t.view, Random(0))
    assert chosen == Travel(*grid.coordinates(grid.neighbour(ENTRANCE, lucky)))


def test_the_ready_made_party_wins_some_and_loses_some():
    endings = set()
    for seed in range(20):
        endings.add(GAME.summary(play(Setup(), str(seed))).ending)
        if endings >= {"victory", "defeat"}:
            return
    pytest.fail(f"only {endings}")


@pytest.mark.parametrize("calling", sorted(set(GAME.content.callings) - {"halfling"}))
def test_a_lone_hero_mostly_reaches_level_2(calling):
    def grown(view):
        return view.world.heroes[0].level >= 2

    setup = Setup((f"A:{calling}",))
    assert sum(grown(play(setup, str(seed), until=grown)) for seed in range(9)) >= 5


@pytest.mark.parametrize("seed", (1, 2))
def test_it_finishes_a_game_that_another_player_began(seed):
    heroes = GAME.party.random_party(Random(seed), "en", 2 + seed % 2)
    assert play(Setup(heroes), str(seed), random_moves=60, real_dice=seed < 2).phase.over


def test_it_gives_up_when_it_can_neither_win_nor_die():
    view = play(Setup(("A:halfling",), ("rescue",)), "1", wanderers=490)
    assert GAME.summary(view).ending == "retired"
