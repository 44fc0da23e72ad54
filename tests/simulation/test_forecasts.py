"""Forecasts against icepool, against games played out, and through the pool."""

import asyncio
import os
from concurrent.futures import Future
from fractions import Fraction
from types import SimpleNamespace

import icepool
import pytest
from attrs import evolve

from dungeons_tui.engine.ai.forecast import exact, simulated
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.simulation.forecast_pool import Pool, forecasts
from dungeons_tui.simulation.forecast_worker import Job
from scripts.bench.coach import played_out, wounded
from tests.games.delve.helpers import Scenario as Dungeon
from tests.games.test_smart_bot import with_other_secrets
from tests.simulation.helpers import GAMES, played

LONE = ("Ann:human:warrior",)


def first_challenge(name, heroes=()):
    game, states = played(name, heroes=heroes)
    state = next(state for state in states if game.coach.challenges(game.view(state, PARTY)))
    return game, state, game.view(state, PARTY)


def duel(hp, foe_hp, blow, harm):
    """The chance that a hero who strikes first wins."""

    def round_(hp, foe_hp, dealt, taken):
        if not hp or not foe_hp:
            return hp, foe_hp
        return (hp, 0) if dealt >= foe_hp else (max(0, hp - taken), foe_hp - dealt)

    ends = icepool.Die([(hp, foe_hp)]).map(round_, blow, harm, star=True, repeat=foe_hp)
    return ends.marginals[1].probability(0)


@pytest.mark.parametrize(("foe_hp", "die"), [(7, 6), (12, 8), (20, 4)])
def test_a_delve_fight_is_exact(foe_hp, die):
    table = Dungeon("warrior iron-sword").meet(hp=foe_hp, die=die)
    [challenge] = table.game.coach.challenges(table.view)
    win = duel(table["Ann"].hp, foe_hp, icepool.d6, icepool.d(die))
    assert 0 < win < 1
    assert exact(table.game.coach, table.view, challenge) == (win, 1 - win, 0)


