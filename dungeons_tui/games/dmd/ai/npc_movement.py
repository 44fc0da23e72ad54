"""These functions choose where a creature goes: towards its foes, out of their reach, or away."""

from __future__ import annotations

from collections.abc import Iterable

from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.map import flying, walking
from dungeons_tui.games.dmd.map.grid import grid_of, occupied
from dungeons_tui.games.dmd.map.movement import Dash, Flee, Move, Stand
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import Cast

_NEAR = 20  # metres from a foe, beyond which nobody looks for a way round the crowd
_SAFE = 8  # metres: further than most heroes can walk and strike
_TURNS_TO_ESCAPE = 2  # with dashes; a coward who needs more is cornered, and fights


def towards(
    view: View, one: Creature, foes: list[Creature], metres: int, reach: int
) -> Cell | None:
    """Finds how far this much movement gets on the way to the nearest reachable foe."""
    grid, taken = grid_of(view, one.place), occupied(view, one.place, one.id)
    near = [foe for foe in foes[:3] if distance(one.at, foe.at) <= _NEAR]
    # Going round the crowd is worth only so much of a detour.
    routes = (
        grid.route(one.at, foe.at, taken, reach, 2 * distance(one.at, foe.at) + 12) for foe in near
    )
    path = min((route for route in routes if route is not None), key=len, default=None)
    if near and flying.flies(view, one):
        flight = flying.air(view, one.place).route(one.at, near[0].at, (), reach, 2 * _NEAR) or []
        if (path is None or len(flight) < len(path)) and (
            leg := flying.flown(view, one, flight[:metres])
        ):
            return leg[-1]
    if path is None:  # if friends fill the way, queue up behind them
        ways = (grid.far_route(one.at, foe.at, reach, metres + 1) for foe in foes[:3])
        path = next((way for way in ways if way is not None), None)
    return None if path is None else _along(view, one, path, metres)


def _along(view: View, one: Creature, path: list[Cell], metres: int) -> Cell | None:
    grid, taken, last = grid_of(view, one.place), occupied(view, one.place, one.id), None
    for cell in path:
        metres -= grid.cost(cell)
        if metres < 0 or cell in taken:
            break
        last = cell
    return last


def move_towards(view: View, one: Creature, goal: Cell) -> Action | None:
    """Moves as far towards a cell as the movement left allows."""
    path = grid_of(view, one.place).route(one.at, goal, ()) or []
    cell = None if one.prone else _along(view, one, path, view.world.fight.movement)
    return Move(one.id, cell) if cell else None


def _gap(cell: Cell, foes: list[Creature]) -> int:
    return min(_SAFE, *(distance(cell, foe.at) for foe in foes))


def _safest(
    view: View, one: Creature, foes: list[Creature], cells: Iterable[Cell], reach: int
) -> Cell | None:
    """Finds the first cell that is furthest from all foes and still has a shot at the nearest."""
    grid, mark, here = grid_of(view, one.place), foes[0].at, _gap(one.at, foes)
    safer = (c for c in cells if _gap(c, foes) > here and distance(c, mark) <= reach)
    return max((c for c in safer if grid.sees(mark, c)), key=lambda c: _gap(c, foes), default=None)


def keep_distance(view: View, one: Creature, foes: list[Creature], reach: int) -> Action | None:
    """Steps back from foes who are close. With one still beside it, it teleports if it can."""
    if not foes or _gap(one.at, foes) >= min(_SAFE, reach):
        return None
    if cell := _safest(view, one, foes, walking.reachable(view, one), reach):
        return Move(one.id, cell)
    powers = (view.content.book.powers[key] for key in one.powers)
    for power in (power for power in powers if power.blink and _gap(one.at, foes) == 1):
        near = grid_of(view, one.place).square(one.at, power.range)
        cells = (c for c in near if Cast(one.id, power.id, at=c).refusal(view) is None)
        if cell := _safest(view, one, foes, cells, reach):
            return Cast(one.id, power.id, at=cell)
    return None


def wants_to_flee(view: View, one: Creature) -> bool:
    """Says whether it has had enough. One that carries more than its kit may hold a key."""
    kind = None if one.hero or one.side == "allies" else view.content.book.kinds.get(one.kind)
    if kind is None or one.hp * 100 > one.max_hp * kind.flees_at:
        return False
    return set(one.pack) <= set(kind.kit)


def escape(view: View, one: Creature) -> Action | None:
    """Takes the next step towards the nearest exit or edge of the map, if there is a way."""
    for action in (Flee(one.id), Stand(one.id)):
        if action.refusal(view) is None:
            return action
    grid, taken = grid_of(view, one.place), occupied(view, one.place, one.id)
    exits = {way.at for way in view.content.location(one.place).exit}
    cells = grid.within(one.at, 2 * _TURNS_TO_ESCAPE * stats.speed(view.content.book, one), taken)
    ways_out = (cell for cell in cells if cell in exits or grid.on_the_border(cell))
    if one.prone or (goal := min(ways_out, key=cells.__getitem__, default=None)) is None:
        return None
    path = grid.route(one.at, goal, taken) or []
    if cell := _along(view, one, path, view.world.fight.movement):
        return Move(one.id, cell)
    return Dash(one.id) if Dash(one.id).refusal(view) is None else None
