"""This resizes a map at its top and left edges, which gives every cell new coordinates."""

from __future__ import annotations

from typing import Any

from attrs import asdict, evolve

from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.outline import Outline
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Location, Scene
from dungeons_tui.games.dmd.model.enums import Cell


def moved(cell: Cell, by: Cell) -> Cell:
    return cell if cell == NOWHERE else (cell[0] + by[0], cell[1] + by[1])


def all_moved(things: tuple[Any, ...], by: Cell) -> tuple[Any, ...]:
    return tuple(evolve(one, at=moved(one.at, by)) for one in things)


def shifted(here: Location, by: Cell, filler: str) -> Location:
    """Adds so many columns and rows at the left and on top, or cuts them off if negative."""
    width = edits.size_of(here)[0] + by[0]
    rows = [*[""] * by[1], *here.rows[max(0, -by[1]) :]]
    parts = asdict(here, recurse=False)
    return evolve(
        here,
        map=edits.as_map(row[max(0, -by[0]) :].rjust(width, filler) for row in rows),
        entrance=moved(here.entrance, by),
        **{name: all_moved(parts[name], by) for name in edits.FIELDS.values()},  # type: ignore[arg-type]
    )


def resize(adventure: Adventure, here: Location, width: int, height: int) -> Adventure:
    """Moves the top and left edges. New cells are like most of the top row.

    The areas and doors that the location's scenes name stay on their terrain.
    """
    edits.check_size(width, height)
    old_width, old_height = edits.size_of(here)
    by = width - old_width, height - old_height
    told_here = {branch.scene.id for branch in Outline(adventure).trees.get(here.id, ())}
    own = {
        one.id
        for one in adventure.scene
        if one.location == here.id or (not one.location and one.id in told_here)
    }
    named = (cell for one in adventure.scene if one.id in own for cell in (*one.area, *one.open))
    for cell in (here.entrance, *(one.at for one in edits.things(here)), *named):
        if cell != NOWHERE and min(moved(cell, by)) < 0:
            raise edits.cutting_off(cell)

    def follow(scene: Scene) -> Scene:
        area, doors = (tuple(moved(c, by) for c in cells) for cells in (scene.area, scene.open))
        return evolve(scene, area=area, open=doors) if scene.id in own else scene

    here = shifted(here, by, max(tiles.TILES, key=here.rows[0].count))
    return evolve(edits.with_location(adventure, here), scene=tuple(map(follow, adventure.scene)))
