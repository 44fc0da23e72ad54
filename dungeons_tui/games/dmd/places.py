"""Putting creatures into locations, and changing a location's cells."""

from __future__ import annotations

from collections.abc import Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.adventure import NOWHERE
from dungeons_tui.games.dmd.compendium import NO_WORDS
from dungeons_tui.games.dmd.events import Narration
from dungeons_tui.games.dmd.fog import look, witnesses
from dungeons_tui.games.dmd.ground import ground_of, has_grid, occupied
from dungeons_tui.games.dmd.model import Creature, Play, World, key_of
from dungeons_tui.games.dmd.terms import Cell


def company(world: World) -> list[Creature]:
    """The living heroes, and those who follow them."""
    followers = (one for one in world.creatures if one.follows and one.hp)
    return [*world.party, *followers]


def put(play: Play, who: int, place: str, near: Cell) -> None:
    at = NOWHERE
    if has_grid(play, place):
        near = play.content.location(place).entrance if near == NOWHERE else near
        at = ground_of(play, place).room_near(near, occupied(play, place, who))
    play.world = play.world.put(evolve(play.world[who], place=place, at=at))


def arrive(play: Play, travellers: Sequence[Creature], place: str) -> None:
    """They come in by the exit that leads back to where they were, or else at the entrance."""
    here, site = play.content.location(place), play.world.site(place)
    came_from = travellers[0].place if travellers else ""
    door = next((way.at for way in here.exit if way.to == came_from), here.entrance)
    for one in travellers:
        put(play, one.id, place, door)
    world = play.world.with_site(place, evolve(site, visits=site.visits + 1))
    behind = world.came_from if came_from == place else came_from
    play.world = evolve(world, stage=place, came_from=behind, resting=False)
    audience = witnesses(play.world, place)
    play.emit(Narration(here.name, heading=True, audience=audience))
    if not site.visits and here.about != NO_WORDS:
        play.emit(Narration(here.about, audience=audience))
    look(play)


def redraw(play: Play, place: str, cell: Cell, sign: str) -> None:
    if has_grid(play, place) and cell in ground_of(play, place):
        site = play.world.site(place)
        play.world = play.world.with_site(
            place, evolve(site, cells={**site.cells, key_of(cell): sign})
        )
