"""Describes the known rooms, from where the group stands."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.directions import describe_direction
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.state import Battle, foe
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import ENTRANCE, Spot, View
from dungeons_tui.games.delve.phases.at_event import AtEvent, Choose
from dungeons_tui.games.delve.phases.exploring import Go, what_is_at
from dungeons_tui.games.delve.rules.rumours import rumours_heard
from dungeons_tui.games.delve.story.options import event_here
from dungeons_tui.games.delve.text.moves import conditions
from dungeons_tui.games.delve.text.rulebook import monster_facts

_MOST = 10  # rooms where something was left; the nearest


def describe(view: View) -> Iterator[Text]:
    world = view.world
    if isinstance(view.phase, Battle):
        yield join((foe(view).name, join(monster_facts(view.content, foe(view)), "; ")), ": ")
        yield from conditions(view)
        return
    if not world.group.at:
        yield from rumours_heard(view)
        return
    if isinstance(view.phase, AtEvent):
        for choice in (Choose(option.id) for option in event_here(view).option):
            yield join((choice.label(view), choice.refusal(view) or choice.explain(view)), " — ")
        return
    x, y = grid.coordinates(world.group.at)

    def offset(spot: Spot) -> tuple[int, int]:
        return grid.coordinates(spot)[1] - y, grid.coordinates(spot)[0] - x

    def line(what: Text, spot: Spot) -> Text:
        return join((what, join((describe_direction(*offset(spot)), grid.format_spot(spot)), " ")))

    if region := view.content.regions.get(world.room.region):
        yield region.name
    yield join((Go(way).label(view) for way in grid.doors_of(world.room)), "; ")
    yield line(_("The entrance"), ENTRANCE)
    if not world.relic_is_home and not world.group.relic:
        yield line(_("The relic"), world.lair)
    left = [
        spot
        for spot, room in world.rooms.items()
        if room.monster or room.trap or room.obstacle or room.event or room.chest or room.items
    ]
    for spot in sorted(left, key=lambda spot: grid.apart(spot, world.group.at))[:_MOST]:
        yield line(what_is_at(view, spot), spot)
