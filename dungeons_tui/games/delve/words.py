"""The kinds of word that Delve's actions are written with."""

from __future__ import annotations

import re

from attrs import field, frozen

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import AnyView, Argument, OneOf, Slot, Someone
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.refusals import no_vacancy
from dungeons_tui.engine.text import Text, Words, _
from dungeons_tui.games.delve.content import Content
from dungeons_tui.games.delve.grid import WAYS
from dungeons_tui.games.delve.model import View
from dungeons_tui.games.delve.wording import ELEMENTS

CHEST = "chest"
FLIGHT = "flight"


class _Coordinate(Slot):
    def read(self, word: str, view: AnyView) -> int:
        if not re.fullmatch("[-−+]?[0-9]{1,3}", word):
            raise InvalidError(
                _("{what}: “{word}” is not a coordinate.", what=self.name, word=word)
            )
        return int(word.replace("−", "-"))


def _roster(view: View) -> dict[int, str]:
    return {hero.id: hero.name for hero in view.world.heroes}


def locks() -> dict[str, Words]:
    return {**WAYS, CHEST: Words(CHEST, "сундук")}


def aims(content: Content) -> dict[str, Words]:
    """What a spell or an item can be aimed at, besides a hero."""
    staffs = {key: ware.name for key, ware in content.wares.items() if ware.kind == "staff"}
    monsters = {monster.id: monster.name for monster in content.monster}
    return {**locks(), FLIGHT: Words(FLIGHT, "бегство"), **ELEMENTS, **monsters, **staffs}


WHO = Someone(_("WHO"), _roster)
WHOM = Someone(_("WHOM"), _roster)
WAY = OneOf(_("WAY"), lambda view: WAYS)
LOCK = OneOf(_("LOCK"), lambda view: locks())
AIM = OneOf(_("AIM"), lambda view: aims(view.content))
ITEM = OneOf(_("ITEM"), lambda view: {key: w.name for key, w in view.content.wares.items()})
SPELL = OneOf(_("SPELL"), lambda view: {spell.id: spell.name for spell in view.content.spell})
X, Y = _Coordinate("X"), _Coordinate("Y")


@frozen
class Personal(Step):
    """A step that is one hero's own."""

    who: int = field(metadata={Argument: Argument(WHO)})

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)


def leads(view: View) -> bool:
    """Whether the seat decides for the party."""
    seat, world = view.seat, view.world
    return seat.runs((world.standing or world.company)[0].id) if seat.leads is None else seat.leads


def elsewhere(view: View, *heroes: int) -> Text | None:
    for who in heroes:
        if who not in view.world.group.members:
            return _("{name} is with another group.", name=view.world[who].name)
    return None


def unable(view: View, *heroes: int) -> Text | None:
    """A refusal unless all of them are here and on their feet."""
    for hero in (view.world[who] for who in heroes):
        if not hero.up:
            return (
                _("{name} is stone.", name=hero.name)
                if hero.hp
                else _("{name} is dead.", name=hero.name)
            )
    return elsewhere(view, *heroes)


def party_is_full(view: View) -> Text | None:
    living = sum(hero.up for hero in view.world.heroes)
    return no_vacancy(living, view.content.numbers.most_heroes)


def lacks(view: View, who: int, ware: str) -> Text | None:
    hero = view.world[who]
    if hero.find(ware):
        return None
    return _("{name} does not have it: {item}.", name=hero.name, item=view.content.names[ware])
