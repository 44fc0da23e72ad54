"""Estimates how a challenge will end if the party sees it through, playing as the coach advises."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from dungeons_tui.engine.ai.coach import Challenge, Coach
from dungeons_tui.engine.dice.odds import possible_outcomes
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import PARTY, State, View

AnyCoach: TypeAlias = Coach[Any, Any]
AnyPlay: TypeAlias = Play[Any, Any]

MOST_BRANCHES = 3000  # of an exact forecast
_MOST_ACTIONS = 600  # a challenge that has not ended by then counts as lost
_DEEPEST = 100


class Forecast(NamedTuple):
    win: Fraction
    loss: Fraction  # that a hero falls on the way
    runs: int = 0  # with none, it is exact

    def with_more(self, other: Forecast) -> Forecast:
        runs = self.runs + other.runs
        win = (self.win * self.runs + other.win * other.runs) / runs
        return Forecast(win, (self.loss * self.runs + other.loss * other.runs) / runs, runs)


class _TooManyBranchesError(Exception):
    pass


def next_move(coach: AnyCoach, play: AnyPlay) -> Action | None:
    view = coach.game.view(play.state(), PARTY)
    moves = (advice.action for advice in coach.allowed(view, Random(0)))
    return next((move for move in moves if not isinstance(move, coach.retreats)), None)


def play_to_end(
    coach: AnyCoach, state: State[Any], opening: Action | None, dice: Dice
) -> tuple[bool, bool]:
    """Play a challenge once, and tell whether it is won and whether a hero falls."""
    play, lost = Play(coach.game, state, dice), False
    for _action in range(_MOST_ACTIONS):
        action, opening = opening or next_move(coach, play), None
        if action is None:
            break
        before, play = play.world, Play(coach.game, play.state(), dice)
        play.run(action)
        lost = lost or coach.falls(before, play)
        if (won := coach.verdict(play)) is not None:
            return won, lost
    return False, lost


def simulated(coach: AnyCoach, view: View[Any, Any], challenge: Challenge, runs: range) -> Forecast:
    """Forecast a challenge by playing it many times.

    Its dice are its own, and the same each time that it is asked.
    """
    state, player = coach.plausible_state(view), coach.for_simulations()
    ends = [play_to_end(player, state, challenge.opening, Dice(f"forecast/{run}")) for run in runs]
    wins, losses = map(sum, zip(*ends, strict=True))
    return Forecast(Fraction(wins, len(runs)), Fraction(losses, len(runs)), len(runs))


def exact(
    coach: AnyCoach, view: View[Any, Any], challenge: Challenge, most_branches: int = MOST_BRANCHES
) -> Forecast | None:
    """Forecast a challenge from every sequence of dice.

    The result is None if there are too many, or play can go round in a circle.
    """
    known: dict[Hashable, Forecast] = {}
    path: set[Hashable] = set()
    branches = 0

    def after(play: AnyPlay, action: Action | None) -> Forecast:
        nonlocal branches
        win = loss = Fraction()
        # They are counted before any is followed, so that a hopeless try ends soon.
        every = possible_outcomes(coach.game, play.state(), action) if action else ()
        outcomes = list(islice(every, most_branches - branches + 1))
        if (branches := branches + len(outcomes)) > most_branches:
            raise _TooManyBranchesError
        for chance, then in outcomes:
            rest = ahead(then)
            win += chance * rest.win
            loss += chance * (1 if coach.falls(play.world, then) else rest.loss)
        return Forecast(win, loss)

    def ahead(play: AnyPlay) -> Forecast:
        if (won := coach.verdict(play)) is not None:
            return Forecast(Fraction(won), Fraction())
        merge_key = coach.merge_key(play)
        if merge_key is None or merge_key in path or len(path) > _DEEPEST:
            raise _TooManyBranchesError
        if merge_key not in known:
            path.add(merge_key)
            known[merge_key] = after(play, next_move(coach, play))
            path.remove(merge_key)
        return known[merge_key]

    start = Play(coach.game, coach.plausible_state(view), Dice())
    if coach.merge_key(start) is None:
        return None
    try:
        return after(start, challenge.opening or next_move(coach, start))
    except _TooManyBranchesError:
        return None
