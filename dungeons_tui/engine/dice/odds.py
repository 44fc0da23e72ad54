"""Finds exact odds by running the real rules on every sequence of dice."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from itertools import zip_longest
from math import lcm
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import field, frozen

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
    defeat: Fraction = Fraction()  # that no hero is left
    averages: Mapping[str, Fraction] = field(factory=dict)  # of the amounts that the game measures

    def average(self, amount: str) -> Fraction:
        return self.averages.get(amount, Fraction())


def percent(chance: Fraction | float) -> str:
    """Write a chance as a percentage. Only the impossible is 0%, and the certain 100%."""
    ways, out_of = (chance, 1) if isinstance(chance, float) else chance.as_integer_ratio()
    if 0 < ways * 100 < out_of:
        return "<1%"
    if ways * 100 > 99 * out_of and ways < out_of:
        return ">99%"
    return f"{(ways * 200 + out_of) // (2 * out_of):.0f}%"


def possible_outcomes(
    game: Game[W, C], state: State[W], action: Action, most_faces: int = 0
) -> Iterator[tuple[Fraction, Play[W, C]]]:
    """Yield every way in which a whole action can end, with its chance."""
    for dice in every_sequence(most_faces):
        play = Play(game, state, dice)
        play.run(action)
        yield Fraction(dice.ways, dice.out_of), play


@frozen
class InTurn(Step):
    """Takes an action of many rolls one part at a time, for odds alone.

    Each part comes with what it depends on, so that branches merge and do not multiply.
    """

    parts: tuple[tuple[Callable[[Any], None], Callable[[Any], Hashable]], ...]

    def merge_key(self, play: Play[Any, Any]) -> Hashable:
        return self.parts[0][1](play)

    def run(self, play: Play[Any, Any]) -> None:
        if rest := self.parts[1:]:
            play.then(InTurn(rest))
        self.parts[0][0](play)


class _Branch(NamedTuple):
    """Represents one way in which an action has gone so far, with its chance.

    Chances are kept as whole numbers over `out_of`, because fractions are slow to add.
    """

    play: Play[Any, Any]
    ways: int = 1
    passing: int = 1  # those of the ways in which no check has failed
    out_of: int = 1
    checked: bool = False
    died: bool = False
    fallen: tuple[int, ...] = ()  # those of the ways in which one hero has fallen, two, and so on

    def merge(self, other: _Branch) -> _Branch:
        out_of = lcm(self.out_of, other.out_of)
        mine, theirs = out_of // self.out_of, out_of // other.out_of
        ways = self.ways * mine + other.ways * theirs
        passing = self.passing * mine + other.passing * theirs
        pairs = zip_longest(self.fallen, other.fallen, fillvalue=0)
        fallen = tuple([first * mine + second * theirs for first, second in pairs])
        return _Branch(self.play, ways, passing, out_of, self.checked, self.died, fallen)


class _Sums:
    """Runs steps on every sequence of faces, and adds up what they bring.

    Each sum is a count of ways for each denominator.
    """

    def __init__(self, game: Game[Any, Any]) -> None:
        self._living, self._measure = game.seats.living, game.figures.measure
        self.success: Counter[int] = Counter()
        self.death: Counter[int] = Counter()
        self.defeat: Counter[int] = Counter()
        self.outcomes: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self.amounts: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def branches(self, start: _Branch, step: Step) -> Iterator[tuple[_Branch, bool]]:
        """Yield every way in which one step can go, and whether a foe is overcome in it."""
        before = start.play
        for dice in every_sequence():
            play = before.branch(dice)
            step.run(play)
            events = play.events[len(before.events) :]
            ways, passing = start.ways * dice.ways, start.passing * dice.ways
            out_of, checked, died, won = start.out_of * dice.out_of, start.checked, False, False
            for event in events:
                died, won = died or event.fatal, won or event.triumph
                if isinstance(event, Verdict):
                    if not checked:
                        self.outcomes[event.outcome][out_of] += ways
                    passing, checked = passing * event.success, True
            for name, amount in self._measure(before, play, events) if events else ():
                self.amounts[name][out_of] += ways * amount
            fallen = start.fallen and tuple([count * dice.ways for count in start.fallen])
            if died:
                self.death[out_of] += 0 if start.died else ways
                for _hero in self._living(before.world) - self._living(play.world):
                    fallen = (ways - sum(fallen), *fallen)
            yield _Branch(play, ways, passing, out_of, checked, start.died or died, fallen), won


def odds_of(game: Game[W, C], state: State[W], action: Step, *, triumph: bool = False) -> Odds:
    """Return the odds of this one action, with every reroll declined.

    Its success is that every check passes or, with `triumph`, that the foe is overcome.
    """
    sums, heroes = _Sums(game), len(game.seats.living(state.world))
    ready: list[tuple[_Branch, Step]] = [(_Branch(Play(game, state, Dice())), action)]
    waiting: dict[Hashable, _Branch] = {}
    while ready:
        for branch, won in sums.branches(*ready.pop()):
            play = branch.play
            answer = play.questions[0].declined() if play.questions else None
            if answer and not won:
                ready.append((branch, answer))
            elif won or play.questions or not play.agenda:
                sums.success[branch.out_of] += branch.ways * won if triumph else branch.passing
                sums.defeat[branch.out_of] += sum(branch.fallen[heroes - 1 :])
            elif (merge_key := play.agenda[0].merge_key(play)) is None:
                ready.append((branch, play.next_step()))
            else:
                key = (merge_key, play.agenda, branch.died)
                waiting[key] = waiting[key].merge(branch) if key in waiting else branch
        if not ready:
            ready = [(branch, branch.play.next_step()) for branch in waiting.values()]
            waiting = {}
    rows = tuple((outcome, _total(ways)) for outcome, ways in sums.outcomes.items())
    success = _total(sums.success) if rows or triumph else None
    averages = {name: _total(ways) for name, ways in sums.amounts.items()}
    return Odds(success, _total(sums.death), rows, _total(sums.defeat), averages)


def _total(ways: Counter[int]) -> Fraction:
    out_of = lcm(*ways)
    return Fraction(sum(count * (out_of // part) for part, count in ways.items()), out_of)
