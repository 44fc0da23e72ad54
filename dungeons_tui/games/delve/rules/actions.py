"""Holds what the heroes' actions have in common: whose they are, and the usual refusals."""

from __future__ import annotations

from attrs import field, frozen

from dungeons_tui.engine.grammar import Argument
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.refusals import party_full_refusal
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.text.arguments import WHO


@frozen
class Personal(Step):
    """Represents a step that is one hero's own."""

    who: int = field(metadata={Argument: Argument(WHO)})

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)


def leads(view: View) -> bool:
    """Tell whether the seat decides for the party."""
    seat = view.seat
    return seat.runs(view.world.leader.id) if seat.leads is None else seat.leads


def absent_refusal(view: View, *heroes: int) -> Text | None:
    for who in heroes:
        if who not in view.world.group.members:
            return _("{name} is with another group.", name=view.world[who].name)
    return None


def unable_refusal(view: View, *heroes: int) -> Text | None:
    """Refuse unless all these heroes are in the group and on their feet."""
    for hero in (view.world[who] for who in heroes):
        if not hero.up:
            return (
                _("{name} is stone.", name=hero.name)
                if hero.hp
                else _("{name} is dead.", name=hero.name)
            )
    return absent_refusal(view, *heroes)


def party_is_full(view: View) -> Text | None:
    living = sum(hero.up for hero in view.world.heroes)
    return party_full_refusal(living, view.content.numbers.most_heroes)


def missing_item_refusal(view: View, who: int, ware: str) -> Text | None:
    """Refuse if an item is named that the hero does not have."""
    hero = view.world[who]
    if not ware or hero.find(ware):
        return None
    return _("{name} does not have it: {item}.", name=hero.name, item=view.content.names[ware])
