"""Has a bot play many games on all cores. Each run has its own seed, so cores do not matter."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import lru_cache, partial
from random import Random
from typing import Any, TypeVar

from attrs import frozen

from dungeons_tui.campaign.adventures import game_for_setup
from dungeons_tui.campaign.packs import read_all
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.state import PARTY, State, View
from dungeons_tui.games.registry import load_game
from dungeons_tui.workers import cores, map_unordered

T = TypeVar("T")

_Z = 1.96
_LARGEST_BATCH = 100
_BATCHES_A_JOB = 10  # so that long games spread evenly, and progress shows
_MOST_ACTIONS = 100_000  # a run that has not ended by then counts as lost


@frozen
class Experiment:
    """Describes what to simulate: a game, how it begins, the bot that plays it, and the seed."""

    game: str
    setup: Setup
    bot: str
    seed: str
    epic: bool = False
    whole: bool = False


@frozen
class Tally:
    """Holds the counts of some runs, with their win rate."""

    runs: int = 0
    wins: int = 0
    actions: int = 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(self.runs + other.runs, self.wins + other.wins, self.actions + other.actions)

    @property
    def rate(self) -> float:
        return self.wins / self.runs

    @property
    def margin(self) -> float:
        """Return half the width of the win rate's 95% Wilson interval."""
        spread = (self.rate * (1 - self.rate) / self.runs + _Z**2 / (4 * self.runs**2)) ** 0.5
        return float(_Z * spread / (1 + _Z**2 / self.runs))

    @property
    def interval(self) -> tuple[float, float]:
        middle = (self.wins + _Z**2 / 2) / (self.runs + _Z**2)
        return max(0, middle - self.margin), min(1, middle + self.margin)


@lru_cache(maxsize=1)
def game_for(experiment: Experiment) -> AnyGame:
    setup = experiment.setup
    return game_for_setup(read_all(load_game(experiment.game), setup.packs), setup.adventure)


def play_one(experiment: Experiment, run: int) -> Tally:
    game, seed = game_for(experiment), f"{experiment.seed}/{run}"
    state = game.begin(experiment.setup, Dice(seed)).state()
    return play_out(game, experiment, seed, state, game.rules.run_result)


def play_out(
    game: AnyGame,
    experiment: Experiment,
    seed: str,
    state: State[Any],
    judge: Callable[[View[Any, Any]], bool | None],
    watch: Callable[[Play[Any, Any]], None] | None = None,
) -> Tally:
    """Let the bot play one run from a state, until `judge` gives a result or the game ends."""
    bot, dice, rng = game.bot(experiment.bot), Dice(seed), Random(seed)
    opening = game.rules.hardest_start if experiment.epic else None
    for actions in range(_MOST_ACTIONS):
        view = game.view(state, PARTY)
        if not experiment.whole and (won := judge(view)) is not None:
            return Tally(1, won, actions)
        if view.phase.over:
            return Tally(1, game.summary(view).ending == "victory", actions)
        play = game.act(state, opening or bot(game, view, rng), dice)
        state, opening = play.state(), None
        if watch:
            watch(play)
    return Tally(1, 0, _MOST_ACTIONS)


def _play_batch(experiment: Experiment, runs: range) -> Tally:
    return sum((play_one(experiment, run) for run in runs), Tally())


def simulate(
    experiment: Experiment, runs: int, jobs: int | None = None
) -> Generator[Tally, None, None]:
    """Yield the tallies of batches as they finish. Bad input is refused before any starts."""
    game = game_for(experiment)
    game.bot(experiment.bot)
    game.begin(experiment.setup, Dice())
    return run_in_parallel(partial(_play_batch, experiment), runs, jobs)


def run_in_parallel(
    play: Callable[[range], T], runs: int, jobs: int | None
) -> Generator[T, None, None]:
    """Share runs out among processes, and yield each batch's result. Closing ends the workers."""
    jobs = min(jobs or cores(), runs)
    size = max(1, min(_LARGEST_BATCH, runs // (jobs * _BATCHES_A_JOB)))
    batches = (range(start, min(start + size, runs)) for start in range(0, runs, size))
    if jobs == 1:
        yield from map(play, batches)
    else:
        yield from map_unordered(play, batches, jobs)