def lone_trip(penalty, times):
    """A Human Warrior: 7 HP, and +1 in a fight."""
    d6, d3 = icepool.d6, icepool.d3

    def hazard(hp, luck):
        harm = (d6 if luck <= 2 else d3) * times
        return hp if luck > 4 else (d6 - penalty >= 4).if_else(hp, (hp - harm).clip(0, None))

    def wound(needs, harm):
        def round_(hp, dealt):
            if not hp or dealt:
                return hp, dealt
            missed = harm.map(lambda face: (max(0, hp - face * times), False))
            return (d6 + 1 - penalty >= needs).if_else((hp, True), missed)

        return lambda hp: icepool.Die([(hp, False)]).map(round_, star=True, repeat=8).marginals[0]

    def horde(hp, luck):
        return icepool.Die([hp]).map(wound(4, d3), repeat=(6 - luck) // 2)

    hp = icepool.Die([7]).map(hazard, d6 - penalty).map(hazard, d6).map(horde, d6)
    return hp.map(wound(5, d6)).probability(">", 0)


def test_a_lone_heros_trip_and_epic_are_exact():
    game, _state, view = first_challenge("expedition", LONE)
    trip, epic = (exact(game.coach, view, challenge) for challenge in game.coach.challenges(view))
    assert trip == (lone_trip(0, 1), 1 - lone_trip(0, 1), 0)
    assert epic == (lone_trip(1, 2), 1 - lone_trip(1, 2), 0)


def test_a_simulation_comes_near_the_exact_figure():
    game, _state, view = first_challenge("expedition", LONE)
    forecast = simulated(game.coach, view, game.coach.challenges(view)[0], range(400))
    assert forecast.win == pytest.approx(lone_trip(0, 1), abs=0.07)


def hard_fight(name):
    """Make a fight that is hard enough, so that neither figure is 0 or 1."""
    if name == "delve":  # its first monster may be harmless
        table = Dungeon("warrior iron-sword", "mage").meet(hp=9, die=6, moves=("reach", "crush"))
        return table.game, table.state, table.view
    game, state, _view = first_challenge(name)
    state = wounded(state)
    return game, state, game.view(state, PARTY)


@pytest.mark.parametrize(("name", "runs"), [("expedition", 60), ("delve", 100), ("dmd", 8)])
def test_forecasts_agree_with_games_played_out(name, runs):
    game, state, view = hard_fight(name)
    challenge = game.coach.challenges(view)[0]
    coach = game.around(view.content).coach
    forecast = simulated(coach, view, challenge, range(runs))
    ends = [played_out(game, state, challenge, Dice(f"real {run}")) for run in range(runs)]
    for foretold, count in zip(forecast, map(sum, zip(*ends, strict=True)), strict=False):
        both = (foretold + Fraction(count, runs)) / 2
        assert abs(foretold - count / runs) <= 3 * (2 * both * (1 - both) / runs) ** 0.5
    assert forecast.loss > 0


@pytest.fixture(scope="module")
def pool():
    made = Pool(1)
    yield made
    made.close()


async def first_forecast(game, view, pool):
    return await anext(forecasts(game, view, pool), None)


@pytest.mark.parametrize("name", GAMES)
async def test_the_pool_gives_games_that_look_alike_the_same_forecast(name, pool):
    game, state, view = hard_fight(name)
    twin = game.view(with_other_secrets(name, state), PARTY)
    figures = await first_forecast(game, view, pool)
    assert figures
    assert figures == await first_forecast(game, twin, pool)
    assert figures[0][0].estimate == (name == "dmd")
    [worker] = pool.workers
    assert os.getpriority(os.PRIO_PROCESS, worker.process.pid) == 19


async def test_a_long_fight_has_a_rough_figure_first_and_the_exact_one_last(pool):
    table = Dungeon("warrior iron-sword").meet(hp=20, die=4)
    every = [figures[0][1] async for figures in forecasts(table.game, table.view, pool)]
    assert [one.runs for one in every] == [*range(10, 201, 10), 0]
    assert every[-1].win == duel(table["Ann"].hp, 20, icepool.d6, icepool.d4)


async def test_a_short_fight_is_exact_at_once(pool):
    table = Dungeon("warrior iron-sword").meet(hp=3, die=4)
    every = [figures[0][1] async for figures in forecasts(table.game, table.view, pool)]
    assert [one.runs for one in every] == [0]


def test_dmd_has_no_estimate_for_a_gm_and_none_at_all_for_a_stranger():
    game, state, _view = first_challenge("dmd")
    assert [challenge.estimate for challenge in game.coach.challenges(game.view(state, GM))] == [
        False
    ]
    world = state.world
    for one in (one for one in world.creatures if not one.hero):
        world = world.put(evolve(one, nameless=False))
    assert game.coach.challenges(game.view(evolve(state, world=world), PARTY)) == []


async def test_no_worker_starts_when_there_is_nothing_to_forecast():
    (game, states), pool = played("delve"), Pool(1)
    assert not await first_forecast(game, game.view(states[0], PARTY), pool)
    assert pool.workers == []


async def test_a_cancelled_forecast_asks_for_nothing_more():
    game, _state, view = first_challenge("expedition")
    answers = []
    busy = SimpleNamespace(submit=lambda job: answers.append(Future()) or answers[-1])
    reading = asyncio.create_task(first_forecast(game, view, busy))
    await asyncio.sleep(0)
    reading.cancel()
    await asyncio.wait([reading])
    assert [answer.cancelled() for answer in answers] == [True]


async def test_a_killed_worker_is_replaced(pool):
    game, _state, view = first_challenge("delve")
    job = Job(type(game), view, game.coach.challenges(view)[0], range(1))
    assert await asyncio.wrap_future(pool.submit(job))
    pool.workers[0].process.kill()
    assert await asyncio.wrap_future(pool.submit(job)) is None
    assert await asyncio.wrap_future(pool.submit(job))
