"""Defines a game's whole state, and the part of it that one seat may know."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Generic, Literal, TypeVar

from attrs import evolve, frozen

from dungeons_tui.engine.records import Event, Phase, Question, Step

W = TypeVar("W")  # a game's world: its characters, places and goods
C = TypeVar("C")  # a game's content: what its data files hold


@frozen(slots=False)
class Scene:
    """Says where play stands in the rules: enough to save in the middle of a question."""

    phase: Phase
    agenda: tuple[Step, ...] = ()
    questions: tuple[Question, ...] = ()


@frozen(slots=False)
class State(Generic[W]):
    """Holds all of a game that changes, and so all that a save holds of it."""

    world: W
    scenes: tuple[Scene, ...]  # always one; saves hold it as a list
    dice: int = 0  # how many have been rolled
    fixed: tuple[int, ...] = ()  # the faces that the GM has chosen for the next ones
    rerolls: int = 0  # raised to make all the dice from here on fall anew


@frozen
class Seat:
    """Says who is looking or acting, which decides what they may know and do."""

    role: Literal["gm", "party", "watch", "player"]
    heroes: tuple[int, ...] = ()  # and any companion that its player runs
    leads: bool | None = None  # decides for the party; unless said, if it holds the Leader
    lent: tuple[int, ...] = ()  # its heroes' companions that other players run
    # For a hero that another person has played: the journal's last entry of that time.
    taken_over: tuple[tuple[int, int], ...] = ()

    def at(self, entry: int) -> Seat:
        """Return the seat as it hears a journal entry: without heroes that were then another's."""
        others = {who for who, until in self.taken_over if entry <= until}
        if not others:
            return self
        return evolve(self, heroes=tuple(who for who in self.heroes if who not in others))

    def runs(self, who: int, owner: int = 0) -> bool:
        """Tell whether a character is this seat's to play."""
        if self.role != "player":
            return self.role != "watch"
        return who in self.heroes or (owner in self.heroes and who not in self.lent)

    def hears(self, event: Event) -> bool:
        return self.is_among(event.audience)

    def is_among(self, audience: tuple[int, ...] | None) -> bool:
        if audience is None or self.role == "gm":
            return True
        if self.role == "party":
            return bool(audience)
        if self.role == "watch":
            return WATCHERS in audience
        return any(hero in audience for hero in self.heroes)

    def heard(self, events: Iterable[Event]) -> tuple[Event, ...]:
        if self.role == "gm":
            return tuple(events)
        return tuple(event.masked(self) for event in events if self.hears(event))


# Whom a game may be waiting for, besides the players of characters.
THE_LEADER, THE_GM = 0, -1
WATCHERS = 0  # in an audience of heroes

GM = Seat("gm")
PARTY = Seat("party")
WATCH = Seat("watch")


@frozen(slots=False)
class View(Generic[W, C]):
    """Holds what screens, offers and bots work from. It has no seed and no dice."""

    seat: Seat
    content: C
    world: W
    phase: Phase
    questions: tuple[Question, ...]
    agenda: tuple[Step, ...] = ()  # what the questions hold up
    fixed: tuple[int, ...] = ()  # only the GM knows them
