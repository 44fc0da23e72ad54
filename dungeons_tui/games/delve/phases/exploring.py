"""Defines the phase in a room without danger, where the group chooses where to go."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from attrs import frozen

from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.records import Action, Phase, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.items.inventory import Drop, Take, floor_offers
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Enter, OpenEvent, occupied, wanderer_die
from dungeons_tui.games.delve.map.locks import Unlock, has_a_pick, not_locked
from dungeons_tui.games.delve.map.signs import doorway
from dungeons_tui.games.delve.model.content import Ware
from dungeons_tui.games.delve.model.world import ENTRANCE, Play, PlayOrView, Spot, View, World
from dungeons_tui.games.delve.phases.shared_actions import OUT_OF_COMBAT, out_of_combat_offers
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.guide import Defer, Guided, guide_of, pass_the_turn
from dungeons_tui.games.delve.rules.stats import best_die, group_power, lockpick_of
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import CHEST, LOCK, LOCKS, WAY, X, Y
from dungeons_tui.games.delve.text.notes import Note

_DEPTH_COST = 3  # steps worth walking to explore one room nearer the entrance, or the relic
_WAY_NAMES = {"north": _("North"), "east": _("East"), "south": _("South"), "west": _("West")}


def what_is_at(view: View, spot: Spot) -> Text:
    room = view.world.rooms.get(spot)
    if room is None:
        return view.content.room[1].name if spot == view.world.lair else _("unexplored")
    return view.content.names[
        room.monster or room.trap or room.obstacle or room.event or room.place
    ]


def _sign_at(view: View, way: str) -> Text:
    door = doorway(view, way)
    return view.content.signs[door.sign].name if door and door.sign else ""


def _behind(view: View, way: str) -> Iterable[Text]:
    """Tell what a door's sign may mean, and the region that begins there."""
    door = doorway(view, way)
    if door and door.sign:
        meanings = describe.sign_meanings(view.content, view.content.signs[door.sign])
        yield _("The sign means: {meanings}.", meanings=meanings)
    if door and door.region and door.region != view.world.room.region:
        yield _("That way: {region}.", region=view.content.regions[door.region].name)


@frozen
class Go(Guided):
    verb = Localized("go", "идти")
    way: str = arg(WAY)

    def spot(self, now: PlayOrView) -> Spot:
        return grid.neighbour(now.world.group.at, self.way)

    def spots(self, now: PlayOrView) -> list[Spot]:
        return [self.spot(now)]

    def door(self, now: PlayOrView) -> str:
        return grid.doors_at(now.world, now.world.group.at)[grid.SIDE[self.way]]

    def refusal(self, view: View) -> Text | None:
        door = self.door(view)
        if door == grid.WALL:
            return _("There is a wall that way.")
        return _("The door is locked.") if door == grid.LOCKED else occupied(view, self.spot(view))

    def label(self, view: View) -> Text:
        locked = self.door(view) == grid.LOCKED
        sign = _sign_at(view, self.way)
        blank = doorway(view, self.way) and self.spot(view) != view.world.lair
        bare = _("no sign") if blank else what_is_at(view, self.spot(view))
        what = join((_("locked"), sign)) if locked else sign or bare
        return join((_WAY_NAMES[self.way], what), ": ")

    def explain(self, view: View) -> Text:
        heroes = view.world.standing
        rolls = _(
            "To {spot}. Initiative {initiative}; against a trap {name} rolls {trap}.",
            spot=grid.format_spot(self.spot(view)),
            initiative=describe.dice(
                max(best_die(view, hero, "initiative").sides for hero in heroes)
            ),
            name=heroes[0].name,
            trap=describe.dice(best_die(view, heroes[0], "traps").sides),
        )
        return join((*_behind(view, self.way), rolls), " ")

    def run(self, play: Play) -> None:
        play.then(Enter(self.spot(play)))


