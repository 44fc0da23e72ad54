"""A grid is a top view's current cells. It answers questions of sight and finds paths."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import chain, repeat

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.line_of_sight import Mask, field_of_view, holds
from dungeons_tui.games.dmd.map.pathfinding import ROOMY, STEPS, FloodFill, NumberedGrid, Regions
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import PlayOrView, cell_of

_METRE = 1000  # a diagonal weighs one more, so that of equal paths the straightest wins
_UNSEEN_COST = 12  # how far a path may lead through cells that nobody has seen
_MOST_TRIED = 200  # cells, by the search that heads for the goal, before a flood takes over
_FAR = 10**6
LONGEST_PATH = 400  # cells; of a longer path, only so many are given


class MapGrid:
    """This is a map's terrain. It is shared until a cell changes, so sight is worked out once."""

    def __init__(self, rows: tuple[str, ...], solid: frozenset[Cell], radius: int) -> None:
        self.rows = rows
        self.solid = solid
        self.width, self.height = len(rows[0]), len(rows)
        self.sight: Callable[[Cell], Mask] = lru_cache(maxsize=64)(
            lambda eye: field_of_view(rows, eye, radius)
        )
        self._flood = lru_cache(maxsize=8)(self._new_flood)

    @cached_property
    def numbered(self) -> NumberedGrid:
        return NumberedGrid(self.rows, [cell for cell in self.solid if cell in self])

    @cached_property
    def _regions(self) -> Regions:
        return Regions(self.numbered)

    @cached_property
    def has_unknown(self) -> bool:
        return any(tiles.UNKNOWN in row for row in self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]] if cell in self else tiles.WALL

    def sees(self, eye: Cell, cell: Cell) -> bool:
        if distance(eye, cell) > 1:
            return holds(self.sight(eye), cell)
        between = {self[eye[0], cell[1]], self[cell[0], eye[1]]}
        return self[cell] in tiles.OPAQUE or not between <= tiles.OPAQUE

    def standable(self, cell: Cell) -> bool:
        return self[cell] in tiles.STANDABLE and cell not in self.solid

    def on_the_border(self, cell: Cell) -> bool:
        return cell[0] in (0, self.width - 1) or cell[1] in (0, self.height - 1)

    def steps(self, cell: Cell) -> Iterator[Cell]:
        """Yields the cells that one step can reach. No corner may be cut."""
        (x, y), rows = cell, self.rows
        for right, down in STEPS:
            to_x, to_y = x + right, y + down
            if (
                0 <= to_x < self.width
                and 0 <= to_y < self.height
                and rows[to_y][to_x] in tiles.WALKABLE
                and not (right and down and not {rows[y][to_x], rows[to_y][x]} <= ROOMY)
                and (to_x, to_y) not in self.solid
            ):
                yield to_x, to_y

    def cost(self, cell: Cell) -> int:
        """Returns the metres that entering a cell takes. A closed door adds one."""
        return 1 + (self.rows[cell[1]][cell[0]] == tiles.DOOR)

    def route(
        self, start: Cell, goal: Cell, taken: Collection[Cell], reach: int = 0, limit: int = _FAR
    ) -> list[Cell] | None:
        """Finds the shortest path to within `reach` of the goal, over known cells if it can."""
        if not reach and (goal in taken or self[goal] not in tiles.WALKABLE):
            return None
        if distance(start, goal) <= reach and self.sees(goal, start):
            return []
        if distance(start, goal) > reach + limit:
            return None
        known = None
        if reach or self[goal] != tiles.UNKNOWN:
            known = self._search(start, goal, taken, reach, limit, 0)
        if known is None and self.has_unknown:
            return self._search(start, goal, taken, reach, limit, _UNSEEN_COST)
        return known

    def joins(self, one: Cell, another: Cell) -> bool:
        """Says whether any path leads from one cell to the other."""
        return self._regions.joins(one, another)

    def far_route(self, start: Cell, goal: Cell, reach: int, most: int) -> list[Cell] | None:
        """Returns the first cells of a path that ignores creatures, from a shared flood."""
        return self._flood(goal, reach, frozenset(), None).path(start, _FAR, most)

    def _new_flood(
        self, goal: Cell, reach: int, taken: frozenset[Cell], blind_start: Cell | None
    ) -> FloodFill:
        """Starts a flood from the goal. Unseen cells are closed, except near `blind_start`."""
        numbered = self.numbered
        closed = numbered.flags({tiles.UNKNOWN})
        for cell in self.square(blind_start, _UNSEEN_COST) if blind_start else ():
            closed[numbered.number(cell)] = 0
        for cell in filter(self.__contains__, taken):
            closed[numbered.number(cell)] = 1
        near = (cell for cell in self.square(goal, reach) if self[cell] in tiles.WALKABLE)
        goals = (cell for cell in near if cell not in self.solid and self.sees(goal, cell))
        return FloodFill(numbered, goals, closed)

    def square(self, centre: Cell, radius: int) -> Iterator[Cell]:
        """Yields the map's cells within this distance, row by row."""
        x, y = centre
        across = range(max(0, x - radius), min(self.width, x + radius + 1))
        down = range(max(0, y - radius), min(self.height, y + radius + 1))
        return ((right, row) for row in down for right in across)

    def _search(
        self,
        start: Cell,
        goal: Cell,
        taken: Collection[Cell],
        reach: int,
        limit: int,
        unseen_reach: int,
    ) -> list[Cell] | None:
        """Heads for the goal. When that has tried too many cells, a flood fill takes over."""
        spent, came_from, heap = {start: 0}, {start: start}, [(0, 0, start)]
        for _tried in range(_MOST_TRIED):
            if not heap:
                return None
            _guess, _depth, cell = heappop(heap)
            if distance(cell, goal) <= reach and self.sees(goal, cell):
                path = []
                while cell != start:
                    path.append(cell)
                    cell = came_from[cell]
                return path[::-1]
            for step in self.steps(cell):
                x, y = step
                cost = spent[cell] + _METRE * self.cost(step) + (x != cell[0] and y != cell[1])
                if step in taken or cost >= spent.get(step, (limit + 1) * _METRE):
                    continue
                if self.rows[y][x] == tiles.UNKNOWN and distance(start, step) > unseen_reach:
                    continue
                spent[step], came_from[step] = cost, cell
                near, far = sorted((abs(x - goal[0]), abs(y - goal[1])))
                left = _METRE * max(0, far - reach) + max(0, near - reach)
                heappush(heap, (cost + left, -cost, step))
        flood = self._flood(goal, reach, frozenset(taken), start if unseen_reach else None)
        return flood.path(start, limit, LONGEST_PATH)

    def within(self, start: Cell, metres: int, taken: Collection[Cell]) -> dict[Cell, int]:
        """Returns the cells that this much movement reaches, with what each costs."""
        spent, heap = {start: 0}, [(0, start)]
        while heap:
            so_far, cell = heappop(heap)
            for step in self.steps(cell) if so_far < metres else ():
                cost = so_far + self.cost(step)
                if step not in taken and cost < spent.get(step, metres + 1):
                    spent[step] = cost
                    heappush(heap, (cost, step))
        return spent

    def outwards(self, start: Cell, closed: Callable[[Cell], bool]) -> Iterator[Cell]:
        """Yields the cells that can be walked to, the nearest first, avoiding closed ones."""
        met, queue = {start}, deque([start])
        while queue:
            cell = queue.popleft()
            yield cell
            for step in self.steps(cell):
                if step not in met and not closed(step):
                    met.add(step)
                    queue.append(step)

    def free_cells_near(self, cell: Cell, taken: Collection[Cell]) -> Iterator[Cell]:
        """Yields free cells, the nearest first: behind no door, then no wall, then any.

        When there are no more, it gives the cell itself.
        """
        given = set(taken)
        for one in chain.from_iterable(self._ever_further(cell)):
            if one not in given and self.standable(one):
                given.add(one)
                yield one
        yield from repeat(cell)

    def _ever_further(self, cell: Cell) -> Iterator[Iterable[Cell]]:
        yield self.outwards(cell, lambda step: not self.standable(step))
        yield self.outwards(cell, lambda _step: False)
        yield sorted(self.square(cell, tiles.MOST_CELLS), key=lambda one: distance(one, cell))


def changed(rows: tuple[str, ...], cells: Collection[tuple[str, str]]) -> tuple[str, ...]:
    edited = list(rows)
    for key, sign in cells:
        x, y = cell_of(key)
        edited[y] = edited[y][:x] + sign + edited[y][x + 1 :]
    return tuple(edited)


@lru_cache(maxsize=16)
def _grid(
    rows: tuple[str, ...], cells: tuple[tuple[str, str], ...], solid: frozenset[Cell], radius: int
) -> MapGrid:
    return MapGrid(changed(rows, cells), solid, radius)


def grid_of(now: PlayOrView, place: str) -> MapGrid:
    here = now.content.location(place)
    solid = frozenset(one.at for one in here.structure if one.solid)
    return _grid(here.rows, tuple(now.world.site(place).cells.items()), solid, here.sight)


def has_grid(now: PlayOrView, place: str) -> bool:
    return bool(now.content.location(place).map)


def occupied(now: PlayOrView, place: str, but: int = 0) -> set[Cell]:
    """Returns the cells that conscious creatures block."""
    return {one.at for one in now.world.inside(place) if one.hp and one.id != but}
