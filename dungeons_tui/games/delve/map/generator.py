"""Generates rooms from the seed and the place alone, so that looking ahead changes nothing."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import Dice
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
from dungeons_tui.games.delve.model.content import Band, Content, Tier
from dungeons_tui.games.delve.model.world import ENTRANCE, Play, Room, Spot

# Among the finds of a tier, so many count as "some scroll" and "some staff".
_SPELL_FINDS = ("scroll",) * 4 + ("staff",)


def band_of(content: Content, spot: Spot) -> Band:
    return next(band for band in content.band if distance(spot) <= band.upto)


class DungeonGenerator:
    def __init__(
        self, content: Content, dice: Dice, number: int, depth: int = 0, party: int = 0
    ) -> None:
        self._content = content
        self._draws = Draws(dice, number)
        self.encounters = Encounters(content, self._draws, depth, party)

    def lair(self) -> Spot:
        far = self._content.numbers.lair_distance
        step = self._draws.one_of("lair", range(4 * far))
        x, y = step % far, far - step % far
        for _quarter in range(step // far):
            x, y = y, -x
        return spot_at(x, y)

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

    def room(self, spot: Spot) -> Room:
        content, numbers = self._content, self._content.numbers
        doors = "".join(self.door(spot, way) for way in WAYS)
        entrance, lair, *places = content.room
        if spot == ENTRANCE:
            return Room(entrance.id, doors, paid=True)
        if spot == self.lair():
            return Room(lair.id, doors, monster=self.encounters.keeper().id, relic=True)
        place, rooms = self._draws.one_of(f"{spot} place", places).id, band_of(content, spot).rooms
        match list(rooms)[self._draws.weighted(f"{spot} kind", list(rooms.values()))]:
            case "monster":
                return Room(place, doors, monster=self.encounters.monster(spot))
            case "trap":
                return Room(place, doors, trap=self._draws.one_of(f"{spot} trap", content.trap).id)
            case "obstacle":
                return Room(
                    place, doors, obstacle=self._draws.one_of(f"{spot} bar", content.obstacle).id
                )
            case "chest":
                locked = self._draws.chance(f"{spot} lock", numbers.locked_chest_percent)
                return Room(place, doors, chest="locked" if locked else "shut")
        if self._draws.chance(f"{spot} luck", numbers.boon_percent):
            return Room(place, doors, boon=self._draws.one_of(f"{spot} boon", content.boon).id)
        return Room(place, doors)

    def wanderer(self, spot: Spot, count: int) -> str:
        return self.encounters.wanderer(spot, count)

    def _find(self, topic: str, tier: Tier) -> str:
        wares = [ware.id for ware in self._content.ware if ware.tier == tier]
        found = self._draws.one_of(f"{topic} find", [*wares, *_SPELL_FINDS])
        if found not in _SPELL_FINDS:
            return found
        spells = [spell.id for spell in self._content.spell if spell.tier == tier]
        return f"{found}-{self._draws.one_of(f'{topic} spell', spells)}"

    def monster_item(self, spot: Spot, tier: Tier) -> str:
        """Return the item that a room's monster carries, if any."""
        carries = self._draws.chance(f"{spot} trophy", self._content.numbers.item_percent)
        return self._find(f"{spot} trophy", tier) if carries else ""

    def chest(self, spot: Spot) -> tuple[int, str]:
        band = band_of(self._content, spot)
        gold = self._draws.one_of(f"{spot} gold", range(1, band.chest_die + 1))
        return gold, self._find(f"{spot} chest", band.chest_item)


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
