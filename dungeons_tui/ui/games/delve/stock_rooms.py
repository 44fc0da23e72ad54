"""The GM's lists for stocking a room: first which room, then what goes in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.gm.stock_rooms import Stock, contents, stock_of
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Spot, View
from dungeons_tui.games.delve.text.describe import furnished
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.ui.toolkit.dialogs import Finder
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.ui.games.delve.screen import DelveTable


def held_at(view: View, spot: Spot) -> Text:
    world = view.world
    return furnished(view.content, contents(world.unseen.get(spot) or world.rooms[spot]))


async def choose_room(table: DelveTable) -> None:
    view, say = table.view, table.app.say
    world, rows = view.world, []
    here = world.group.at or ENTRANCE
    ways = {grid.beyond(here, way): name for way, name in grid.WAYS.items()}
    x, y = grid.coordinates(here)

    def steps(spot: Spot) -> int:
        east, north = grid.coordinates(spot)
        return abs(east - x) + abs(north - y)

    for spot in sorted({**world.rooms, **world.unseen}, key=steps):
        secret = spot in world.unseen
        about = (
            _("Players learn what it holds when they see it.")
            if secret
            else _("The party has been here: players are told at once.")
        )
        where = _("right here") if spot == world.group.at else ways.get(spot, "")
        label = join((grid.shown(spot), held_at(view, spot)), " ")
        deed = partial(_choose_thing, table, spot)
        rows.append(Row(spot, label, deed, [(say(where), "quiet")], about))
    await table.open(Finder(Stock.title, rows))


async def _choose_thing(table: DelveTable, spot: Spot) -> None:
    content, rows = table.view.content, []
    for thing, name in stock_of(content).items():
        kind, about = _described(content, thing)
        label = join((kind, name), ": ") if kind else name
        rows.append(table.decree_row(Stock(*grid.coordinates(spot), (thing,)), label, about))
    await table.open(Finder(join((Stock.title, grid.shown(spot)), " "), rows))


def _described(content: Content, thing: str) -> tuple[Text, Text]:
    if monster := content.monsters.get(thing):
        return _("Monster"), join(monster_facts(content, monster), "; ")
    if place := content.places.get(thing):
        kind = _("Trap") if place in content.trap else _("Obstacle")
        return "" if place in content.boon else kind, place.about
    if ware := content.wares.get(thing):
        return "", ware.about
    return "", _("Empties the room.") if thing == "nothing" else _("Its contents go by the depth.")
