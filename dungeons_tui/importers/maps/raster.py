"""Draws walls and doors that are lines as cells, so that what was closed stays closed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, floor
from typing import TypeAlias

from dungeons_tui.games.dmd.map.tiles import DOOR, FLOOR
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.importers.maps.convert import PILLAR, beside

Point: TypeAlias = tuple[float, float]  # in cells; whole numbers are their middles
Segment: TypeAlias = tuple[Point, Point]

_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_WIDE_DOOR = 4  # cells from its middle
_DEEPEST_DOORWAY = 2  # cells of wall on one side of a door


def _nearest(point: Point) -> Cell:
    return floor(point[0] + 0.5), floor(point[1] + 0.5)


def _side(line: Segment, point: Point) -> float:
    (x, y), (to_x, to_y) = line
    return (to_x - x) * (point[1] - y) - (to_y - y) * (point[0] - x)


def _cross(one: Segment, other: Segment) -> bool:
    apart = _side(one, other[0]) * _side(one, other[1])
    return apart <= 0 and _side(other, one[0]) * _side(other, one[1]) < 0


def _centre(line: Segment) -> Point:
    return (line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2


def _foot(line: Segment, point: Point) -> Point:
    """Returns the point of an endless line that is nearest to this one."""
    (x, y), (to_x, to_y) = line
    off = _side(line, point) / (dist(*line) ** 2 or 1)
    return point[0] + off * (to_y - y), point[1] - off * (to_x - x)


class Raster:
    """Draws on a grid, in this order: `wall` and `block`, `widen`, `door`, `seal`, `pillar`."""

    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.signs = dict.fromkeys(product(range(width), range(height)), FLOOR)
        self.drawn = 0
        self._walls: dict[Cell, list[Segment]] = {}
        self._portals: dict[Cell, list[Segment]] = {}
        self._doorsteps: set[Cell] = set()

    def _inside(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

    def _cells(self, line: Segment) -> list[Cell]:
        """Returns a line's cells, as few as can be, so that a slanting passage stays open."""
        axis = int(abs(line[0][1] - line[1][1]) > abs(line[0][0] - line[1][0]))
        (first, low), (last, high) = sorted((end[axis], end[1 - axis]) for end in line)
        slope = (high - low) / (last - first) if last > first else 0
        along = range(max(0, ceil(first)), min(self.size[axis], floor(last) + 1))
        points = [(a, low + slope * (a - first)) for a in along]
        cells = map(_nearest, (*line, *(((b, a) for a, b in points) if axis else points)))
        self.drawn += len(points) + 1
        return [cell for cell in dict.fromkeys(cells) if self._inside(cell)]

    def block(self, line: Segment) -> None:
        for cell in self._cells(line):
            self.signs.pop(cell, None)
            self._portals.setdefault(cell, []).append(line)

    def wall(self, line: Segment) -> None:
        for cell in self._cells(line):
            self.signs.pop(cell, None)
            self._walls.setdefault(cell, []).append(line)

    def _in_the_open(self, line: Segment, cell: Cell) -> bool:
        """Tells whether no wall of the source stands between a door and this cell."""
        x, y = _centre(line) if dist(_centre(line), cell) < _WIDE_DOOR else _foot(line, cell)
        far = dist((x, y), cell) or 1
        start = (x + (cell[0] - x) * 0.1 / far, y + (cell[1] - y) * 0.1 / far)
        (left, right), (top, bottom) = map(sorted, zip(_nearest(start), cell, strict=True))
        near = product(range(left - 1, right + 2), range(top - 1, bottom + 2))
        walls = [wall for one in near for wall in self._walls.get(one, ())]
        self.drawn += 1 + len(walls) // 4
        return not any(_cross((start, cell), wall) for wall in walls)

    def _way_out(self, line: Segment, cell: Cell, side: int, depth: int) -> list[Cell] | None:
        """Finds the cells from beside this one to the floor on one side of a door."""
        paths = [[cell]]
        for path in paths:
            for step in sorted(beside(path[-1]), key=lambda one: -side * _side(line, one)):
                if step in self.signs:
                    if side * _side(line, step) > 0 and self._in_the_open(line, step):
                        return [*path[1:], step]
                elif len(path) <= depth and step not in path and self._inside(step):
                    paths.append([*path, step])
        return None

    def door(self, line: Segment) -> bool:
        """Draws a door, and returns whether there is floor on both sides of it."""
        cells = sorted(self._cells(line), key=lambda cell: dist(cell, _centre(line)))
        free = [cell for cell in cells if cell not in self._walls]
        tries = [(free, 0), *(([one], n) for n in range(_DEEPEST_DOORWAY + 1) for one in cells[:3])]
        for some, depth in tries:
            ways = [(at, [self._way_out(line, at, side, depth) for side in (1, -1)]) for at in some]
            through = [(at, one, other) for at, (one, other) in ways if one and other]
            for cell, one, other in through:
                self.signs.update(dict.fromkeys((cell, *one[:-1], *other[:-1]), DOOR))
                self._doorsteps |= {one[-1], other[-1]}
            if through:
                return True
        self.signs.update(dict.fromkeys(free[:1], DOOR))
        return False

    def _can_fill(self, cell: Cell) -> bool:
        """Tells whether the cells beside it would still be joined, round it."""
        if self.signs.get(cell) != FLOOR or cell in self._doorsteps:
            return False
        ring = [self.signs.get((cell[0] + x, cell[1] + y)) == FLOOR for x, y in _RING]
        arcs = sum(ring[n] and not (ring[n - 1] and ring[n - 2]) for n in range(0, 8, 2))
        return arcs <= 1

    def _diagonal_gaps(self) -> Iterator[tuple[tuple[Cell, Cell], tuple[Cell, Cell]]]:
        """Yields each two cells of floor that touch only by a corner, and the two between them."""
        for (x, y), right in product({**self._walls, **self._portals}, (-1, 1)):
            between, pair = ((x, y), (x + right, y + 1)), ((x + right, y), (x, y + 1))
            floors = [self.signs.get(at) == FLOOR for at in (*pair, *between)]
            if floors == [True, True, False, False]:
                yield pair, between

    def _joined(self, one: Cell, other: Cell, through: Cell) -> bool:
        """Tells whether nothing of the source stands between two cells that are beside a third."""
        near = [(through[0] + x, through[1] + y) for x, y in ((0, 0), *_RING)]
        drawn = (self._walls, self._portals)
        lines = [line for at in near for some in drawn for line in some.get(at, ())]
        self.drawn += len(lines) // 4
        way = (one, other)
        return not any(
            _side(way, a) * _side(way, b) <= 0 and _side((a, b), one) * _side((a, b), other) <= 0
            for a, b in lines
            if a != b
        )

    def widen(self) -> None:
        """Moves a wall back wherever rounding has pinched a slanting passage shut."""
        for pair, between in self._diagonal_gaps():
            for cell in between if self._joined(*pair, between[0]) else ():
                floor_ = [at for at in beside(cell) if at in self.signs and at not in pair]
                beyond = [at for at in floor_ if not self._joined(pair[0], at, cell)]
                if cell not in self._portals and all(map(self._fill, beyond)):
                    self.signs[cell] = FLOOR
                    break

    def _fill(self, cell: Cell) -> bool:
        return self._can_fill(cell) and bool(self.signs.pop(cell))

    def seal(self) -> None:
        """Fills the gaps of slanting walls, so that nobody sees or strikes through them."""
        for pair, _between in self._diagonal_gaps():
            any(map(self._fill, pair))

    def pillar(self, outline: Sequence[Point]) -> None:
        """Turns the cells inside an outline into pillars, but for those that would bar a way."""
        (left, *_xs, right), (top, *_ys, bottom) = map(
            sorted, zip(*outline, outline[0], strict=True)
        )
        edges = list(zip(outline, (*outline[1:], outline[0]), strict=True))
        cells: list[Cell] = []
        for y in range(ceil(top), floor(bottom) + 1):
            cuts = sorted(
                a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in edges if (b > y) != (d > y)
            )
            for start, end in zip(cuts[::2], cuts[1::2], strict=True):
                cells += ((x, y) for x in range(ceil(start), floor(end) + 1))
        self.drawn += len(cells) + len(edges)
        for cell in cells or [_nearest(((left + right) / 2, (top + bottom) / 2))]:
            if self._can_fill(cell):
                self.signs[cell] = PILLAR
