from random import Random

import pytest

from dungeons_tui.games.dmd.map.grid import MapGrid


@pytest.mark.parametrize("seed", range(20))
def test_two_cells_are_joined_if_single_steps_lead_from_one_to_the_other(seed):
    rng = Random(seed)
    rows = tuple("".join(rng.choices(".#+", (6, 3, 1), k=9)) for _y in range(7))
    floor = [(x, y) for y in range(7) for x in range(9) if rows[y][x] != "#"]
    grid = MapGrid(rows, frozenset(rng.sample(floor, 10)), 5)
    free = [cell for cell in floor if cell not in grid.solid]
    for start in rng.sample(free, 5):
        reached = set(grid.outwards(start, lambda _cell: False)) - {start}
        assert {cell for cell in free if cell != start and grid.joins(start, cell)} == reached
