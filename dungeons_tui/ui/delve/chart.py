"""The map of the rooms that are known. It scrolls only when the group nears its edge."""

from __future__ import annotations

from itertools import groupby

from dungeons_tui.games.delve import grid
from dungeons_tui.games.delve.model import ENTRANCE, Room, World
from dungeons_tui.ui.ink import Line, Span

TONES = {"gold": "title", "red": "grave", "green": "good", "blue": "magic", "white": "strong"}
UNEXPLORED: Span = ("?", "quiet")
LAIR: Span = ("★", "title")

_BOXES_FROM = (60, 24)  # a pane of this size has room to draw walls


def sign(spot: str, room: Room) -> Span:
    """What was left in a room, the most pressing first."""
    for there, mark in (
        (room.monster, ("M", "bad")),
        (room.trap, ("^", "bad")),
        (room.obstacle, ("≈", "magic")),
        (room.relic, LAIR),
        (room.chest, ("$", "gold")),
        (room.items, ("!", "good")),
        (spot == ENTRANCE, ("▲", "strong")),
    ):
        if there:
            return mark
    return (" ", "plain")


class Chart:
    def __init__(self) -> None:
        self._centre = (0, 0)

    def _follow(self, x: int, y: int, reach_x: int, reach_y: int) -> None:
        if abs(x - self._centre[0]) >= reach_x or abs(y - self._centre[1]) >= reach_y:
            self._centre = (x, y)

    def draw(self, world: World, width: int, height: int) -> list[Line]:
        boxes = width >= _BOXES_FROM[0] and height >= _BOXES_FROM[1]
        across, down = (7, 3) if boxes else (4, 2)
        reach_x, reach_y = (width // 2 - 2) // across, (height - 1) // 2 // down
        self._follow(*grid.coordinates(world.group.at), max(1, reach_x), max(1, reach_y))
        cells: list[list[Span]] = [[(" ", "plain")] * width for _ in range(height)]

        def put(spot: str, right: int, below: int, text: str, tone: str) -> None:
            x, y = grid.coordinates(spot)
            row = height // 2 - (y - self._centre[1]) * down + below
            left = width // 2 + (x - self._centre[0]) * across + right
            for column, char in enumerate(text, left) if 0 <= row < height else ():
                if 0 <= column < width:
                    cells[row][column] = (char, tone)

        seen = (
            grid.spot_at(self._centre[0] + x, self._centre[1] + y)
            for x in range(-reach_x - 2, reach_x + 3)
            for y in range(-reach_y - 2, reach_y + 3)
        )
        for spot in (spot for spot in seen if spot in world.rooms):
            room = world.rooms[spot]
            wall = "gold" if spot == world.group.at else "quiet" if room.visited else "frame"
            for part in _box(room, wall) if boxes else _brackets(room, wall):
                put(spot, *part)
            put(spot, 0, 0, *sign(spot, room))
            for way, door in zip(grid.WAYS, room.doors, strict=True):
                if door != grid.WALL and (there := grid.beyond(spot, way)) not in world.rooms:
                    put(there, 0, 0, *UNEXPLORED)
        if world.lair not in world.rooms:
            put(world.lair, 0, 0, *LAIR)
        for group in reversed(world.groups):
            if group.at:
                hero = next((world[who] for who in group.members if world[who].up), None)
                put(group.at, 0, 0, *((hero.glyph, TONES[hero.colour]) if hero else ("†", "grave")))
        runs = (groupby(row, key=lambda cell: cell[1]) for row in cells)
        return [[("".join([char for char, _ in run]), tone) for tone, run in row] for row in runs]


Part = tuple[int, int, str, str]  # right, below, text, tone


def _brackets(room: Room, wall: str) -> list[Part]:
    parts: list[Part] = [(-1, 0, "[ ]", wall)]
    for (right, below, passage), door in zip(
        ((0, -1, "│"), (2, 0, "─"), (0, 1, "│"), (-2, 0, "─")), room.doors, strict=True
    ):
        if door != grid.WALL:
            parts.append(
                (right, below, *(("#", "bad") if door == grid.LOCKED else (passage, "frame")))
            )
    return parts


def _box(room: Room, wall: str) -> list[Part]:
    parts: list[Part] = [(-2, -1, "┌───┐", wall), (-2, 0, "│   │", wall), (-2, 1, "└───┘", wall)]
    for (right, below, passage), door in zip(
        ((0, -1, "┴"), (2, 0, "├─"), (0, 1, "┬"), (-3, 0, "─┤")), room.doors, strict=True
    ):
        if door != grid.WALL:
            parts.append((right, below, passage, wall))
        if door == grid.LOCKED:
            parts.append((max(right, -2), below, "#", "bad"))
    return parts
