"""Times the coach's suggestions, and compares its forecasts with games that are played out."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import mean, median
from typing import Any

from attrs import evolve

from dungeons_tui.campaign.adventures import game_for_setup
from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import exact, simulated
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import PARTY, State
from dungeons_tui.games.registry import GAMES, load_game
from scripts.bench.figures import Figure, judged, ms

SUGGESTION_TARGET = 0.1
MOVES = 1500
CHALLENGES, RUNS = 12, 15


def positions(game: AnyGame) -> Iterator[tuple[State[Any], float]]:
    """Yield the states of the smart bot's games, each with the time that its suggestion took."""
    for run in count():
        dice, rng = Dice(f"1/{run}"), Random(run)
        state = game.begin(Setup(), dice).state()
        while not (view := game.view(state, PARTY)).phase.over:
            started = time.perf_counter()
            action = game.bot("smart")(game, view, rng)
            yield state, time.perf_counter() - started
            state = game.act(state, action, dice).state()


def played_out(
    game: AnyGame, state: State[Any], challenge: Challenge, dice: Dice
) -> tuple[bool, bool]:
    """Play a challenge on the true state. Return whether it is won, and whether a hero falls."""
    coach, action, lost = game.coach, challenge.opening, False
    while True:
        moves = (advice.action for advice in coach.allowed(game.view(state, PARTY), Random(0)))
        action = action or next(move for move in moves if not isinstance(move, coach.retreats))
        play = game.act(state, action, dice)
        lost = lost or coach.falls(state.world, play)
        if (won := coach.verdict(play)) is not None:
            return won, lost
        state, action = play.state(), None


def wounded(state: State[Any], times: int = 3) -> State[Any]:
    """Divide the heroes' HP, since most fights that the bot picks are otherwise sure wins."""
    world = state.world
    for hero in world.heroes:
        world = world.put(evolve(hero, hp=-(-hero.hp // times)))
    return evolve(state, world=world)


def compare(game: AnyGame, states: list[State[Any]]) -> Iterator[Figure]:
    """Compare forecasts with real outcomes, over challenges spread through these states."""
    open_ = [state for state in states if game.coach.challenges(game.view(state, PARTY))]
    forecasts, played = [], []
    for at, found in enumerate(open_[:: max(1, len(open_) // CHALLENGES)][:CHALLENGES]):
        state = wounded(found, (1, 3, 12)[at % 3])
        view = game.view(state, PARTY)
        coach, challenge = game.around(view.content).coach, game.coach.challenges(view)[-1]
        runs = range(at * RUNS, (at + 1) * RUNS)
        forecasts.append(exact(coach, view, challenge) or simulated(coach, view, challenge, runs))
        played += [played_out(game, state, challenge, Dice(f"played/{run}")) for run in runs]
    for at, what in enumerate(("A win", "A hero falls")):
        ours, real = mean(float(one[at]) for one in forecasts), mean(one[at] for one in played)
        both = (ours + real) / 2
        near = abs(ours - real) <= 3 * (2 * both * (1 - both) / len(played)) ** 0.5
        text = judged(f"{ours:.1%}, {real:.1%}", near)
        yield Figure(f"{what}: forecast, played", text, "within 3 standard errors", game.name.en)


def measure(_environment: dict[str, str]) -> Iterator[Figure]:
    for name in GAMES:
        game = game_for_setup(load_game(name), "")
        states, times = zip(*islice(positions(game), MOVES), strict=True)
        middle, slow, column = median(times), sorted(times)[MOVES * 99 // 100], game.name.en
        text = judged(ms(middle), middle < SUGGESTION_TARGET)
        yield Figure("A suggestion: median", text, ms(SUGGESTION_TARGET), column)
        yield Figure("A suggestion: 99th percentile", ms(slow), column=column)
        yield Figure("A suggestion: longest", ms(max(times)), column=column)
        yield from compare(game, list(states))
