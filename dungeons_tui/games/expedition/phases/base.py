"""Defines what the rules that hold everywhere need to know about the phase that they are in."""

from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar

from dungeons_tui.engine.records import Phase
from dungeons_tui.engine.text import Text, join
from dungeons_tui.games.expedition.model.world import PlayOrView, View
from dungeons_tui.games.expedition.rules.rolls import CheckRoll


class ExpeditionPhase(Phase):
    """Every phase of Expedition answers these questions for the rules that hold everywhere."""

    __slots__ = ()
    fighting: ClassVar[bool] = False

    def situation(self, view: View) -> Text:
        """Tell where the party stands, in a line."""
        return join((self.title, "."), "")

    def trading(self, now: PlayOrView) -> bool:
        """Tell whether goods may change hands."""
        return False

    def waiting(self, now: PlayOrView) -> list[int]:
        """Tell who has yet to make the roll that everyone makes here."""
        return []

    def has_rolled(self, who: int) -> bool:
        """Tell whether a character has made the roll that everyone makes here."""
        return False

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll | None:
        """Return the check that a character would make next."""
        return None

    def may_roll(self, now: PlayOrView, who: int, die: str) -> bool:
        """Tell whether the phase itself may give a character a healing or a coin die."""
        return False

    def defence(self, now: PlayOrView, who: int, asked: bool) -> CheckRoll | None:
        """Return the Defend roll that replaces a character's usual one when everyone rolls, if
        any.
        """
        return None

    def tally(self, now: PlayOrView) -> Hashable:
        """Return what one character's roll can change for the next, so that odds can merge
        branches.
        """
        return 0


def phase_of(now: PlayOrView) -> ExpeditionPhase:
    assert isinstance(now.phase, ExpeditionPhase)
    return now.phase


def own_waiting(view: View) -> tuple[int, ...]:
    """Return those of the seat's characters who have yet to roll."""
    waiting = phase_of(view).waiting(view)
    return tuple(who for who in waiting if view.seat.runs(who, view.world[who].owner))
