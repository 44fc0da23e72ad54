"""These functions put creatures into locations, and change a location's cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.map.fog import narrate, update_fog, witnesses
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Play, World, key_of
from dungeons_tui.games.dmd.story import notebook
from dungeons_tui.games.dmd.text.events import Narration


def party_with_followers(world: World) -> list[Creature]:
    """Lists the living heroes, and the NPCs who follow them."""
    followers = (one for one in world.creatures if one.follows and one.hp)
    return [*world.party, *followers]


def put(play: Play, who: int, place: str, near: Cell) -> None:
    gather(play, [play.world[who]], place, near)


def gather(play: Play, group: Sequence[Creature], place: str, near: Cell) -> None:
    """Puts a group on the free cells nearest to `near`, or else to the entrance."""
    cells: Iterator[Cell] = repeat(NOWHERE)
    if has_grid(play, place):
        near = play.content.location(place).entrance if near == NOWHERE else near
        ids = {one.id for one in group}
        taken = {one.at for one in play.world.inside(place) if one.hp and one.id not in ids}
        cells = grid_of(play, place).free_cells_near(near, taken)
    moved = (evolve(play.world[one.id], place=place, at=next(cells), fled=False) for one in group)
    play.world = play.world.put(*moved)


def arrive(play: Play, travellers: Sequence[Creature], place: str, near: Cell = NOWHERE) -> None:
    """Brings travellers to a cell, by the exit that leads back, or else to the entrance."""
    here, site = play.content.location(place), play.world.site(place)
    came_from = travellers[0].place if travellers else ""
    door = next((way.at for way in here.exit if way.to == came_from), here.entrance)
    gather(play, travellers, place, door if near == NOWHERE else near)
    world = play.world.with_site(place, evolve(site, visits=site.visits + 1))
    behind = world.came_from if came_from == place else came_from
    play.world = evolve(world, stage=place, came_from=behind, resting=False)
    play.emit(Narration(here.name, heading=True, audience=witnesses(play.world, place)))
    if not site.visits:
        narrate(play, here.about, place)
    notebook.visit(play, place)
    update_fog(play)


def change_cells(play: Play, place: str, cell: Cell, sign: str) -> None:
    if has_grid(play, place) and cell in grid_of(play, place):
        site = play.world.site(place)
        changed = evolve(site, cells={**site.cells, key_of(cell): sign})
        play.world = play.world.with_site(place, changed)
