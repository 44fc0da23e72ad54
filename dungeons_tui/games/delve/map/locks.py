"""Defines locked doors and chests, and the roll that opens them."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.items.gains import open_chest
from dungeons_tui.games.delve.map.generator import open_door
from dungeons_tui.games.delve.map.grid import LOCKED, SIDE, neighbour, opposite, route, spots_along
from dungeons_tui.games.delve.model.world import Item, Play, PlayOrView, Spot, View, World
from dungeons_tui.games.delve.rules.healing import pay_hp
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces
from dungeons_tui.games.delve.rules.stats import carried, lockpick_of
from dungeons_tui.games.delve.text.arguments import CHEST
from dungeons_tui.games.delve.text.notes import Note


def has_a_pick(now: PlayOrView) -> bool:
    return any(lockpick_of(now.content, hero) for hero in now.world.standing)


def nearest_locked_chest(world: World) -> Spot | None:
    """Find the nearest other cleared room with a locked chest that a safe way leads to."""

    def has_one(spot: Spot) -> bool:
        room = world.rooms.get(spot)
        return bool(room and room.safe and room.chest == "locked" and spot != world.group.at)

    if all(room.chest != "locked" for room in world.rooms.values()):  # spares a full search
        return None
    return next(reversed(spots_along(world, route(world, has_one))), None)


def not_locked(view: View, lock: str) -> Text | None:
    if not view.world.group.at:
        return _("That is for the dungeon.")
    room = view.world.room
    if lock == CHEST:
        return None if room.chest == "locked" else _("There is no locked chest here.")
    if lock in SIDE and room.doors[SIDE[lock]] == LOCKED:
        return None
    return _("There is no locked door that way.")


@frozen
class Unlock(CheckRoll):
    lock: str = CHEST

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        """Tell whether this is the last try at a chest that picks allow.

        A door is only a shortcut.
        """
        picks = sum(len(carried(now.content, hero, "lockpick")) for hero in now.world.standing)
        return self.lock == CHEST and picks <= (not self.of_magic(now))

    def outcome(self, play: Play, success: bool, face: int) -> None:
        hero, here = play.world[self.who], play.world.group.at
        if success:
            play.emit(Note("unlocked"))
            if self.lock == CHEST:
                open_chest(play)
            else:
                open_door(play, here, self.lock)
                open_door(play, neighbour(here, self.lock), opposite(self.lock))
        elif self.source in play.content.spells:
            play.emit(Note("failed"))
        elif (pick := lockpick_of(play.content, hero)) and pick.power == "bites":
            pay_hp(play, hero.id, pick)
        elif pick:
            play.world = play.world.put(hero.swap(Item(pick.id)))
            play.emit(Note("broke", things=(pick.id,)))
