"""The GM furnishes a room. One that has not been entered keeps its secret until it is seen."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction, GmMark
from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import resolve_room
from dungeons_tui.games.delve.map.generator import generator_of
from dungeons_tui.games.delve.map.signs import read_signs
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Item, Play, Room, Spot, View
from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.delve.text.arguments import X, Y
from dungeons_tui.games.delve.text.describe import ROOM_CONTENTS, room_contents
from dungeons_tui.games.delve.text.events import Stocked

MOST_THINGS = 8


def stock_of(content: Content) -> dict[str, Localized]:
    things = (*content.monster, *content.trap, *content.obstacle, *content.boon, *content.event)
    return {**ROOM_CONTENTS, **{one.id: one.name for one in (*things, *content.wares.values())}}


def contents(room: Room) -> tuple[str, ...]:
    chest = {"": "", "shut": "chest", "locked": "locked-chest"}[room.chest]
    return (*room.features, *filter(None, [chest]), *(item.id for item in room.items))


def _with(content: Content, room: Room, thing: str) -> Room:
    """Add a thing to a room. It holds one danger or event at most, so a new one replaces it."""
    safe = evolve(
        room, monster="", wanderer=False, trap="", obstacle="", event="", event_left=False
    )
    if thing == "nothing":
        return evolve(safe, chest="", boon="", items=())
    if thing in ROOM_CONTENTS:
        return evolve(room, chest="shut" if thing == "chest" else "locked")
    if thing in content.wares:
        return evolve(room, items=(*room.items, Item(thing)))
    if thing in content.monsters:
        return evolve(safe, monster=thing)
    if thing not in content.places:
        return evolve(safe, event=thing)
    if content.places[thing] in content.boon:
        return evolve(room, boon=thing)
    is_trap = content.places[thing] in content.trap
    return evolve(safe, trap=thing) if is_trap else evolve(safe, obstacle=thing)


@frozen
class Stock(GmAction):
    verb = Localized("stock", "населить")
    title = _("Stock a room")
    x: int = arg(X)
    y: int = arg(Y)
    things: tuple[str, ...] = arg(OneOf(_("THING"), lambda view: stock_of(view.content)), ())

    @property
    def spot(self) -> Spot:
        return grid.spot_at(self.x, self.y)

    def _only_items(self, content: Content) -> bool:
        return all(thing in content.wares for thing in self.things)

    def label(self, view: View) -> Text:
        return join((grid.format_spot(self.spot), room_contents(view.content, self.things)), " ")

    def refusal(self, view: View) -> Text | None:
        world = view.world
        if grid.distance(self.spot) > view.content.numbers.radius:
            return _("The dungeon does not reach so far.")
        if not 0 < len(self.things) <= MOST_THINGS:
            return _("Name from 1 to {limit} things.", limit=MOST_THINGS)
        if self._only_items(view.content):
            return None
        if self.spot == ENTRANCE:
            return _("Only items can be left at the entrance.")
        quiet = isinstance(view.phase, Exploring) and not view.questions
        if any(g.at == self.spot and not (quiet and g is world.group) for g in world.groups):
            return _("A group is busy or waiting there. Until it leaves, only items can be added.")
        return None

    def run(self, play: Play) -> None:
        world, spot = play.world, self.spot
        room = world.rooms.get(spot)
        if not (room and room.visited):
            room = world.unseen.get(spot) or room or generator_of(play).room(spot)
        for thing in self.things:
            room = _with(play.content, room, thing)
        audience = None if room.visited else ()
        play.emit(GmMark(audience=audience))
        play.emit(Stocked(spot, contents(room), audience=audience))
        if not room.visited:
            play.world = evolve(world, unseen={**world.unseen, spot: room})
            for near in (grid.neighbour(spot, way) for way in grid.WAYS):
                if near in world.rooms and world.rooms[near].visited:
                    read_signs(play, near)
            return
        play.world = world.chart(spot, room)
        if spot == world.group.at and not self._only_items(play.content):
            resolve_room(play)
