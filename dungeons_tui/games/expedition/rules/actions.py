"""Holds what the characters' actions have in common: whose they are, and the usual refusals."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import field, frozen

from dungeons_tui.engine.grammar import Argument
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.refusals import party_full_refusal
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.text.arguments import WHO


@frozen
class Personal(Step):
    """Represents a step that is one character's own."""

    who: int = field(metadata={Argument: Argument(WHO)})

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)


def dead_refusal(*characters: Character) -> Text | None:
    """Refuse if any of these characters is dead."""
    for character in characters:
        if character.hp <= 0:
            return _("{name} is dead.", name=character.name)
    return None


def party_is_full(view: View) -> Text | None:
    return party_full_refusal(len(view.world.living_heroes), view.content.numbers.most_heroes)


def missing_item_refusal(view: View, who: int, items: Iterable[str]) -> Text | None:
    one = view.world[who]
    for item in items:
        if item not in one.items:
            ware = view.content.wares[item].name
            return _("{name} does not have it: {item}.", name=one.name, item=ware)
        one = one.without(item)
    return None


def no_leader_refusal(view: View) -> Text | None:
    if view.world.living_heroes:
        return None
    return _("No hero is alive: only an Elixir can save the campaign.")
