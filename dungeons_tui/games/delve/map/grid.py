"""Defines places on the grid, and finds ways through the rooms that are known."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from math import inf

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.model.world import Room, Spot, World

# In the order of a room's doors. North is plus y, and east plus x.
WAYS = {
    "north": Localized("north", "север"),
    "east": Localized("east", "восток"),
    "south": Localized("south", "юг"),
    "west": Localized("west", "запад"),
}
SIDE = {way: side for side, way in enumerate(WAYS)}
OPEN, LOCKED, WALL = ".L#"

_STEPS = dict(zip(WAYS, ((0, 1), (1, 0), (0, -1), (-1, 0)), strict=True))


@cache
def coordinates(spot: Spot) -> tuple[int, int]:
    x, y = spot.split(",")
    return int(x), int(y)


def spot_at(x: int, y: int) -> Spot:
    return f"{x},{y}"


def format_spot(spot: Spot) -> str:
    return "({} : {})".format(*coordinates(spot)).replace("-", "−")


@cache
def distance(spot: Spot) -> int:
    return sum(map(abs, coordinates(spot)))


def apart(one: Spot, other: Spot) -> int:
    """Return how many rooms lie from one place to another, whatever the walls."""
    (x, y), (east, north) = coordinates(one), coordinates(other)
    return abs(east - x) + abs(north - y)


def doors_of(room: Room) -> list[str]:
    """List the ways in which a room has a door, locked or not."""
    return [way for way in WAYS if room.doors[SIDE[way]] != WALL]


@cache
def neighbour(spot: Spot, way: str, rooms: int = 1) -> Spot:
    (x, y), (east, north) = coordinates(spot), _STEPS[way]
    return spot_at(x + east * rooms, y + north * rooms)


def opposite(way: str) -> str:
    return list(WAYS)[(SIDE[way] + 2) % 4]


def with_door(doors: str, way: str, door: str) -> str:
    return doors[: SIDE[way]] + door + doors[SIDE[way] + 1 :]


def doors_at(world: World, spot: Spot) -> str:
    """Return a room's doors as the group finds them: a comrade beyond a lock can open it."""
    doors = world.rooms[spot].doors
    for other in world.waiting if LOCKED in doors else ():
        if other.group.at and world.anyone_up(other.group):
            for way, there in _exits(other.group.at, world.rooms[other.group.at].doors):
                if there == spot and doors[SIDE[opposite(way)]] == LOCKED:
                    doors = with_door(doors, opposite(way), OPEN)
    return doors


def exits(world: World, spot: Spot) -> tuple[tuple[str, Spot], ...]:
    return _exits(spot, doors_at(world, spot))


@cache
def _exits(spot: Spot, doors: str) -> tuple[tuple[str, Spot], ...]:
    return tuple((way, neighbour(spot, way)) for way in WAYS if doors[SIDE[way]] == OPEN)


def spots_along(world: World, ways: Sequence[str] | None) -> list[Spot]:
    """List the rooms that these ways lead through, without the one that the group is in."""
    return list(accumulate(ways or (), neighbour, initial=world.group.at))[1:]


def route(
    world: World, is_goal: Callable[[Spot], bool], toll: Callable[[Spot], int] = lambda spot: 0
) -> list[str] | None:
    """Return the ways to the goal with the least steps plus toll, through safe rooms only.

    The goal itself may be anything.
    """
    start = world.group.at
    came: dict[Spot, tuple[Spot, str]] = {start: (start, "")}
    queue = deque([(start, 0)])
    best, least = None, inf
    while queue and queue[0][1] < least:
        spot, steps = queue.popleft()
        if is_goal(spot):
            if steps + toll(spot) < least:
                best, least = spot, steps + toll(spot)
        elif spot == start or (spot in world.rooms and world.rooms[spot].safe):
            for way, there in exits(world, spot):
                if there not in came:
                    came[there] = (spot, way)
                    queue.append((there, steps + 1))
    if best is None:
        return None
    ways: list[str] = []
    while best != start:
        best, way = came[best]
        ways.append(way)
    return ways[::-1]
