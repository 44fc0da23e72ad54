"""The base classes and refusals here are shared by many actions."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.combat.turns import Cost
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View, plays
from dungeons_tui.games.dmd.text import arguments, describe

NO_GRID = _("This location is a side view: it has no cells.")
OFF_THE_MAP = _("That cell is off the map.")
ONLY_HEROES = _("Only a hero can do that.")
NOT_TO_A_HERO = _("That cannot be done to a hero.")


@frozen
class Act(Action):
    """This is a creature's own action. In a battle it needs its turn, and may cost an action."""

    who: int = arg(arguments.WHO)

    costs: ClassVar[Cost | None] = None
    off_turn: ClassVar[bool] = False  # words and checks need no turn

    def cost(self, now: PlayOrView) -> Cost | None:
        return self.costs

    def forbids(self, view: View, one: Creature) -> Text | None:
        """Returns the refusal that is particular to this action, if any."""
        return None

    def actors(self, view: View) -> tuple[int, ...]:
        return (self.who,)

    def reason(self, view: View) -> Text:
        return join((view.world.label(self.who), self.label(view)), ": ")

    def refusal(self, view: View) -> Text | None:
        world, one = view.world, view.world[self.who]
        if not plays(view, one):
            return _("The GM plays {name}.", name=one.label)
        if not one.up:
            return absent_refusal(one)
        if world.fighting and not self.off_turn:
            if world.fight.turn != one.id:
                return _("It is another's turn.")
            if (cost := self.cost(view)) and (refusal := turns.cost_refusal(view, one, cost)):
                return refusal
        return self.forbids(view, one)

    def run(self, play: Play) -> None:
        if cost := self.cost(play):
            turns.spend(play, self.who, cost)
        self.do(play, play.world[self.who])

    def do(self, play: Play, one: Creature) -> None:
        """Does what is particular to this action, which has been paid for."""
        raise NotImplementedError


def absent_refusal(one: Creature) -> Text:
    if one.fled:
        return _("{name} has fled the battle.", name=one.label)
    if one.dead:
        return _("{name} is dead.", name=one.label)
    return _("{name} is unconscious.", name=one.label)


def unreadable_refusal(read: Callable[[], object]) -> Text | None:
    """Refuses typed text with the complaint that reading it raises, if any."""
    try:
        read()
    except InvalidError as error:
        return error.text
    return None


def apart_refusal(one: Creature, other: Creature) -> Text | None:
    if other.id == one.id:
        return _("Choose somebody else.")
    if other.fled:
        return absent_refusal(other)
    if other.place != one.place:
        return _("{name} is in another location.", name=other.label)
    return None


def unresponsive_refusal(one: Creature, other: Creature) -> Text | None:
    """Refuses unless the other creature is in the same location and conscious."""
    return apart_refusal(one, other) or (None if other.hp else absent_refusal(other))


def out_of_reach_refusal(view: View, one: Creature, cell: Cell, reach: int) -> Text | None:
    """Refuses a cell that is too far or out of sight. In a side view none is."""
    if not has_grid(view, one.place):
        return None
    grid, metres = grid_of(view, one.place), distance(one.at, cell)
    if cell not in grid:
        return OFF_THE_MAP
    if metres > reach:
        return _("It is {metres} m away, and the reach is {reach}.", metres=metres, reach=reach)
    return None if grid.sees(one.at, cell) else _("{name} has no line of sight.", name=one.label)


def missing_item_refusal(view: View, one: Creature, item: str) -> Text | None:
    if item in one.pack:
        return None
    name = view.content.book.name(item)
    return _("{name} does not have this in the pack: {item}.", name=one.label, item=name)


@frozen
class OnCreature(GmAction):
    who: int = arg(arguments.WHO)

    def label(self, view: View) -> Text:
        return join((self.title, view.world.label(self.who)), ": ")


def off_the_map(view: View, *cells: Cell) -> Text | None:
    if not has_grid(view, view.world.stage):
        return NO_GRID
    grid = grid_of(view, view.world.stage)
    return None if all(cell in grid for cell in cells) else OFF_THE_MAP


def missing_coins_refusal(one: Creature, price: int) -> Text | None:
    if one.coins >= price:
        return None
    return _("{name} has only {coins}.", name=one.label, coins=describe.coins(one.coins))
