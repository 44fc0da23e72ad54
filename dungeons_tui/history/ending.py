"""Adds up the story of a finished run from the journal, as one seat knew it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple, TypeVar

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.reports import Member, Summary
from dungeons_tui.engine.run_story import Dealt, Fact, Fall, Kill, Milestone, Rolled, Stop, Taken
from dungeons_tui.engine.text import Text
from dungeons_tui.history.timeline import Timeline

F = TypeVar("F", bound=Fact)

_LAST_EVENTS = 60
_FEWEST_ROLLS = 10  # with fewer, the normal curve says little about luck


class HeroRecord(NamedTuple):
    name: str
    member: Member | None  # None if somebody has taken their place
    kills: int
    dealt: int
    taken: int
    falls: list[Text]  # the cause of each


class Leg(NamedTuple):
    """Represents a stop on the route, with what happened there."""

    name: Text
    kills: list[tuple[Text, int]]
    falls: list[Fall]
    milestones: list[Milestone]
    won: bool


class Luck(NamedTuple):
    """Compares first throws with the odds: of checks where they are known, or else of faces."""

    rolls: int
    got: Fraction  # checks passed, or the mean face
    expected: Fraction
    sides: int  # 0 for checks
    luckier_than: float | None  # the share of runs with these rolls that would have gone worse


class Ending(NamedTuple):
    summary: Summary
    heroes: list[HeroRecord]
    route: list[Leg]
    kills: list[tuple[Text, int]]  # the most frequent first
    best: Rolled | None
    worst: Rolled | None
    luck: Luck | None
    faces: list[int]  # how often the most used die showed each face
    last_events: Sequence[Event] = ()


def read_ending(timeline: Timeline, view: AnyView) -> Ending:
    """Tell the run that has led to this view. The timeline must be loaded."""
    game, events = timeline.game, list(_heard(timeline))
    ending = added_up(game.rules.run_story().facts(events, view), game.summary(view))
    return ending._replace(last_events=events[-_LAST_EVENTS:])


def _heard(timeline: Timeline) -> Iterator[Event]:
    for at, number in enumerate(timeline.numbers):
        with suppress(RefusedError):  # a damaged entry is left out, as in the log
            yield from timeline.heard(timeline.events(timeline.entry(at)), number)


def added_up(facts: Sequence[Fact], summary: Summary) -> Ending:
    rolls = _only(Rolled, facts)
    passed = [roll for roll in rolls if roll.success]
    failed = [roll for roll in rolls if roll.success is False]
    return Ending(
        summary,
        _heroes(facts, summary),
        _route(facts),
        _counted(_only(Kill, facts)),
        min(reversed(passed), key=lambda roll: (roll.chance, -roll.face), default=None),
        max(reversed(failed), key=lambda roll: (roll.chance, -roll.face), default=None),
        _luck(rolls),
        _faces(rolls),
    )


def _only(kind: type[F], facts: Sequence[Fact]) -> list[F]:
    return [fact for fact in facts if isinstance(fact, kind)]


def _counted(kills: Sequence[Kill]) -> list[tuple[Text, int]]:
    return Counter(kill.foe for kill in kills).most_common()


def _heroes(facts: Sequence[Fact], summary: Summary) -> list[HeroRecord]:
    kills, falls = Counter(kill.who for kill in _only(Kill, facts)), _only(Fall, facts)
    dealt, taken = Counter[str](), Counter[str]()
    for fact in facts:
        if isinstance(fact, Dealt | Taken):
            (dealt if isinstance(fact, Dealt) else taken)[fact.who] += fact.amount
    members = {one.name: one for one in summary.members}
    return [
        HeroRecord(
            name,
            members.get(name),
            kills[name],
            dealt[name],
            taken[name],
            [fall.cause for fall in falls if fall.who == name],
        )
        for name in dict.fromkeys((*members, *(fall.who for fall in falls)))
    ]


def _route(facts: Sequence[Fact]) -> list[Leg]:
    stops: list[tuple[Stop, list[Fact]]] = []
    for fact in facts:
        if isinstance(fact, Stop):
            stops.append((fact, []))
        elif stops:
            stops[-1][1].append(fact)
    return [
        Leg(
            stop.name,
            _counted(_only(Kill, there)),
            _only(Fall, there),
            _only(Milestone, there),
            bool(_only(Kill, there)) if stop.won is None else stop.won,
        )
        for stop, there in stops
    ]


def _luck(rolls: Sequence[Rolled]) -> Luck | None:
    if checks := [roll for roll in rolls if roll.needs is not None]:
        got = Fraction(sum(roll.first >= (roll.needs or 0) for roll in checks))
        expected = sum((roll.chance for roll in checks), Fraction())
        variance = sum(float(roll.chance * (1 - roll.chance)) for roll in checks)
        return Luck(len(checks), got, expected, 0, _share(got - expected, variance, len(checks)))
    if not (faces := _faces(rolls)):
        return None
    sides, count = len(faces), sum(faces)
    mean = Fraction(sum(face * times for face, times in enumerate(faces, 1)), count)
    fair = Fraction(sides + 1, 2)
    return Luck(count, mean, fair, sides, _share(mean - fair, (sides**2 - 1) / 12 / count, count))


def _share(excess: Fraction, variance: float, rolls: int) -> float | None:
    if not variance or rolls < _FEWEST_ROLLS:
        return None
    return min(0.99, max(0.01, NormalDist(0, variance**0.5).cdf(float(excess))))


def _faces(rolls: Sequence[Rolled]) -> list[int]:
    for sides, _times in Counter(roll.sides for roll in rolls).most_common(1):
        shown = Counter(roll.first for roll in rolls if roll.sides == sides)
        return [shown[face] for face in range(1, sides + 1)]
    return []
