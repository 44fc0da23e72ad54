"""Exact odds, found by running the real rules on every sequence of dice."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from dungeons_tui.engine.dice.sources import Dice, every_sequence
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Action, Step, Verdict
from dungeons_tui.engine.state import C, State, W

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game


@frozen
class Odds:
    success: Fraction | None  # that every check passes; None if the action has no check
    death: Fraction  # that somebody dies
    outcomes: tuple[tuple[str, Fraction], ...]  # of the first check


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and the certain 100%."""
    ways, out_of = (chance, 1) if isinstance(chance, float) else chance.as_integer_ratio()
    if 0 < ways * 100 < out_of:
        return "<1%"
    if ways * 100 > 99 * out_of and ways < out_of:
        return ">99%"
    return f"{(ways * 200 + out_of) // (2 * out_of):.0f}%"


def possible_outcomes(
    game: Game[W, C], state: State[W], action: Action
) -> Iterator[tuple[Fraction, Play[W, C]]]:
    """Every way in which a whole action can end, with its chance."""
    for dice in every_sequence():
        play = Play(game, state, dice)
        play.run(action)
        yield Fraction(dice.ways, dice.out_of), play


class _Branch(NamedTuple):
    """One way in which an action has gone so far, with its chance.

    Chances are kept as whole numbers over `out_of`, because fractions are slow to add.
    """

    play: Play[Any, Any]
    ways: int = 1
    passing: int = 1  # those of the ways in which no check has failed
    out_of: int = 1
    checked: bool = False

    def merge(self, other: _Branch) -> _Branch:
        out_of = lcm(self.out_of, other.out_of)
        mine, theirs = out_of // self.out_of, out_of // other.out_of
        ways = self.ways * mine + other.ways * theirs
        passing = self.passing * mine + other.passing * theirs
        return _Branch(self.play, ways, passing, out_of, self.checked)


def odds_of(game: Game[W, C], state: State[W], action: Step, *, triumph: bool = False) -> Odds:
    """The odds of this one action, with every reroll declined.

    Its success is that every check passes or, with `triumph`, that the foe is overcome.
    """
    success: Counter[int] = Counter()  # ways by denominator
    death: Counter[int] = Counter()
    outcomes: defaultdict[str, Counter[int]] = defaultdict(Counter)
    ready: list[tuple[_Branch, Step]] = [(_Branch(Play(game, state, Dice())), action)]
    waiting: dict[Hashable, _Branch] = {}
    while ready:
        for branch, died, won in _branches(*ready.pop(), outcomes):
            play = branch.play
            answer = play.questions[0].declined() if play.questions else None
            if answer and not (died or won):
                ready.append((branch, answer))
            elif died or won or play.questions or not play.agenda:
                success[branch.out_of] += branch.ways * won if triumph else branch.passing
                death[branch.out_of] += branch.ways * died
            elif (merge_key := play.agenda[0].merge_key(play)) is None:
                ready.append((branch, play.next_step()))
            else:
                key = (merge_key, play.agenda)
                waiting[key] = waiting[key].merge(branch) if key in waiting else branch
        if not ready:
            ready = [(branch, branch.play.next_step()) for branch in waiting.values()]
            waiting = {}
    rows = tuple((outcome, _total(ways)) for outcome, ways in outcomes.items())
    return Odds(_total(success) if rows or triumph else None, _total(death), rows)


def _branches(
    start: _Branch, step: Step, outcomes: defaultdict[str, Counter[int]]
) -> Iterator[tuple[_Branch, bool, bool]]:
    """Every way in which one step can go, whether somebody dies in it, and whether a foe falls."""
    for dice in every_sequence():
        play = start.play.branch(dice)
        told = len(play.events)
        step.run(play)
        ways, passing = start.ways * dice.ways, start.passing * dice.ways
        out_of, checked, died, won = start.out_of * dice.out_of, start.checked, False, False
        for event in play.events[told:]:
            died, won = died or event.fatal, won or event.triumph
            if isinstance(event, Verdict):
                if not checked:
                    outcomes[event.outcome][out_of] += ways
                passing, checked = passing * event.success, True
        yield _Branch(play, ways, passing, out_of, checked), died, won


def _total(ways: Counter[int]) -> Fraction:
    out_of = lcm(*ways)
    return Fraction(sum(count * (out_of // part) for part, count in ways.items()), out_of)
