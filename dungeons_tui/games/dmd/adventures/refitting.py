"""This finds room on a redrawn map for what can no longer be where it was."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import islice

from dungeons_tui.engine import state
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.map import fog
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Content, World
from dungeons_tui.games.dmd.phases.free_play import Free

_CELLS_TRIED = 50  # for a better one, before the nearest is taken


class Ground:
    """This is a top view in one version of its adventure, as play has changed it."""

    def __init__(self, content: Content, world: World, place: str) -> None:
        self.here, self.seen = content.location(place), world.site(place).seen
        self.grid: MapGrid = grid_of(state.View(state.GM, content, world, Free(), ()), place)

    @cached_property
    def reached(self) -> set[Cell]:
        """Return the cells that can be walked to from the entrance."""
        return {*self.grid.outwards(self.here.entrance, lambda _cell: False)}

    def on(self, cell: Cell) -> tuple[bool, str, bool]:
        return cell in self.grid, self.grid[cell], cell in self.grid.solid


def is_spoilt(old: Ground | None, new: Ground, cell: Cell) -> bool:
    """Says whether the new map makes a cell unfit. A flyer stays over a pit that was there."""
    return not new.grid.standable(cell) and (old is None or old.on(cell) != new.on(cell))


def is_cut_off(old: Ground | None, new: Ground, was: Cell, now: Cell) -> bool:
    """Says whether a way to the entrance has been lost."""
    return now not in new.reached and (old is None or was in old.reached)


def free_cell(old: Ground | None, new: Ground, cell: Cell, taken: Collection[Cell]) -> Cell:
    """Finds a near cell: if it can, one that is not cut off, and one that the party has seen."""
    grid, (x, y) = new.grid, new.here.entrance if cell == NOWHERE else cell
    near = grid.free_cells_near((min(x, grid.width - 1), min(y, grid.height - 1)), taken)
    cells = [one for one in islice(near, _CELLS_TRIED) if grid.standable(one) and one not in taken]
    if not cells:
        raise RefusedError(
            _("The new map has no room for all who are there: {place}.", place=new.here.name)
        )
    was_seen = cell in grid and fog.has(new.seen, cell)
    return min(
        cells,
        key=lambda one: (is_cut_off(old, new, cell, one), was_seen and not fog.has(new.seen, one)),
    )
