"""Says what each seat may know of the dungeon."""

from __future__ import annotations

from functools import lru_cache

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.memo import per_record
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Room, Spot, World

GM_SIGHT = 4  # rooms, around each group


@per_record
def for_players(world: World) -> World:
    return evolve(world, unseen={}, seed="")


@per_record
def for_the_gm(world: World, content: Content) -> World:
    """Make the GM's view: `unseen` gains the unmapped rooms nearby, and loses those entered."""
    near = {spot for group in world.groups for spot in around(group.at or ENTRANCE)}
    unseen = {
        spot: _room(content, world.seed, world.dungeon, world.depth, world.party, spot)
        for spot in sorted(near - world.rooms.keys() if world.seed else ())
        if grid.distance(spot) <= content.numbers.radius
    }
    for spot, room in world.unseen.items():
        if spot not in world.rooms or not world.rooms[spot].visited:
            unseen[spot] = room
    return evolve(world, unseen=unseen, seed="")


def around(spot: Spot) -> list[Spot]:
    (x, y), reach = grid.coordinates(spot), range(-GM_SIGHT, GM_SIGHT + 1)
    steps = ((east, north) for east in reach for north in reach)
    return [grid.spot_at(x + e, y + n) for e, n in steps if abs(e) + abs(n) <= GM_SIGHT]


@lru_cache(maxsize=256)
def _room(content: Content, seed: str, dungeon: int, depth: int, party: int, spot: Spot) -> Room:
    return DungeonGenerator(content, Dice(seed), dungeon, depth, party).room(spot)


def reveals(before: World, after: World) -> bool:
    """Tell whether a room was seen or entered for the first time, or a monster turned up in one."""
    if after.rooms is before.rooms:
        return False
    return any(
        (old := before.rooms.get(spot)) is None
        or room.visited > old.visited
        or room.monster not in ("", old.monster)
        for spot, room in after.rooms.items()
        if spot != ENTRANCE
    )
