"""Many games by a bot, on all cores. Each run has its own seed, so the cores do not matter."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Iterator
from functools import lru_cache, partial
from random import Random

from attrs import frozen

from dungeons_tui.campaign.adventures import prepared
from dungeons_tui.campaign.packs import read_all
from dungeons_tui.engine.dice import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games import load_game

_LARGEST_BATCH = 100
_BATCHES_A_JOB = 10  # so that long games spread evenly, and progress shows
_MOST_ACTIONS = 100_000  # a run that has not ended by then counts as lost


@frozen
class Experiment:
    game: str
    setup: Setup
    bot: str
    seed: str
    epic: bool = False
    whole: bool = False


@frozen
class Tally:
    runs: int = 0
    wins: int = 0
    actions: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.runs + other.runs, self.wins + other.wins, self.actions + other.actions)

    @property
    def margin(self) -> float:
        """Half the width of the win rate's 95% Wilson interval."""
        z, rate = 1.96, self.wins / self.runs
        spread = (rate * (1 - rate) / self.runs + z**2 / (4 * self.runs**2)) ** 0.5
        return float(z * spread / (1 + z**2 / self.runs))


@lru_cache(maxsize=1)
def _game(experiment: Experiment) -> AnyGame:
    setup = experiment.setup
    return prepared(read_all(load_game(experiment.game), setup.packs), setup.adventure)


def play_one(experiment: Experiment, run: int) -> Tally:
    game, seed = _game(experiment), f"{experiment.seed}/{run}"
    bot, dice, rng = game.bot(experiment.bot), Dice(seed), Random(seed)
    state = game.begin(experiment.setup, dice).state()
    opening = game.hard_start(game.view(state, PARTY)) if experiment.epic else None
    for actions in range(_MOST_ACTIONS):
        view = game.view(state, PARTY)
        if not experiment.whole and (won := game.trial(view)) is not None:
            return Tally(1, won, actions)
        if view.phase.over:
            return Tally(1, game.summary(view).ending == "victory", actions)
        state, opening = game.act(state, opening or bot(game, view, rng), dice).state(), None
    return Tally(1, 0, _MOST_ACTIONS)


def _play_batch(experiment: Experiment, runs: range) -> Tally:
    return sum((play_one(experiment, run) for run in runs), Tally())


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(experiment: Experiment, runs: int, jobs: int | None = None) -> Iterator[Tally]:
    """Tallies of batches as they finish. Bad input is refused before any worker starts."""
    game = _game(experiment)
    game.bot(experiment.bot)
    game.begin(experiment.setup, Dice())
    return _batches(experiment, runs, min(jobs or cores(), runs))


def _batches(experiment: Experiment, runs: int, jobs: int) -> Iterator[Tally]:
    size = max(1, min(_LARGEST_BATCH, runs // (jobs * _BATCHES_A_JOB)))
    batches = (range(start, min(start + size, runs)) for start in range(0, runs, size))
    play = partial(_play_batch, experiment)
    if jobs == 1:
        yield from map(play, batches)
        return
    # Only the parent hears Ctrl+C; leaving the block ends the workers.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(play, batches)
