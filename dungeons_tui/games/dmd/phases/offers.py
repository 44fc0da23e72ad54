"""These functions list the actions worth showing for one creature, from what a seat sees."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage, Hurl, Shove
from dungeons_tui.games.dmd.combat.changing_sides import Betray, Surrender
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.items import equipment, inventory, shop
from dungeons_tui.games.dmd.items.crafting import Craft
from dungeons_tui.games.dmd.items.gathering import Gather, loot_actions
from dungeons_tui.games.dmd.map import tiles, traps
from dungeons_tui.games.dmd.map.disarming import Disarm
from dungeons_tui.games.dmd.map.doors import Unlock
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid, occupied
from dungeons_tui.games.dmd.map.movement import Dash, Errand, Explore, Flee, Move, Stand, Travel
from dungeons_tui.games.dmd.model.enums import Cell, Side, distance
from dungeons_tui.games.dmd.model.world import Creature, View, World, nearest
from dungeons_tui.games.dmd.rules import searching, stealing
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use, is_hostile
from dungeons_tui.games.dmd.story.examining import Examine
from dungeons_tui.games.dmd.story.talking import Talk

_NEAREST = 12  # creatures: a crowd would drown the list, and action text reaches the rest


def around(view: View, one: Creature) -> list[Creature]:
    """Lists the other creatures in its location, the nearest first."""
    others = [other for other in view.world.inside(one.place) if other.id != one.id]
    return nearest(others, one.at, _NEAREST)


def foes_of(view: View, one: Creature) -> list[Creature]:
    """Lists the nearest foes that stand. The list is shared, so nobody may change it."""
    return _foes(view.world, one.place, one.side, one.at)


@per_record
def _foes(world: World, place: str, side: Side, at: Cell) -> list[Creature]:
    foes = [other for other in world.inside(place) if other.side != side and other.hp]
    if world.fighting:
        fighters = set(world.fight.order)
        foes = [other for other in foes if other.id in fighters]
    return nearest(foes, at, _NEAREST)


def locks(view: View, place: str) -> list[Cell]:
    """Lists the doors that are known to be locked."""
    rows = grid_of(view, place).rows if has_grid(view, place) else ()
    found = ((y, row) for y, row in enumerate(rows) if tiles.TRIED in row)
    return [(x, y) for y, row in found for x, sign in enumerate(row) if sign == tiles.TRIED]


def usable(view: View, one: Creature) -> list[AimedPower]:
    """Lists a creature's powers and consumables, not yet aimed."""
    items = view.content.book.items
    return [
        *(Cast(one.id, key) for key in one.powers),
        *(Use(one.id, key) for key in dict.fromkeys(one.pack) if items[key].power),
    ]


def aimed_uses(view: View, bare: AimedPower) -> list[AimedPower]:
    one, power = view.world[bare.who], bare.power(view)
    if power.aim == "self":
        return [bare]
    verb = Cast if isinstance(bare, Cast) else Use
    if is_hostile(view.content.book, power):
        return [verb(one.id, bare.what, whom=other.id) for other in foes_of(view, one)]
    friends = (other for other in around(view, one) if other.side == one.side)
    return [verb(one.id, bare.what, whom=other.id) for other in (one, *friends)]


def gathering(view: View, one: Creature) -> list[Gather]:
    """Lists the action that takes all the loot, if that lies in more than one place."""
    return [Gather(one.id)] if len(list(loot_actions(view, one))) > 1 else []


def nearby_actions(view: View, one: Creature) -> Iterator[Errand]:
    here = view.content.location(one.place)
    for other in around(view, one):
        if other.hp and other.side == "allies" and not other.hero:
            yield Talk(one.id, other.id)
    yield from (Examine(one.id, structure.id) for structure in here.structure)
    yield from loot_actions(view, one)
    yield from (Unlock(one.id, cell) for cell in locks(view, one.place))


def exits(view: View, one: Creature) -> list[Travel]:
    ways = dict.fromkeys(way.to for way in view.content.location(one.place).exit)
    return [Travel(one.id, to) for to in ways]


def thefts(one: Creature, mark: Creature) -> Iterator[Action]:
    yield stealing.Steal(one.id, mark.id)
    yield from (stealing.Steal(one.id, mark.id, thing) for thing in stealing.stealable(mark))


def with_item(view: View, one: Creature, key: str) -> Iterator[Action]:
    item = view.content.book.items[key]
    if item.power:
        yield from aimed_uses(view, Use(one.id, key))
    if item.kind == "armour":
        yield equipment.Wear(one.id, key)
    yield equipment.Swap(one.id, key)
    yield from (inventory.Give(one.id, o.id, key) for o in view.world.party if o.id != one.id)
    yield inventory.Drop(one.id, key)


def _steps(view: View, one: Creature) -> Iterator[Action]:
    if has_grid(view, one.place):
        taken = occupied(view, one.place)
        cells = grid_of(view, one.place).steps(one.at)
        yield from (Move(one.id, cell) for cell in cells if cell not in taken)


def _gear(view: View, one: Creature) -> Iterator[Action]:
    items = view.content.book.items
    for key in dict.fromkeys(one.pack):
        if items[key].kind == "weapon":
            yield equipment.Swap(one.id, key)
        elif items[key].kind == "armour" and not view.world.fighting:
            yield equipment.Wear(one.id, key)


def in_free_play(view: View, one: Creature) -> Iterator[Action]:
    """Yields what this hero in particular can do. Errands are listed for the Leader alone."""
    for bare in usable(view, one):
        if not is_hostile(view.content.book, bare.power(view)):
            yield from aimed_uses(view, bare)
    yield from _gear(view, one)
    yield searching.Search(one.id)
    yield from (Disarm(one.id, cell) for cell in sorted(traps.known_cells(view, one)))
    for other in around(view, one):
        if other.hp and not other.hero:
            yield from (searching.Study(one.id, other.id), *thefts(one, other))
    if merchants := shop.merchants(view, one.place):
        wares = dict.fromkeys(key for merchant in merchants for key in merchant.sells)
        yield from (shop.Buy(one.id, key) for key in wares)
        yield from (shop.Sell(one.id, key) for key in dict.fromkeys(one.pack))
    if view.world.resting:
        yield from (Craft(one.id, key) for key in view.content.book.recipes)
    if one.prone:
        yield Stand(one.id)


def for_the_leader(view: View, one: Creature) -> Iterator[Action]:
    yield from gathering(view, one)
    yield from nearby_actions(view, one)
    yield Explore(one.id)
    yield from exits(view, one)
    yield from _steps(view, one)


def in_battle(view: View, one: Creature) -> Iterator[Action]:
    for foe in foes_of(view, one):
        yield Attack(one.id, foe.id)
        if Attack(one.id, foe.id).forbids(view, one):
            yield Engage(one.id, foe.id)
        yield Hurl(one.id, foe.id)
        if distance(foe.at, one.at) == 1:
            yield from (Shove(one.id, foe.id), *thefts(one, foe))
    for bare in usable(view, one):
        yield from aimed_uses(view, bare)
    yield from (*_gear(view, one), *loot_actions(view, one), *_steps(view, one))
    yield from (verb(one.id) for verb in (Dash, Stand, Flee, Surrender, Betray, EndTurn))
