"""Holds what the dice that give an amount of damage, healing or coins have in common."""

from __future__ import annotations

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.world import PlayOrView, View
from dungeons_tui.games.expedition.rules.rolls import FACES, Bonuses, Roll
from dungeons_tui.games.expedition.text.events import Amount


def die_value(face: int, die: int) -> int:
    """Read a d6 as the die that is wanted: a d3 is half of it, rounded up."""
    return (face * die + 5) // 6


def with_d3_note(reason: Text, die: int) -> Text:
    return join((reason, _("It counts as a d3.") if die == 3 else ""), " ")


class GainRoll(Roll):
    """This is the base of rolls for an amount of which more is better."""

    __slots__ = ()

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        return Amount(6, face, face)

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        return [self.amount(now, face, bonuses).total for face in FACES]

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        amount = self.amount(view, face, bonuses)
        return _(
            "{name} would get {total} ({roll}).",
            name=view.world[self.who].name,
            total=amount.total,
            roll=amount.tell(view.content),
        )
