"""The map of the rooms that are known. It scrolls only when the group nears its edge."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Room, Spot, World
from dungeons_tui.ui.toolkit.lines import Line, Span

TONES = {"gold": "title", "red": "grave", "green": "good", "blue": "magic", "white": "strong"}
UNEXPLORED: Span = ("?", "quiet")
PING: Span = ("×", "ping")
LAIR: Span = ("★", "title")

_BOXES_FROM = (60, 24)  # a pane of this size has room to draw walls
_WAYS_BACK = {way: grid.SIDE[grid.opposite(way)] for way in grid.WAYS}

Part = tuple[int, int, str, str]  # right, below, text, tone
_Look = tuple[str, str, Span | None]  # a spot's doors, the tone of its walls, and its sign
_Band = tuple[_Look, ...]  # a row of spots, from west to east


def sign(spot: str, room: Room) -> Span:
    """What was left in a room, the most pressing first."""
    for there, mark in (
        (room.monster, ("M", "bad")),
        (room.trap, ("^", "bad")),
        (room.obstacle, ("≈", "magic")),
        (room.relic, LAIR),
        (room.event, ("&", "magic")),
        (room.chest, ("$", "gold")),
        (room.items, ("!", "good")),
        (spot == ENTRANCE, ("⌂", "strong")),
    ):
        if there:
            return mark
    return (" ", "plain")


class RoomMap:
    def __init__(self) -> None:
        self._centre = (0, 0)

    def _follow(self, x: int, y: int, reach_x: int, reach_y: int) -> None:
        if abs(x - self._centre[0]) >= reach_x or abs(y - self._centre[1]) >= reach_y:
            self._centre = (x, y)

    def draw(
        self, content: Content, world: World, width: int, height: int, ping: Spot = ""
    ) -> list[Line]:
        boxes = width >= _BOXES_FROM[0] and height >= _BOXES_FROM[1]
        across, down = (7, 3) if boxes else (4, 2)
        reach_x, reach_y = (width // 2 - 2) // across, (height - 1) // 2 // down
        self._follow(*grid.coordinates(world.group.at), max(1, reach_x), max(1, reach_y))
        (x, y), marks = self._centre, _marks(world)
        if ping:
            marks[ping] = (marks.get(ping, PING)[0], PING[1])
        columns = range(x - reach_x - 1, x + reach_x + 2)
        left = width // 2 + (columns[0] - x) * across
        crossing: list[list[tuple[int, _Band]]] = [[] for _ in range(height)]
        for north in range(y - reach_y - 1, y + reach_y + 2):
            band = tuple([_look(content, world, marks, spot) for spot in _spots(columns, north)])
            for below in (-1, 0, 1):
                if 0 <= (row := height // 2 - (north - y) * down + below) < height:
                    crossing[row].append((below, band))
        return [_line(tuple(bands), boxes, left, across, width) for bands in crossing]


@lru_cache(maxsize=64)
def _spots(columns: range, y: int) -> list[Spot]:
    return [grid.spot_at(x, y) for x in columns]


def _marks(world: World) -> dict[Spot, Span]:
    """What is shown in place of a spot's own sign."""
    marks = {} if world.lair in world.rooms else {world.lair: LAIR}
    for group in reversed(world.groups):
        hero = next((world[who] for who in group.members if world[who].up), None)
        marks[group.at] = (hero.glyph, TONES[hero.colour]) if hero else ("†", "grave")
    return marks


def _look(content: Content, world: World, marks: dict[Spot, Span], spot: Spot) -> _Look:
    if room := world.unseen.get(spot) or world.rooms.get(spot):  # only the GM has any unseen
        known = content.regions[room.region].colour if room.region else "quiet"
        wall = "gold" if spot == world.group.at else known if room.visited else "frame"
        return room.doors, wall, marks.get(spot) or sign(spot, room)
    for way, back in _WAYS_BACK.items():
        beside = world.rooms.get(grid.neighbour(spot, way))
        if beside and beside.doors[back] != grid.WALL:
            return "", "", marks.get(spot, UNEXPLORED)
    return "", "", marks.get(spot)


@lru_cache(maxsize=128)
def _line(
    bands: tuple[tuple[int, _Band], ...], boxes: bool, left: int, across: int, width: int
) -> Line:
    """A line that runs so far below the middle of each band. A step changes only a few."""
    cells: list[Span] = [(" ", "plain")] * width
    for below, band in bands:
        for at, look in enumerate(band):
            for right, cell in _cells(look, below, boxes):
                if 0 <= (column := left + at * across + right) < width:
                    cells[column] = cell
    runs = groupby(cells, key=itemgetter(1))
    return [("".join([char for char, _ in run]), tone) for tone, run in runs]


@lru_cache(maxsize=1024)
def _cells(look: _Look, below: int, boxes: bool) -> list[tuple[int, Span]]:
    doors, wall, mark = look
    parts = (_box if boxes else _brackets)(doors, wall) if doors else []
    parts += [(0, 0, *mark)] if mark else []
    return [
        (right, (char, tone))
        for start, row, text, tone in parts
        if row == below
        for right, char in enumerate(text, start)
    ]


def _brackets(doors: str, wall: str) -> list[Part]:
    parts: list[Part] = [(-1, 0, "[ ]", wall)]
    for (right, below, passage), door in zip(
        ((0, -1, "│"), (2, 0, "─"), (0, 1, "│"), (-2, 0, "─")), doors, strict=True
    ):
        if door != grid.WALL:
            parts.append(
                (right, below, *(("#", "bad") if door == grid.LOCKED else (passage, "frame")))
            )
    return parts


def _box(doors: str, wall: str) -> list[Part]:
    parts: list[Part] = [(-2, -1, "┌───┐", wall), (-2, 0, "│   │", wall), (-2, 1, "└───┘", wall)]
    for (right, below, passage), door in zip(
        ((0, -1, "┴"), (2, 0, "├─"), (0, 1, "┬"), (-3, 0, "─┤")), doors, strict=True
    ):
        if door != grid.WALL:
            parts.append((right, below, passage, wall))
        if door == grid.LOCKED:
            parts.append((max(right, -2), below, "#", "bad"))
    return parts