@frozen
class Walk(Step):
    """This step walks the group along a route, and stops as soon as anything happens."""

    ways: tuple[str, ...]
    up: bool = False

    def run(self, play: Play) -> None:
        if not isinstance(play.phase, Exploring) or not play.world.standing:
            return
        if self.ways:
            spot = grid.neighbour(play.world.group.at, self.ways[0])
            if not occupied(play, spot):
                play.then(Enter(spot), Walk(self.ways[1:], self.up))
        elif self.up:
            play.go("up")


class MultiStepMove(Guided):
    """The group takes several steps through known rooms, and stops at anything new."""

    __slots__ = ()

    def route(self, now: PlayOrView) -> list[str] | None:
        return None

    def spots(self, now: PlayOrView) -> list[Spot]:
        return grid.spots_along(now.world, self.route(now))

    def refusal(self, view: View) -> Text | None:
        return None if self.route(view) else _("No safe way there is known.")

    def explain(self, view: View) -> Text:
        steps = len(self.route(view) or ())
        if not (sides := wanderer_die(view)):
            return _("Steps: {steps}. No wanderer will hear them.", steps=steps)
        return _(
            "Steps: {steps}. Each known room on the way may hold a wanderer, 1 time in {sides}.",
            steps=steps,
            sides=sides,
        )

    def run(self, play: Play) -> None:
        play.then(Walk(tuple(self.route(play) or ())))


@frozen
class Travel(MultiStepMove):
    verb = Localized("travel", "дойти")
    x: int = arg(X)
    y: int = arg(Y)

    def route(self, now: PlayOrView) -> list[str] | None:
        return grid.route(now.world, grid.spot_at(self.x, self.y).__eq__)

    def refusal(self, view: View) -> Text | None:
        return super().refusal(view) or occupied(view, grid.spot_at(self.x, self.y))

    def label(self, view: View) -> Text:
        spot = grid.spot_at(self.x, self.y)
        return join((grid.format_spot(spot), what_is_at(view, spot)), " ")


def _is_new(world: World, spot: Spot) -> bool:
    room = world.rooms.get(spot)  # a foreseen room counts, unless it is dangerous
    return not room or not (room.visited or room.monster or room.trap or room.obstacle)


@per_record
def _route_to_new(world: World) -> list[str] | None:
    # Danger grows with distance, so exploring spreads out from the entrance.
    return grid.route(world, partial(_is_new, world), lambda at: _DEPTH_COST * grid.distance(at))


@per_record
def _route_to_the_relic(world: World) -> list[str] | None:
    return grid.route(
        world,
        lambda at: at == world.lair or _is_new(world, at),
        lambda at: _DEPTH_COST * grid.apart(at, world.lair),
    )


def _relic_is_in_its_lair(world: World) -> bool:
    lair = world.rooms.get(world.lair)
    return lair is None or lair.relic


@frozen
class Explore(MultiStepMove):
    verb = Localized("explore", "разведать")
    relic: bool = arg(Flag(Localized("relic", "реликвия")), False)  # towards its lair

    def route(self, now: PlayOrView) -> list[str] | None:
        return _route_to_the_relic(now.world) if self.relic else _route_to_new(now.world)

    def refusal(self, view: View) -> Text | None:
        if self.relic and not _relic_is_in_its_lair(view.world):
            return _("The relic has left its lair.")
        # Any new room will do for the relic too, which spares a second search after every step.
        return None if _route_to_new(view.world) else MultiStepMove.refusal(self, view)

    def explain(self, view: View) -> Text:
        last_known = [view.world.group.at, *self.spots(view)[:-1]][-1]
        room = view.content.names[view.world.rooms[last_known].place]
        goal = (
            _("To the new room nearest the relic, beyond: {room}.", room=room)
            if self.relic
            else _("To the new room nearest the entrance, beyond: {room}.", room=room)
        )
        return join((goal, MultiStepMove.explain(self, view)), " ")

    def label(self, view: View) -> Text:
        return _("Head for the relic") if self.relic else _("Explore a new room")

    def run(self, play: Play) -> None:
        if play.world.room.chest and not has_a_pick(play):
            play.emit(Note("chest-left", other=grid.format_spot(play.world.group.at)))
        MultiStepMove.run(self, play)


