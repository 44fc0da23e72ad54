"""Generates rooms from the seed and the place alone, so that looking ahead changes nothing."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import isqrt

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.delve.map.bands import band_of, lair_distance
from dungeons_tui.games.delve.map.draws import Draws
from dungeons_tui.games.delve.map.encounters import Encounters
from dungeons_tui.games.delve.map.grid import (
    LOCKED,
    OPEN,
    SIDE,
    WALL,
    WAYS,
    coordinates,
    distance,
    neighbour,
    opposite,
    spot_at,
    with_door,
)
from dungeons_tui.games.delve.map.regions import layout_of, native_to
from dungeons_tui.games.delve.model.content import (
    Band,
    Content,
    Monster,
    Nature,
    Place,
    Region,
    Tier,
)
from dungeons_tui.games.delve.model.world import ENTRANCE, Play, Room, Spot

# Among the finds of a tier, so many count as "some scroll" and "some staff".
_SPELL_FINDS = ("scroll",) * 4 + ("staff",)


class DungeonGenerator:
    def __init__(
        self, content: Content, dice: Dice, number: int, depth: int = 0, party: int = 0
    ) -> None:
        self._content = content
        self._draws = Draws(dice, number)
        self._depth = depth
        self._layout = layout_of(content, dice.seed, number) if depth else None
        self.encounters = Encounters(content, self._draws, depth, party)

    def lair(self) -> Spot:
        far = lair_distance(self._content, self._depth)
        step = self._draws.one_of("lair", range(4 * far))
        x, y = step % far, far - step % far
        for _quarter in range(step // far):
            x, y = y, -x
        return spot_at(x, y)

    def _band(self, spot: Spot) -> Band:
        return band_of(self._content, self._depth, distance(spot))

    def _way_to_entrance(self, spot: Spot) -> Spot:
        """Pick the neighbour behind the unlocked door that every room has towards the entrance."""
        x, y = coordinates(spot)
        nearer = [spot_at(x - (x > 0) + (x < 0), y), spot_at(x, y - (y > 0) + (y < 0))]
        return self._draws.one_of(
            f"{spot} home", [near for near in nearer if near != spot] or [spot]
        )

    def door(self, spot: Spot, way: str) -> str:
        there, numbers = neighbour(spot, way), self._content.numbers
        if distance(there) > numbers.radius:
            return WALL
        if self._way_to_entrance(spot) == there or self._way_to_entrance(there) == spot:
            return OPEN
        edge = " ".join(sorted((spot, there)))
        if not self._draws.chance(f"{edge} loop", numbers.loop_percent):
            return WALL
        return LOCKED if self._draws.chance(f"{edge} lock", numbers.locked_percent) else OPEN

    def _region(self, spot: Spot) -> Region | None:
        """Return a room's region. The dungeons of depth 0 have none, and no events either."""
        return self._layout.region(spot) if self._layout else None

    def _fitting(self, places: Sequence[Place], region: str) -> Sequence[Place]:
        places = [one for one in places if one.min_depth <= self._depth] or places
        return native_to(region, places) if region else places

    def _place(self, topic: str, places: Sequence[Place], region: str) -> str:
        return self._draws.one_of(topic, self._fitting(places, region)).id

    def _room_kind(self, spot: Spot, places: Sequence[Place], region: str) -> str:
        """Pick what a room is. A region lays its kinds out in turn, so that twins lie far apart."""
        if not region:
            return self._place(f"{spot} place", places, region)
        kinds, (x, y) = self._fitting(places, region), coordinates(spot)
        first = self._draws.one_of(f"{region} first place", range(len(kinds)))
        return kinds[(first + x + y * max(2, isqrt(len(kinds)))) % len(kinds)].id

    def _is_locked(self, spot: Spot, region: Region | None) -> bool:
        usual = self._content.numbers.locked_chest_percent
        return self._draws.chance(f"{spot} lock", (region and region.locked_chest_percent) or usual)

    def _kind(self, spot: Spot, region: Region | None) -> str:
        rooms = self._band(spot).rooms
        weights = [n * region.rooms.get(kind, 100) if region else n for kind, n in rooms.items()]
        return list(rooms)[self._draws.weighted(f"{spot} kind", weights)]

    def room(self, spot: Spot) -> Room:
        content, region = self._content, self._region(spot)
        doors, where = "".join(self.door(spot, way) for way in WAYS), region.id if region else ""
        entrance, lair, *places = content.room
        if spot == ENTRANCE:
            return Room(entrance.id, doors, paid=True)
        if spot == self.lair():
            keeper = self.encounters.keeper().id
            return Room(lair.id, doors, monster=keeper, relic=True, region=where)
        room = Room(self._room_kind(spot, places, where), doors, region=where)
        if self._layout and (event := self._layout.event(spot)):
            return evolve(room, event=event)
        match self._kind(spot, region):
            case "monster":
                return evolve(room, monster=self.encounters.monster(spot, where))
            case "trap":
                return evolve(room, trap=self._place(f"{spot} trap", content.trap, where))
            case "obstacle":
                return evolve(room, obstacle=self._place(f"{spot} bar", content.obstacle, where))
            case "chest":
                return evolve(room, chest="locked" if self._is_locked(spot, region) else "shut")
        percent = (region and region.boon_percent) or content.numbers.boon_percent
        if self._draws.chance(f"{spot} luck", percent):
            return evolve(room, boon=self._place(f"{spot} boon", content.boon, where))
        return room

    def wanderer(self, spot: Spot, count: int) -> str:
        region = self._region(spot)
        return self.encounters.wanderer(spot, count, region.id if region else "")

    def wandering_event(self, spot: Spot, count: int) -> str:
        """Return the event that a wanderer brings, if it is not a monster."""
        region, percent = self._region(spot), self._content.numbers.wandering_event_percent
        events = [one for one in self._content.event if one.wanders]
        if not (region and events and self._draws.chance(f"wanderer {count} talks", percent)):
            return ""
        local = native_to(region.id, events)  # in turn, so that repeats are rare
        return local[(self._draws.one_of("first wanderer", range(100)) + count) % len(local)].id

    def monster_of(self, nature: Nature, spot: Spot) -> str:
        """Pick a monster of this nature, as near as can be to the level of the room's own."""
        level = self._content.monsters[self.encounters.monster(spot)].level
        known = [m for m in self._content.monster if not m.boss and m.min_depth <= self._depth]

        def misfit(monster: Monster) -> tuple[bool, int, int]:
            return monster.nature != nature, abs(monster.level - level), monster.level

        best = min(map(misfit, known))
        return self._draws.one_of(f"{spot} roused", [m for m in known if misfit(m) == best]).id

    def _ware(self, topic: str, tier: Tier) -> str:
        wares = [ware.id for ware in self._content.ware if ware.tier == tier]
        found = self._draws.one_of(f"{topic} find", [*wares, *_SPELL_FINDS])
        if found not in _SPELL_FINDS:
            return found
        spells = [spell.id for spell in self._content.spell if spell.tier == tier]
        return f"{found}-{self._draws.one_of(f'{topic} spell', spells)}"

    def monster_item(self, spot: Spot, tier: Tier, later: int = 0) -> str:
        """Return the item that a room's monster carries, if any. `later` tells newcomers apart."""
        topic = f"{spot} trophy {later}" if later else f"{spot} trophy"
        carries = self._draws.chance(topic, self._content.numbers.item_percent)
        return self._ware(topic, tier) if carries else ""

    def chest(self, spot: Spot) -> tuple[int, str]:
        band = self._band(spot)
        gold = self._draws.one_of(f"{spot} gold", range(1, band.chest_die + 1))
        region = self._region(spot)
        percent = self._content.numbers.find_percent
        if region and self._is_locked(spot, region) and self._draws.chance(f"{spot} rare", percent):
            return gold, self.find(f"{spot} chest", list(self._content.finds))
        return gold, self.loot(f"{spot} chest", spot)

    def loot(self, topic: str, spot: Spot) -> str:
        """Pick an item such as the chests hold at this distance."""
        return self._ware(topic, self._band(spot).chest_item)

    def find(self, topic: str, wanted: Sequence[str]) -> str:
        return self._draws.one_of(f"{topic} rarity", wanted or list(self._content.finds))

    def sign(self, spot: Spot, traces: Collection[str]) -> str:
        """Pick what a room shows at its doors. A sign never lies, but may mean several things."""
        fitting = [one.id for one in self._content.sign if {*one.behind} & {*traces}]
        shows = self._draws.chance(f"{spot} shows", self._content.numbers.sign_percent)
        return self._draws.one_of(f"{spot} sign", fitting) if fitting and shows else ""


def generator_of(play: Play) -> DungeonGenerator:
    world = play.world
    return DungeonGenerator(play.content, play.dice, world.dungeon, world.depth, world.party)


def reveal(play: Play, spot: Spot) -> Room:
    """Put a room on the map, with the doors that were unlocked from its neighbours open."""
    rooms = play.world.rooms
    stocked = play.world.unseen.get(spot)
    if stocked and spot in rooms and not rooms[spot].visited:  # only foreseen so far
        play.world = play.world.chart(spot, evolve(stocked, doors=rooms[spot].doors))
    if spot not in rooms:
        room = stocked or generator_of(play).room(spot)
        doors = room.doors
        for way in WAYS:
            near = rooms.get(neighbour(spot, way))
            if near and near.doors[SIDE[opposite(way)]] == OPEN:
                doors = with_door(doors, way, OPEN)
        play.world = play.world.chart(spot, evolve(room, doors=doors))
    return play.world.rooms[spot]


def open_door(play: Play, spot: Spot, way: str) -> None:
    """Unlock a door of a room, from this side only."""
    if room := play.world.rooms.get(spot):
        play.world = play.world.chart(spot, evolve(room, doors=with_door(room.doors, way, OPEN)))
