"""Says what can be told of a room from its door: by its signs, or by a find that senses it."""

from __future__ import annotations

from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.generator import generator_of, reveal
from dungeons_tui.games.delve.model.content import Content, Power, Sign
from dungeons_tui.games.delve.model.world import Doorway, Play, PlayOrView, Room, Spot, World
from dungeons_tui.games.delve.rules.stats import group_power
from dungeons_tui.games.delve.text.notes import Note


def traces(content: Content, room: Room) -> set[str]:
    """List what a room gives away of itself, in the words of a sign's `behind`."""
    if monster := content.monsters.get(room.monster):
        if monster.boss:
            return {"keeper"}
        return set() if monster.ambush else {monster.nature, monster.element}
    if room.trap:
        return {"trap", content.places[room.trap].element}
    held = {"obstacle": room.obstacle, "event": room.event, "chest": room.chest, "boon": room.boon}
    return {word for word, there in held.items() if there} or {"empty"}


def _unentered(play: Play, spot: Spot) -> dict[str, Room]:
    """Return the rooms behind a room's doors that nobody has been in, by way."""
    world, beyond = play.world, {}
    for way in grid.doors_of(world.rooms[spot]):
        there = grid.neighbour(spot, way)
        known = world.rooms.get(there)
        if not (known and known.visited):
            beyond[way] = world.unseen.get(there) or known or generator_of(play).room(there)
    return beyond


def read_signs(play: Play, spot: Spot) -> None:
    """Note on a room what each of its doors shows. The first dungeons had no signs."""
    if not play.world.depth:
        return
    generator = generator_of(play)
    doorways = tuple(
        Doorway(
            way, room.region, generator.sign(grid.neighbour(spot, way), traces(play.content, room))
        )
        for way, room in _unentered(play, spot).items()
    )
    play.world = play.world.in_room_at(spot, doorways=doorways)


def doorway(now: PlayOrView, way: str) -> Doorway | None:
    """Return what a door of the group's room shows, while the room behind it is unknown."""
    world = now.world
    if grid.neighbour(world.group.at, way) in world.rooms:
        return None
    return next((one for one in world.room.doorways if one.way == way), None)


def sign_of(content: Content, world: World, spot: Spot) -> Sign | None:
    """Return the sign of an unknown room, if it has been seen from any room next to it."""
    for way in grid.WAYS if spot not in world.rooms else ():
        near = world.rooms.get(grid.neighbour(spot, way))
        for door in near.doorways if near else ():
            if door.sign and door.way == grid.opposite(way):
                return content.signs[door.sign]
    return None


def _sensed(room: Room) -> dict[Power, object]:
    return {
        "senses-monsters": room.monster,
        "senses-hazards": room.trap or room.obstacle,
        "senses-treasure": room.chest or room.event or room.boon,
    }


def sense_neighbours(play: Play) -> None:
    """Put on the map the next rooms that the group's finds can sense."""
    finds = {key: ware for key in _sensed(play.world.room) if (ware := group_power(play, key))}
    here = play.world.group.at
    for way, room in _unentered(play, here).items() if finds else ():
        spot = grid.neighbour(here, way)
        sensing = [ware for key, ware in finds.items() if _sensed(room)[key]]
        if sensing and spot not in play.world.rooms:
            reveal(play, spot)
            play.emit(Note("sensed", other=grid.format_spot(spot), things=(sensing[0].id,)))
