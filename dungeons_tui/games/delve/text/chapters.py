"""Says where Delve's chapters and battles begin, and draws the known rooms as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal

from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Room, Spot, View
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.notes import Note

MAPS_BATTLES = False

_OPENINGS: dict[str, Literal["chapter", "battle"]] = {
    "descended": "chapter",
    "rumour": "chapter",
    "met": "battle",
}
_KEY = _(
    "North is up. @ the party, E entrance, ? unexplored, # locked door, M monster, ^ trap, "
    "~ obstacle, & event, $ chest, ! items, * the relic."
)


def opens(event: Mapping[str, Any]) -> Literal["", "chapter", "battle"]:
    return _OPENINGS.get(event.get("what", ""), "")


def title(event: Event, number: int, content: Content) -> Text:
    match event:
        case Note(what="descended"):
            return _("Descent {number}", number=number)
        case Note(what="met", things=foes):
            return _("Encounter {number}: {foe}", number=number, foe=describe.names(content, foes))
    return ""


def _sign(spot: Spot, room: Room) -> str:
    waiting = (room.monster, room.trap, room.obstacle, room.event)
    things = (*waiting, room.relic, room.chest, room.items, spot == ENTRANCE)
    signs = zip(things, "M^~&*$!E", strict=True)
    return next((sign for there, sign in signs if there), " ")


def text_map(view: View, say: Callable[[Text], str]) -> tuple[list[str], Text]:
    world = view.world
    if not world.explored:
        return [], ""
    cells: dict[tuple[int, int], str] = {}

    def write(spot: Spot, text: str, right: int = 0, below: int = 0) -> None:
        x, y = grid.coordinates(spot)
        cells.update({(4 * x + n, below - 2 * y): sign for n, sign in enumerate(text, right)})

    for spot, room in world.rooms.items():
        write(spot, f"[{_sign(spot, room)}]", -1)
        sides = ((0, -1, "|"), (2, 0, "-"), (0, 1, "|"), (-2, 0, "-"))
        for way, door, (right, below, passage) in zip(grid.WAYS, room.doors, sides, strict=True):
            if door != grid.WALL:
                write(spot, "#" if door == grid.LOCKED else passage, right, below)
                if grid.neighbour(spot, way) not in world.rooms:
                    write(grid.neighbour(spot, way), "?")
    if world.lair not in world.rooms:
        write(world.lair, "*")
    for group in (group for group in world.groups if group.at):
        write(group.at, "@")
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return ["".join(cells.get((x, y), " ") for x in across) for y in down], _KEY
