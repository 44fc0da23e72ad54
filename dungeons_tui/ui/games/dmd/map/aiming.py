"""Says what pointing at a cell means: the actions that it suggests, or a chosen one's target."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text
from dungeons_tui.games.dmd.ai.npc_worth import worth_of
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage, Hurl, Shove
from dungeons_tui.games.dmd.combat.flow import StartBattle
from dungeons_tui.games.dmd.items import inventory
from dungeons_tui.games.dmd.map import doors, movement, tiles, traps, walking
from dungeons_tui.games.dmd.map.disarming import Disarm
from dungeons_tui.games.dmd.map.grid import grid_of, occupied
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use
from dungeons_tui.games.dmd.rules.searching import Study
from dungeons_tui.games.dmd.story.examining import Examine
from dungeons_tui.games.dmd.story.talking import Talk
from dungeons_tui.ui.games.dmd.map.tokens import standing_at

_FARTHEST_GOAL = 30  # metres; it bounds the search that each move of the cursor makes


@frozen
class Aim:
    """Represents an action that waits for the cursor."""

    title: Text
    at: Callable[[Cell], Action | None]
    targets: tuple[Cell, ...] = ()  # the cursor starts on the first, and a key goes through them


def attack_on(view: View, who: int, whom: int) -> Attack | Engage:
    """Return an attack, after walking up to the target if that is needed."""
    attack = Attack(who, whom)
    return Engage(who, whom) if attack.forbids(view, view.world[who]) else attack


def _ways_to_strike(view: View, one: Creature, foe: Creature) -> list[Action]:
    """List the ways to attack.

    The best of those that cost nothing comes first; then those that do.
    """
    book = view.content.book
    known = [book.powers[key] for key in one.powers if book.powers[key].aim == "enemy"]
    casts = [Cast(one.id, power.id, whom=foe.id) for power in known]
    free = [
        c
        for c, p in zip(casts, known, strict=True)
        if not (p.level or p.uses or p.recharge or p.bonus)
    ]
    best = max(
        (attack_on(view, one.id, foe.id), *free),
        key=lambda way: (way.refusal(view) is None, worth_of(view, one, way)),
    )
    others = (attack_on(view, one.id, foe.id), *(c for c in casts if c.refusal(view) is None))
    return list(dict.fromkeys((best, *others)))


def best_attack(view: View, one: Creature, foe: Creature) -> Action:
    return _ways_to_strike(view, one, foe)[0]


def _at_creature(view: View, one: Creature, other: Creature) -> Iterator[Action]:
    if not other.hp:
        yield from (
            [inventory.Loot(one.id, other.id)]
            if not other.hero or other.dead
            else offers.thefts(one, other)
        )
    elif view.world.fighting:
        near = distance(one.at, other.at) == 1
        yield from (*_ways_to_strike(view, one, other), Hurl(one.id, other.id))
        yield from (Shove(one.id, other.id), *offers.thefts(one, other)) if near else ()
    elif not other.hero:
        yield from [Talk(one.id, other.id)] if other.side == "allies" else []
        yield StartBattle(whom=other.id)
        yield from offers.thefts(one, other)
    if other.hp and not other.hero and view.seat.role != "gm" and not other.sized_up:
        yield Study(one.id, other.id)


def suggested(view: View, one: Creature, cell: Cell) -> Iterator[Action]:
    """List the actions for a cell, the likeliest first."""
    here, sign = view.content.location(one.place), grid_of(view, one.place)[cell]
    other, fighting = standing_at(view, one.place, cell), view.world.fighting
    walk = (movement.Move if fighting or not one.hero else movement.Lead)(one.id, cell)
    stranger = other and other.id != one.id
    if fighting and cell != one.at and not (other and other.hp) and sign in tiles.WALKABLE:
        yield walk
    if other and stranger:
        yield from _at_creature(view, one, other)
    if any(pile.at == cell for pile in view.world.site(one.place).piles):
        yield inventory.Take(one.id, cell)
    yield from (Examine(one.id, thing.id) for thing in here.structure if thing.at == cell)
    if not fighting:
        yield from (movement.Travel(one.id, way.to) for way in here.exit if way.at == cell)
    if one.hero and traps.armed_at(view, one.place, cell):
        yield Disarm(one.id, cell)
    if sign in (tiles.TRIED, tiles.LOCKED):
        yield doors.Unlock(one.id, cell)
    if cell != one.at and not fighting and not (other and other.hp and not other.hero):
        yield from (walk, movement.Move(one.id, cell)) if one.hero else (walk,)
    at_a_door = {tiles.DOOR: doors.Open, tiles.OPEN: doors.Shut}
    if sign in at_a_door and cell != one.at:
        yield at_a_door[sign](one.id, cell)


def nearer(view: View, one: Creature, cell: Cell) -> movement.Move | None:
    """Return the move that goes as far towards a cell as this turn allows, if it gets nearer."""
    grid, taken = grid_of(view, one.place), occupied(view, one.place, one.id)
    if movement.immobile(view, one) or grid[cell] not in tiles.WALKABLE:
        return None
    route = partial(grid.route, one.at, cell, reach=int(cell in taken), limit=_FARTHEST_GOAL)
    path, within = route(taken) or route(()) or [], walking.reachable(view, one)
    trapped = traps.known_cells(view, one)
    stops = (stop for stop in reversed(path) if stop in within and stop not in trapped)
    return next((movement.Move(one.id, stop) for stop in stops), None)


def stepping(view: View, one: Creature, cell: Cell) -> Action:
    """Return what walking into a cell does."""
    grid, fighting = grid_of(view, one.place), view.world.fighting
    walk = (movement.Move if fighting else movement.Lead)(one.id, cell)
    other = standing_at(view, one.place, cell)
    if other and other.hp:
        friend = other.side == one.side and (fighting or other.hero or other.follows)
        return walk if friend else next(_at_creature(view, one, other), walk)
    exits = (way for way in view.content.location(one.place).exit if way.at == cell)
    if not fighting and (way := next(exits, None)):
        return movement.Travel(one.id, way.to)
    if cell in grid and (cell in grid.solid or grid[cell] == tiles.TRIED):
        return next((a for a in suggested(view, one, cell) if isinstance(a, movement.Errand)), walk)
    return walk


def points_of_interest(view: View, one: Creature, place: str) -> list[Cell]:
    """List the foes, then everything else but a hero's comrades, each the nearest first."""
    here, by_hand = view.content.location(place), view.seat.role == "gm"
    others = [o for o in view.world.inside(place) if o.id != one.id and not (o.hero and one.hero)]
    foes = [other.at for other in others if other.side != one.side and other.hp]
    if view.world.fighting and not by_hand:
        return sorted(foes, key=lambda cell: distance(cell, one.at))
    spots = [*foes, *(other.at for other in others), *(thing.at for thing in here.structure)]
    spots += (*(way.at for way in here.exit), *(pile.at for pile in view.world.site(place).piles))
    cells, hostile = dict.fromkeys(spots), set(foes)
    if view.world.fighting:  # those who are out of the battle wait with the things
        hostile &= {view.world[who].at for who in view.world.fight.order}
    return sorted(cells, key=lambda cell: (cell not in hostile, distance(cell, one.at)))


def at_foes(view: View, one: Creature, title: Text, make: Callable[[int, int], Action]) -> Aim:
    def at(cell: Cell) -> Action | None:
        other = standing_at(view, one.place, cell)
        return make(one.id, other.id) if other else None

    return Aim(title, at, tuple(foe.at for foe in offers.foes_of(view, one)))


def with_power(view: View, bare: AimedPower) -> Aim:
    one, verb = view.world[bare.who], Cast if isinstance(bare, Cast) else Use

    def at(cell: Cell) -> Action | None:
        if bare.power(view).aim == "cell":
            return verb(one.id, bare.what, at=cell)
        other = standing_at(view, one.place, cell)
        return verb(one.id, bare.what, whom=other.id) if other else None

    aimed = offers.aimed_uses(view, bare)
    if bare.power(view).heal:
        aimed.sort(key=lambda a: (target := view.world[a.whom or a.who]).hp / target.max_hp)
    aimed.sort(key=lambda action: action.refusal(view) is not None)
    return Aim(bare.label(view), at, tuple(action.centre(view) for action in aimed))
