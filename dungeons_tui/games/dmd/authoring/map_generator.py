"""This makes random maps. A seed always gives the same map, and all its floor can be reached."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Literal, TypeAlias

from attrs import evolve

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring.edits import around, as_map
from dungeons_tui.games.dmd.map.tiles import DOOR, FLOOR, MOST_CELLS, STANDABLE, WALKABLE, WALL
from dungeons_tui.games.dmd.model.adventure import Cache, Location, Placed
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import Cell, between, distance

Style: TypeAlias = Literal["rooms", "cave", "forest", "hall", "field", "rock"]
Rows: TypeAlias = list[list[str]]

STYLES: dict[Style, Localized] = {
    "rooms": Localized("Rooms and corridors", "Комнаты и коридоры"),
    "cave": Localized("Cave", "Пещера"),
    "forest": Localized("Forest clearing", "Лесная поляна"),
    "hall": Localized("Empty hall", "Пустой зал"),
    "field": Localized("Open field", "Чистое поле"),
    "rock": Localized("Solid rock", "Сплошная скала"),
}
LEAST_CELLS = 5

_GRASS, _ROAD, _SHALLOWS, _DEEP, _TREE, _PILLAR, _STAIRS = ",:~WTO<"
_BLOCK = (10, 8)  # the cells that one room and its share of the corridors take
_CELLS_A_GROUP = 70
_MOST_GROUPS = 50
_LAIRS_APART = 6
_PARTY = 3  # a group of creatures is a fair match for this many heroes
_LARGEST_GROUP = 4
_COINS_A_LEVEL = 15


def _filled(width: int, height: int, sign: str) -> Rows:
    return [[sign] * width for _y in range(height)]


def _dig(grid: Rows, corner: Cell, opposite: Cell, sign: str = FLOOR) -> None:
    across, down = between(corner, opposite)
    for y in down:
        grid[y][across.start : across.stop] = sign * len(across)


def _reached(grid: Rows, start: Cell) -> Iterator[Cell]:
    """Yields the reachable cells, the nearest first. Diagonal steps would add none."""
    width, height = len(grid[0]), len(grid)
    queue, seen = [start], {start}
    for x, y in queue:
        yield x, y
        for cell in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            inside = 0 <= cell[0] < width and 0 <= cell[1] < height
            if inside and cell not in seen and grid[cell[1]][cell[0]] in WALKABLE:
                seen.add(cell)
                queue.append(cell)


def _fill_pockets(grid: Rows, entrance: Cell, sign: str) -> None:
    reached = set(_reached(grid, entrance))
    for y, row in enumerate(grid):
        for x, was in enumerate(row):
            if was in WALKABLE and (x, y) not in reached:
                row[x] = sign


def _rooms(rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    """Digs one room in each block of a lattice, and corridors along the lattice's lines."""

    def lanes(length: int, block: int) -> list[int]:
        blocks = max(1, round(length / block - 0.2))
        return [(length + 1) * n // blocks - 1 for n in range(blocks + 1)]

    def span(before: int, after: int) -> tuple[int, int]:
        most = after - before - 3
        length = rng.randint(max(3, most * 3 // 5), most)
        first = before + 2 + rng.randint(0, most - length)
        return first, first + length - 1

    grid = _filled(width, height, WALL)
    lattice = lanes(width, _BLOCK[0]), lanes(height, _BLOCK[1])
    rooms = {
        (i, j): (span(*across), span(*down))
        for i, across in enumerate(pairwise(lattice[0]))
        for j, down in enumerate(pairwise(lattice[1]))
    }
    for (left, right), (top, bottom) in rooms.values():
        _dig(grid, (left, top), (right, bottom))
        if right - left >= 5 and bottom - top >= 4 and rng.random() < 0.4:
            for x in (left + 1, right - 1):
                grid[top + 1][x] = grid[bottom - 1][x] = _PILLAR
    for one, another in _maze(rng, list(rooms)):
        axis = int(one[0] == another[0])
        leaves, enters = (rng.randint(*rooms[key][1 - axis]) for key in (one, another))
        lane = lattice[axis][another[axis]]
        turns = (
            (rooms[one][axis][1] + 1, leaves),
            (lane, leaves),
            (lane, enters),
            (rooms[another][axis][0] - 1, enters),
        )
        path = [(b, a) if axis else (a, b) for a, b in turns]
        for start, end in pairwise(path):
            _dig(grid, start, end)
        for x, y in (path[0], path[-1]) if abs(leaves - enters) > 1 else (rng.choice(path[::3]),):
            grid[y][x] = DOOR
    (x, _right), (y, _bottom) = rooms[0, 0]
    grid[y][x] = _STAIRS
    return grid, (x + 1, y)


def _maze(rng: Random, blocks: list[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """Yields pairs of neighbours that join all the blocks, with a few loops."""
    group = {block: {block} for block in blocks}
    pairs = [
        ((i, j), other) for i, j in blocks for other in ((i + 1, j), (i, j + 1)) if other in group
    ]
    rng.shuffle(pairs)
    for one, another in pairs:
        if group[one] is not group[another]:
            small, large = sorted((group[one], group[another]), key=len)
            large |= small
            group.update(dict.fromkeys(small, large))
            yield one, another
        elif rng.random() < 0.25:
            yield one, another


def _trail(rng: Random, grid: Rows, sign: str, margin: int) -> Cell:
    """Digs a winding trail from the left edge to the right one. Returns where it begins."""
    width, height = len(grid[0]), len(grid)
    y = height // 2
    for x in range(margin, width - margin):
        drift = rng.choice((-1, 0, 0, 0, 1)) if x > margin else 0
        onward = max(height // 4, min(height - 1 - height // 4, y + drift))
        _dig(grid, (x, y), (x, onward), sign)
        y = onward
    return margin, height // 2


def _pool(rng: Random, grid: Rows, ground: str) -> None:
    width, height = len(grid[0]), len(grid)
    radius = min(7.0, min(width, height) / 7)
    for _pool in range(1 + width * height // 3000):
        middle_x, middle_y = (rng.randint(side // 5, side * 4 // 5) for side in (width, height))
        for y in range(max(0, middle_y - 9), min(height, middle_y + 10)):
            for x in range(max(0, middle_x - 9), min(width, middle_x + 10)):
                far = abs(complex(x - middle_x, y - middle_y)) + rng.random() * 0.6
                if grid[y][x] == ground and far < radius:
                    grid[y][x] = _DEEP if far < radius - 1.3 else _SHALLOWS


def _cave(rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    """Makes a cave by smoothing noise: a cell becomes rock if most of those around it are."""
    rock = [[rng.random() < 0.42 for _x in range(width - 2)] for _y in range(height - 2)]
    for _round in range(3):
        padded = [[True, *row, True] for row in ([True] * (width - 2), *rock, [True] * (width - 2))]
        sums = [list(map(sum, zip(row, row[1:], row[2:], strict=False))) for row in padded]
        rock = [
            [a + b + c > 4 for a, b, c in zip(*sums[y : y + 3], strict=True)]
            for y in range(height - 2)
        ]
    grid = _filled(width, height, WALL)
    for row, cells in zip(grid[1:], rock, strict=False):
        row[1:-1] = [WALL if cell else FLOOR for cell in cells]
    _pool(rng, grid, FLOOR)
    entrance = _trail(rng, grid, FLOOR, 1)
    _fill_pockets(grid, entrance, WALL)
    return grid, entrance


def _forest(rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    def growth(x: int, y: int) -> str:
        out = abs(complex((2 * x + 1) / width - 1, (2 * y + 1) / height - 1))
        return _TREE if rng.random() < 0.03 + 0.55 * out**5 else _GRASS

    grid = [[growth(x, y) for x in range(width)] for y in range(height)]
    _pool(rng, grid, _GRASS)
    entrance = _trail(rng, grid, _ROAD, 0)
    _fill_pockets(grid, entrance, _TREE)
    return grid, entrance


def _hall(_rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    grid = _filled(width, height, WALL)
    _dig(grid, (1, 1), (width - 2, height - 2))
    return grid, (1, height // 2)


def _field(_rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    return _filled(width, height, _GRASS), (1, height // 2)


def _rock(_rng: Random, width: int, height: int) -> tuple[Rows, Cell]:
    grid = _filled(width, height, WALL)
    _dig(grid, (1, 1), (3, 3))
    return grid, (2, 2)


_MAKERS: dict[Style, Callable[[Random, int, int], tuple[Rows, Cell]]] = {
    "rooms": _rooms,
    "cave": _cave,
    "forest": _forest,
    "hall": _hall,
    "field": _field,
    "rock": _rock,
}


def generate(style: Style, width: int, height: int, seed: int) -> Location:
    if not all(LEAST_CELLS <= side <= MOST_CELLS for side in (width, height)):
        raise RefusedError(
            _(
                "A random map has from {least} to {most} cells a side.",
                least=LEAST_CELLS,
                most=MOST_CELLS,
            )
        )
    grid, entrance = _MAKERS[style](Random(seed), width, height)
    return Location(style, STYLES[style], map=as_map(grid), entrance=entrance)


def stocked(here: Location, book: Compendium, level: int, seed: int) -> Location:
    """Adds groups of enemies that do not notice the entrance, and loot beside each group."""
    rng, grid = Random(seed), [list(row) for row in here.rows]
    cells = [(x, y) for x, y in _reached(grid, here.entrance) if grid[y][x] in STANDABLE]
    far = [cell for cell in cells if distance(cell, here.entrance) > book.numbers.notice]
    far = far or cells[len(cells) // 2 + 1 :]  # a small map has only its farther half
    free = set(far)
    kinds = [kind for kind in book.creature if max(1, level - 2) <= kind.level <= level + 1]
    loot = [
        item.id
        for item in book.item
        if 0 < item.price <= 2 * _COINS_A_LEVEL * level and item.kind != "ration"
    ]
    creatures: list[Placed] = []
    caches: list[Cache] = []
    lairs = [cell for cell in far if free.issuperset(around(cell))] or far  # not in a corridor
    rng.shuffle(lairs)
    groups = min(max(1, len(cells) // _CELLS_A_GROUP), _MOST_GROUPS) if kinds else 0
    for lair in lairs:
        if len(caches) == groups:
            break
        if any(distance(lair, cache.at) < _LAIRS_APART for cache in caches):
            continue
        kind = rng.choice(kinds)
        number = max(1, min(_LARGEST_GROUP, _PARTY * level // kind.level))
        places = [cell for cell in around(lair) if cell in free]
        items = tuple(rng.sample(loot, min(len(loot), rng.randint(1, 2))))
        caches.append(Cache(lair, items, rng.randint(1, _COINS_A_LEVEL) * level))
        guards = rng.sample(places, min(number, len(places)))
        creatures += [Placed(kind.id, cell) for cell in guards]
    return evolve(here, creature=tuple(creatures), cache=tuple(caches))
