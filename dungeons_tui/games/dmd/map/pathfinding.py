"""These searches may cover a whole map. They number its cells, as tuples would be too slow."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.enums import Cell

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
ROOMY = tiles.WALKABLE - {tiles.DOOR}  # what a diagonal step may pass beside

_DIAGONALS = 0b11110000  # their bits, in the order of STEPS
_RUN = re.compile(b"\1+")
_UNREACHED = 0  # in a flood, where a closed cell is -1


def _shifted(flags: int, cells: int) -> int:
    """Gives each cell the flag of the one whose number is greater by so many."""
    return flags >> 8 * cells if cells > 0 else flags << -8 * cells


class NumberedGrid:
    """This numbers a map's cells row by row, inside a border of walls, and lists their steps."""

    def __init__(self, rows: Sequence[str], solid: Collection[Cell]) -> None:
        self.width = len(rows[0]) + 2
        edge, seam = tiles.WALL * (self.width + 1), tiles.WALL * 2
        self._signs = (edge + seam.join(rows) + edge).encode()
        self.doors = self.flags({tiles.DOOR})
        walkable = self.flags(tiles.WALKABLE)
        for cell in solid:
            walkable[self.number(cell)] = 0
        # With a byte for each cell in one long integer, all cells are worked out at once.
        free, roomy = (int.from_bytes(f, "little") for f in (walkable, self.flags(ROOMY)))
        ways = 0
        for bit, (right, down) in enumerate(STEPS):
            allowed = _shifted(free, right + down * self.width)
            if right and down:
                allowed &= _shifted(roomy, right) & _shifted(roomy, down * self.width)
            ways |= allowed << bit
        self.walkable = walkable
        self.ways = ways.to_bytes(len(walkable), "little")  # for each cell, a bit for each step
        self.moves: list[tuple[int, ...]] = [()]  # for each such byte, what the steps add
        for right, down in STEPS:
            self.moves += [(*moves, right + down * self.width) for moves in self.moves]

    def number(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.width + cell[0] + 1

    def cell(self, number: int) -> Cell:
        return number % self.width - 1, number // self.width - 1

    def flags(self, signs: Collection[str]) -> bytearray:
        """Returns a byte for each cell: 1 if it has one of these signs."""
        table = bytearray(256)
        for sign in signs:
            table[ord(sign)] = 1
        return bytearray(self._signs.translate(table))

    def beside(self, flags: bytearray) -> bytes:
        """Returns a byte for each cell: 1 if it shares a side with a flagged one."""
        whole, near = int.from_bytes(flags, "little"), 0
        for cells in (1, -1, self.width, -self.width):
            near |= _shifted(whole, cells)
        return near.to_bytes(len(flags), "little")

    def nearest(self, start: Cell, wanted: bytes, closed: bytearray) -> Cell | None:
        """Finds the nearest other wanted cell, without walking through closed ones."""
        met, queue, moves, ways = closed.copy(), [self.number(start)], self.moves, self.ways
        met[queue[0]] = 1
        for at in queue:
            for move in moves[ways[at]]:
                if not met[to := at + move]:
                    if wanted[to]:
                        return self.cell(to)
                    met[to] = 1
                    queue.append(to)
        return None


class Regions:
    """This finds the parts of a map that no path joins, each when it is first asked about."""

    def __init__(self, grid: NumberedGrid) -> None:
        self._grid = grid
        self._first = [0] * len(grid.ways)  # for each cell, the one from which its part was found

    def joins(self, one: Cell, another: Cell) -> bool:
        first, number = self._first, self._grid.number
        if first[number(one)] == first[number(another)] != 0:
            return True
        return not self._around(one).isdisjoint(self._around(another))

    def _around(self, cell: Cell) -> set[int]:
        """Returns the regions of a cell's neighbours, since it may itself be impassable."""
        at = self._grid.number(cell)
        return {self._region(at + move) for move in self._grid.moves[self._grid.ways[at]]}

    def _region(self, start: int) -> int:
        """Returns a cell's region. A new one is filled a whole run of a row at a time."""
        grid, first = self._grid, self._first
        queue = [start]
        for at in queue:
            if first[at]:
                continue
            left, right = grid.walkable.rfind(0, 0, at) + 1, grid.walkable.find(0, at)
            first[left:right] = [start] * (right - left)
            for shift in (-grid.width, grid.width):
                runs = _RUN.finditer(grid.walkable, left + shift, right + shift)
                queue += [run.start() for run in runs]
            for end in (left, right - 1):  # only there can a diagonal step lead anywhere new
                queue += [end + move for move in grid.moves[grid.ways[end] & _DIAGONALS]]
        return first[start]


class FloodFill:
    """A flood measures the metres from each cell to some goals, as far as it is asked to.

    An answer does not depend on what was asked before, so one flood serves everybody.
    """

    def __init__(self, grid: NumberedGrid, goals: Iterable[Cell], closed: bytearray) -> None:
        self._grid = grid
        self._far = memoryview(closed.translate(b"\0\xff" + bytes(254))).cast("b").tolist()
        self._edge = [at for at in map(grid.number, goals) if not closed[at]]
        self._doors: list[int] = []  # reached, and a metre late in spreading
        self._metres = 1  # counted from 1, since 0 is a cell that is not reached
        for at in self._edge:
            self._far[at] = 1

    def _spread(self, until: Sequence[int], limit: int) -> None:
        far, moves, ways, doors = self._far, self._grid.moves, self._grid.ways, self._grid.doors
        edge, late, metres = self._edge, self._doors, self._metres
        wanted = frozenset(until)
        best = min((far[at] for at in until if far[at] > 0), default=limit)
        while (edge or late) and metres <= min(best, limit):
            metres += 1
            spreading, edge, late = late, [], []
            for at in self._edge:
                (late if doors[at] else spreading).append(at)
            for at in spreading:
                for move in moves[ways[at]]:
                    if not far[to := at + move]:
                        far[to] = metres
                        edge.append(to)
            self._edge = edge
            if metres < best and not wanted.isdisjoint(edge):
                best = metres
        self._doors, self._metres = late, metres

    def _onwards(self, at: int) -> Iterator[tuple[int, int]]:
        """Yields each reached neighbour, after the metres that the way through it takes."""
        far, grid = self._far, self._grid
        for move in grid.moves[grid.ways[at]]:
            if far[to := at + move] > _UNREACHED:
                yield far[to] + grid.doors[to], to

    def path(self, start: Cell, limit: int, most: int) -> list[Cell] | None:
        """Returns the first `most` cells of a shortest path, if the whole is within the limit."""
        grid, at = self._grid, self._grid.number(start)
        self._spread([at + move for move in grid.moves[grid.ways[at]]], limit)
        path: list[Cell] = []
        while len(path) < most and not (path and self._far[at] == 1):
            metres, at = min(self._onwards(at), key=lambda way: way[0], default=(limit + 1, at))
            if metres > limit:
                return None
            path.append(grid.cell(at))
        return path
