"""When a map has grown on top or at the left, this moves what was on it along with its terrain."""

from __future__ import annotations

from itertools import product

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.authoring.edits import sign_at, size_of
from dungeons_tui.games.dmd.authoring.top_left_edges import all_moved, moved, shifted
from dungeons_tui.games.dmd.map.tiles import WALL
from dungeons_tui.games.dmd.map.traps import trap_key
from dungeons_tui.games.dmd.model.adventure import Adventure, Location
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Site, World, cell_of, key_of

_MOST_LANDMARKS = 100  # so that the largest maps are compared at once


def offset_of(old: Location, new: Location) -> Cell:
    """Finds where the old map lies in the new one, by the cells at which its terrain changes."""
    if not (old.rows and new.rows):
        return (0, 0)
    (width, height), (new_width, new_height) = size_of(old), size_of(new)
    edges = [
        (x, y, sign)
        for y, row in enumerate(old.rows)
        for x, sign in enumerate(row)
        if {sign_at(old, (x + dx, y + dy)) for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))}
        - {sign, ""}
    ]
    landmarks = edges[:: len(edges) // _MOST_LANDMARKS + 1]

    def likeness(by: Cell) -> int:
        return sum(sign_at(new, (x + by[0], y + by[1])) == sign for x, y, sign in landmarks)

    return max(product(_towards(new_width - width), _towards(new_height - height)), key=likeness)


def _towards(change: int) -> range:
    """Counts from 0, so that of two offsets that fit equally well the smaller is taken."""
    return range(change + 1) if change >= 0 else range(0, change - 1, -1)


def _shifted_site(site: Site, by: Cell) -> Site:
    def mask(rows: tuple[str, ...]) -> tuple[str, ...]:
        return rows and (*["0"] * by[1], *(f"{int(row, 16) << by[0]:x}" for row in rows))

    def key(cell: str) -> str:
        return key_of(moved(cell_of(cell), by))

    return evolve(
        site,
        seen=mask(site.seen),
        lit=mask(site.lit),
        dark=mask(site.dark),
        cells={key(cell): sign for cell, sign in site.cells.items()},
        recalled={key(cell): sign for cell, sign in site.recalled.items()},
        piles=all_moved(site.piles, by),
        grown=moved(site.grown, by),
        tried=tuple(f"{hero} {key(cell)}" for hero, cell in map(str.split, site.tried)),
    )


def _shifted_world(world: World, here: Location, by: Cell) -> World:
    traps = {
        trap_key(here.id, one.at, state): trap_key(here.id, moved(one.at, by), state)
        for one in here.trap
        for state in ("found", "spent")
    }
    there = (one for one in world.creatures if one.place == here.id)
    world = world.put(*(evolve(one, at=moved(one.at, by)) for one in there))
    world = world.with_site(here.id, _shifted_site(world.site(here.id), by))
    return evolve(world, played=tuple(traps.get(key, key) for key in world.played))


def aligned(world: World, old: Adventure, new: Adventure) -> tuple[World, Adventure]:
    """Returns the world and the old version, with their cells counted as in the new one."""
    locations = []
    for here in old.location:
        grown = new.locations.get(here.id, here)
        by = offset_of(here, grown) if size_of(grown) != size_of(here) else (0, 0)
        if min(by) < 0 and world.site(here.id).seen:
            raise RefusedError(
                _(
                    "“{place}” is cut on top or at the left, which would misplace what the party "
                    "has seen there. Cut it at the right or the bottom, or paint wall there.",
                    place=here.name,
                )
            )
        by = max(0, by[0]), max(0, by[1])
        if any(by):
            world = _shifted_world(world, here, by)
        # The added cells are walls, since nothing could be there.
        locations.append(shifted(here, by, WALL) if any(by) else here)
    return world, evolve(old, location=tuple(locations))
