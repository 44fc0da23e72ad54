"""These functions say which cells a burst, a cone or a line covers. None goes round a corner."""

from __future__ import annotations

from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.compendium import Power
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, PlayOrView


def burst(now: PlayOrView, place: str, centre: Cell, radius: int) -> list[Cell]:
    grid = grid_of(now, place)
    return [cell for cell in grid.square(centre, radius) if grid.sees(centre, cell)]


def _in_shape(power: Power, origin: Cell, aim: Cell, cell: Cell) -> bool:
    if power.shape == "burst":
        return distance(aim, cell) <= power.radius
    if aim == origin:
        return cell == origin
    right, down, x, y = (end[axis] - origin[axis] for end in (aim, cell) for axis in (0, 1))
    along, across = right * x + down * y, abs(right * y - down * x)
    # A cone is as wide as it is long, and a line is one cell wide.
    width = along if power.shape == "cone" else distance(origin, aim)
    return along > 0 and 2 * across <= width and distance(origin, cell) <= power.range


def covers(now: PlayOrView, user: Creature, power: Power, aim: Cell, cell: Cell) -> bool:
    source = aim if power.shape == "burst" else user.at
    return _in_shape(power, user.at, aim, cell) and (
        not has_grid(now, user.place) or grid_of(now, user.place).sees(source, cell)
    )


def covered(now: PlayOrView, user: Creature, power: Power, aim: Cell) -> list[Cell]:
    if power.shape == "burst":
        return burst(now, user.place, aim, power.radius)
    near = grid_of(now, user.place).square(user.at, power.range)
    return [cell for cell in near if covers(now, user, power, aim, cell)]
