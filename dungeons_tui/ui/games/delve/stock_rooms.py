"""The GM's lists for stocking a room: first which room, then what goes in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.gm.stock_rooms import Stock, contents, stock_of
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Spot, View
from dungeons_tui.games.delve.text.describe import room_contents
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.ui.toolkit.dialogs import SearchDialog
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.ui.games.delve.screen import DelveScreen


def held_at(view: View, spot: Spot) -> Text:
    world = view.world
    return room_contents(view.content, contents(world.unseen.get(spot) or world.rooms[spot]))


async def choose_room(screen: DelveScreen) -> None:
    view, say = screen.view, screen.app.say
    world, rows = view.world, []
    here = world.group.at or ENTRANCE
    ways = {grid.neighbour(here, way): name for way, name in grid.WAYS.items()}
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
        label = join((grid.format_spot(spot), held_at(view, spot)), " ")
        callback = partial(_choose_thing, screen, spot)
        rows.append(Row(spot, label, callback, [(say(where), "quiet")], about))
    await screen.open(SearchDialog(Stock.title, rows))


async def _choose_thing(screen: DelveScreen, spot: Spot) -> None:
    content, rows = screen.view.content, []
    for thing, name in stock_of(content).items():
        kind, about = _described(content, thing)
        label = join((kind, name), ": ") if kind else name
        rows.append(screen.gm_action_row(Stock(*grid.coordinates(spot), (thing,)), label, about))
    await screen.open(SearchDialog(join((Stock.title, grid.format_spot(spot)), " "), rows))


def _described(content: Content, thing: str) -> tuple[Text, Text]:
    if monster := content.monsters.get(thing):
        return _("Monster"), join(monster_facts(content, monster), "; ")
    if place := content.places.get(thing):
        kind = _("Trap") if place in content.trap else _("Obstacle")
        return "" if place in content.boon else kind, place.about
    if ware := content.wares.get(thing):
        return "", ware.about
    return "", _("Empties the room.") if thing == "nothing" else _("Its contents go by the depth.")
