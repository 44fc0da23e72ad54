"""Holds the facts of a finished run's story, which each game reads off its events."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.state import View
from dungeons_tui.engine.text import Text


class Stop(NamedTuple):
    """Represents a place on the route. The facts that follow it happened there."""

    name: Text
    won: bool | None = None  # with None, overcoming any foe there is a win


class Milestone(NamedTuple):
    text: Text
    tone: Tone = "good"


class Rolled(NamedTuple):
    """Represents one of the party's dice."""

    who: str
    what: Text
    sides: int
    face: int
    first: int  # the face before any reroll or advantage, which is what luck is judged by
    success: bool | None = None  # None unless it was a check
    needs: int | None = None  # the lowest face that would pass, if the seat knows it

    @property
    def chance(self) -> Fraction:
        """Return the chance that one throw would pass."""
        return Fraction(max(0, min(self.sides, self.sides + 1 - (self.needs or 0))), self.sides)


class Dealt(NamedTuple):
    who: str
    amount: int


class Taken(NamedTuple):
    who: str
    amount: int


class Kill(NamedTuple):
    foe: Text
    who: str = ""


class Fall(NamedTuple):
    who: str
    cause: Text


Fact: TypeAlias = Stop | Milestone | Rolled | Dealt | Taken | Kill | Fall


class RunStory(Protocol):
    """Holds what an ending tells, and whom a new run begins with. A module with these will do."""

    def facts(self, events: Iterable[Event], view: View[Any, Any], /) -> Sequence[Fact]:
        """Read the facts off the events that a seat has heard. `view` is its view at the end."""
        return ()

    def founders(self, view: View[Any, Any], /) -> Sequence[Sequence[str]]:
        """Return the parts of each hero, given the view at the start of a campaign."""
        return ()


class NoRunStory(RunStory):
    """Shows only the party and its score at an ending, which is the default."""
