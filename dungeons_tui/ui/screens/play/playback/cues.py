"""Defines the few cues that a game turns its events into. The rest of playing out is shared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, join
from dungeons_tui.ui.toolkit.lines import Span

Cell: TypeAlias = tuple[int, int]

FOE = ""  # the name of the one enemy, in a game that has one at a time


class Roll(NamedTuple):
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    tone: str = "plain"  # of the dice, once they have landed
    who: str = ""


class HpChange(NamedTuple):
    who: str
    amount: int  # negative for harm
    hp: int | None = None  # afterwards, if the event tells


class Move(NamedTuple):
    who: str = ""
    cells: int = 0


class Moment(NamedTuple):
    kind: Literal["critical", "death", "level", "victory", "defeat"]
    text: Text
    who: str = ""


Cue: TypeAlias = Roll | HpChange | Move | Moment


class Pose(NamedTuple):
    """Says how everybody stands part of the way through an action, by name."""

    hp: Mapping[str, int]
    cells: Mapping[str, Cell]
    marks: Mapping[str, Span]  # such as the damage that has just been dealt
    actor: str


class Cues:
    """Says how one game's events are played out. By default none is."""

    def of(self, event: Event, content: Any) -> Iterable[Cue]:
        return ()

    def hit_points(self, view: AnyView) -> Mapping[str, int]:
        """Return everybody's HP, under the names that the cues use."""
        return {}

    def paths(self, before: AnyView, after: AnyView) -> Mapping[str, Sequence[Cell]]:
        """Return the cells that each one who moved on a grid went through, the start first."""
        return {}

    def posed(self, before: AnyView, after: AnyView, pose: Pose) -> AnyView:
        """Return the view to draw while everybody stands like this."""
        return after

    def moves(self, events: Sequence[Event], content: Any) -> Text:
        """Tell several moves in one line."""
        return join((event.tell(content) for event in events), " ")


def flash(marks: Mapping[str, Span], who: str) -> str:
    """Return the colour that a figure takes while it is hurt or healed, or none."""
    return {"threat": "bad", "acting": "good"}[marks[who][1]] if who in marks else ""