@frozen
class Home(MultiStepMove):
    verb = Localized("home", "домой")
    title = _("Back to the Surface")

    def route(self, now: PlayOrView) -> list[str] | None:
        return grid.route(now.world, ENTRANCE.__eq__)

    def _find(self, now: PlayOrView) -> Ware | None:
        """Return the find that takes the group straight there. It cannot carry the relic."""
        far = now.world.group.at != ENTRANCE and not now.world.group.relic
        return group_power(now, "way-home") if far else None

    def refusal(self, view: View) -> Text | None:
        at_once = view.world.group.at == ENTRANCE or self._find(view)
        return None if at_once else super().refusal(view)

    def explain(self, view: View) -> Text:
        if find := self._find(view):
            return _("{item} leads straight there, past everything.", item=find.name)
        return super().explain(view)

    def run(self, play: Play) -> None:
        pass_the_turn(play)
        if find := self._find(play):
            play.emit(Note("led-home", things=(find.id,)))
            play.then(Enter(ENTRANCE), Walk((), up=True))
        else:
            play.then(Walk(tuple(self.route(play) or ()), up=True))


@frozen
class Approach(Guided):
    """The group goes back to an event that it has walked past."""

    verb = Localized("approach", "подойти")

    def refusal(self, view: View) -> Text | None:
        room = view.world.room
        return None if room.event and not room.monster else _("Nothing here waits for an answer.")

    def label(self, view: View) -> Text:
        event = view.content.names.get(view.world.room.event, "")
        return join((_("Approach"), event), ": ")

    def run(self, play: Play) -> None:
        play.world = play.world.in_room(event_left=False)
        play.then(OpenEvent())


@frozen
class Pick(Personal, Action):
    verb = Localized("pick", "взломать")
    rolls = True
    lock: str = arg(LOCK, CHEST)

    def roll(self, now: PlayOrView) -> Unlock:
        hero = now.world[self.who]
        pick = lockpick_of(now.content, hero)
        sides = best_die(now, hero, "lockpick", pick.id if pick else "").sides
        return Unlock(self.who, "lockpick", sides, lock=self.lock)

    def refusal(self, view: View) -> Text | None:
        hero = view.world[self.who]
        if not lockpick_of(view.content, hero):
            return _("{name} has no lockpick.", name=hero.name)
        return unable_refusal(view, self.who) or not_locked(view, self.lock)

    def label(self, view: View) -> Text:
        return _("Pick the lock: {lock}", lock=LOCKS[self.lock])

    def explain(self, view: View) -> Text:
        roll, pick = self.roll(view), lockpick_of(view.content, view.world[self.who])
        words = (
            _("{needs}+ on {die} opens it; otherwise the key bites for {hp} HP.")
            if pick and pick.amount
            else _("{needs}+ on {die} opens it; otherwise the pick breaks.")
        )
        hp = pick.amount if pick else 0
        return words.filled(needs=roll.needs(view), die=describe.dice(roll.sides), hp=hp)

    def run(self, play: Play) -> None:
        play.then(self.roll(play))


@frozen
class Exploring(Phase):
    title = _("Exploring")
    verbs = (Go, Explore, Travel, Home, Approach, Defer, Pick, Take, Drop, *OUT_OF_COMBAT)

    def actions(self, view: View) -> Iterable[Action]:
        yield Explore()
        if _relic_is_in_its_lair(view.world):
            yield Explore(relic=True)
        yield from map(Go, grid.doors_of(view.world.room))
        yield Home()
        if view.world.room.event:
            yield Approach()
        if guide_of(view) and view.seat.role == "player":
            yield Defer()
        for lock in LOCKS:
            if not not_locked(view, lock):
                yield from (Pick(hero.id, lock) for hero in view.world.standing)
        yield from floor_offers(view)
        yield from out_of_combat_offers(view)
