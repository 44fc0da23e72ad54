"""Says what each spot of the map shows, whatever the scale and the terminal."""

from __future__ import annotations

from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from dungeons_tui.content.files import read_data
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.text import Text
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Room, Spot, View
from dungeons_tui.ui.toolkit.lines import Span

Tint: TypeAlias = Literal["", "here", "path", "ping", "cursor"]

ART = "delve/map.toml"
TONES = {"gold": "title", "red": "grave", "green": "good", "blue": "magic", "white": "strong"}
UNEXPLORED: Span = ("?", "quiet")
RELIC: Span = ("✦", "title")


class Thing(NamedTuple):
    sign: Span
    picture: str  # in the map's own pictures, or else a figure


class Look(NamedTuple):
    doors: str = grid.WALL * 4
    place: str = ""  # none if nobody knows what the room is
    colour: str = "quiet"  # the region's
    floor: str = " "  # the region's sign
    visited: bool = False
    things: tuple[Thing, ...] = ()  # who and what is there, the most pressing first
    words: str = ""  # the room's name, or the sign at its door
    tint: Tint = ""


NOTHING = Look()


@cache
def art_sheet() -> dict[str, Any]:
    return read_data(ART)


def furniture_of(look: Look) -> tuple[str, str]:
    """Return the picture and the sign of what stands in a room. A pack's has its region's floor."""
    kind = art_sheet()["places"].get(look.place, "")
    return kind, art_sheet()["signs"].get(kind, look.floor)


def things_in(content: Content, spot: Spot, room: Room) -> tuple[Thing, ...]:
    """List what was left in a room, the most pressing first."""
    monster = content.monsters[room.monster].picture if room.monster else ""
    return tuple(
        Thing(sign, picture)
        for there, sign, picture in (
            (room.monster, ("M", "bad"), monster),
            (room.trap, ("^", "bad"), "trap"),
            (room.obstacle, ("≈", "magic"), "obstacle"),
            (room.relic, RELIC, "relic"),
            (room.event, ("&", "magic"), "event"),
            (room.chest, ("$", "bad" if room.chest == "locked" else "gold"), f"{room.chest}-chest"),
            (room.boon, ("♥", "good"), ""),
            (room.items, ("!", "good"), "items"),
            (spot == ENTRANCE, ("⌂", "strong"), ""),
        )
        if there
    )


def _doorways(view: View, spot: Spot) -> tuple[str, str, str]:
    """Return what the known rooms around tell of an unknown one: its doors, region and sign."""
    doors, region, sign = "", "", ""
    for way in grid.WAYS:
        back, beside = grid.opposite(way), view.world.rooms.get(grid.neighbour(spot, way))
        doors += beside.doors[grid.SIDE[back]] if beside else grid.WALL
        for doorway in beside.doorways if beside else ():
            if doorway.way == back:
                region, sign = doorway.region, doorway.sign or sign
    return doors, region, sign


def _groups_at(view: View, spot: Spot) -> tuple[Thing, ...]:
    world, there = view.world, []
    for group in world.groups:
        if group.at == spot:
            hero = next((world[who] for who in group.members if world[who].up), None)
            sign = (hero.glyph, TONES[hero.colour]) if hero else ("†", "grave")
            there.append(Thing(sign, hero.calling if hero else "grave"))
    return tuple(there)


def look_of(say: Translator, view: View, spot: Spot) -> Look:
    content, world = view.content, view.world
    if room := world.unseen.get(spot) or world.rooms.get(spot):  # only the GM has any unseen
        things = _groups_at(view, spot) + things_in(content, spot, room)
        look = Look(room.doors, room.place, visited=room.visited, things=things)
        region = room.region
        words: Text = content.names[room.place]
    else:
        doors, region, sign = _doorways(view, spot)
        if doors == NOTHING.doors and spot != world.lair:
            return NOTHING
        rumoured = Thing(RELIC, "relic") if spot == world.lair else Thing(UNEXPLORED, "")
        look, words = Look(doors, things=(rumoured,)), content.signs[sign].name if sign else ""
    if known := content.regions.get(region):
        look = look._replace(colour=known.colour, floor=known.glyph)
    return look._replace(words=say(words), tint="here" if spot == world.group.at else "")
