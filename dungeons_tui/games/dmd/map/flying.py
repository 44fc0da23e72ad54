"""In a battle a flier crosses pits, water, furniture and creatures, and lands on a free cell."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of, occupied
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, PlayOrView
from dungeons_tui.games.dmd.rules import stats

# Whatever can be seen over can be flown over. A closed door has to be opened on foot.
_FROM_THE_AIR = str.maketrans(
    {
        sign: tiles.FLOOR if tile.clear and sign != tiles.UNKNOWN else tiles.WALL
        for sign, tile in tiles.IN_PLAY.items()
    }
)


def flies(now: PlayOrView, one: Creature) -> bool:
    return now.world.fighting and any(e.flies for e in stats.effects(now.content.book, one))


@lru_cache(maxsize=4)
def _air_over(rows: tuple[str, ...], sight: int) -> MapGrid:
    return MapGrid(tuple(row.translate(_FROM_THE_AIR) for row in rows), frozenset(), sight)


def air(now: PlayOrView, place: str) -> MapGrid:
    return _air_over(grid_of(now, place).rows, now.content.location(place).sight)


def _can_land(now: PlayOrView, one: Creature) -> Callable[[Cell], bool]:
    ground, taken = grid_of(now, one.place), occupied(now, one.place, one.id)
    return lambda cell: ground.standable(cell) and cell not in taken


def landings(now: PlayOrView, one: Creature, metres: int) -> dict[Cell, int]:
    """Returns the cells on which a flight of this length can end, with what each costs."""
    free, cells = _can_land(now, one), air(now, one.place).within(one.at, metres, ())
    return {cell: cost for cell, cost in cells.items() if free(cell)}


def route(now: PlayOrView, one: Creature, goal: Cell, reach: int, metres: int) -> list[Cell] | None:
    """Finds the shortest flight that ends within `reach` of the goal."""
    if distance(one.at, goal) > reach + metres:
        return None
    ground, cells = grid_of(now, one.place), landings(now, one, metres)
    near = (cell for cell in cells if distance(cell, goal) <= reach and ground.sees(goal, cell))
    end = min(near, key=cells.__getitem__, default=None)
    return None if end is None else air(now, one.place).route(one.at, end, ())


def flown(now: PlayOrView, one: Creature, path: Sequence[Cell]) -> Sequence[Cell]:
    """Cuts a path at the last cell to which the creature can fly, and on which it can land."""
    sky, free, here, length = air(now, one.place), _can_land(now, one), one.at, 0
    for metres, cell in enumerate(path, 1):
        if cell not in sky.steps(here):
            break
        here, length = cell, metres if free(cell) else length
    return path[:length]
