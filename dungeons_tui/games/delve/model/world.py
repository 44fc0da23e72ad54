"""Holds the world of a Delve campaign. It holds only what the heroes have seen."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from dungeons_tui.engine import play, state
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.records import Phase
from dungeons_tui.games.delve.model.content import Content

Spot: TypeAlias = str  # "x,y", as TOML keys must be text
LuckPolicy: TypeAlias = Literal["always", "crucial", "never"]

ENTRANCE: Spot = "0,0"
FULL_PARTY = 4
XP_PARTS = 12  # XP is kept in twelfths, which 1 to 4 heroes share exactly


@frozen
class Item:
    id: str
    worn: int = 0  # durability lost, or charges or arrows spent


@frozen
class Buff:
    source: str  # the spell or consumable
    used: int = 0  # of Stoneskin's pool
    on: str = ""  # the kind of weapon that resin has gone on, once it has been used


@frozen(slots=False)
class Hero:
    id: int
    name: str
    calling: str
    hp: int
    mana: int = 0
    level: int = 1
    xp: int = 0
    luck: int = 1
    gold: int = 0
    gear: tuple[Item, ...] = ()  # held or worn
    pack: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()
    buffs: tuple[Buff, ...] = ()
    lit: str = ""  # the light that is burning
    stone: bool = False
    rationed: int = 0  # the level at which the scarce shop last sold them its rationed item
    asks_luck: LuckPolicy = "crucial"
    glyph: str = "@"
    colour: str = "gold"
    story: str = ""
    gender: HeroGender = ""

    @property
    def up(self) -> bool:
        return self.hp > 0 and not self.stone

    @property
    def items(self) -> tuple[Item, ...]:
        return self.gear + self.pack

    def find(self, ware: str) -> Item | None:
        """Find an item by its id. Of several, it prefers the one in the pack and the most worn."""
        found = [item for item in self.pack if item.id == ware]
        found = found or [item for item in self.gear if item.id == ware]
        return max(found, key=lambda item: item.worn, default=None)

    def swap(self, old: Item, *new: Item, in_gear: bool = False) -> Hero:
        """Replace an item where it is, or with nothing remove it. Of twins, the packed one."""
        in_gear = in_gear or old not in self.pack
        items = self.gear if in_gear else self.pack
        at = items.index(old)
        items = (*items[:at], *new, *items[at + 1 :])
        hero = evolve(self, gear=items) if in_gear else evolve(self, pack=items)
        return hero if not hero.lit or hero.find(hero.lit) else evolve(hero, lit="")


@frozen
class Doorway:
    """Says what a door shows of the room behind it."""

    way: str
    region: str
    sign: str = ""


@frozen(slots=False)
class Room:
    place: str
    doors: str  # north, east, south, west: "." open, "L" locked, "#" a wall
    visited: bool = False
    paid: bool = False
    monster: str = ""
    wanderer: bool = False
    trap: str = ""
    obstacle: str = ""
    chest: Literal["", "shut", "locked"] = ""
    boon: str = ""
    relic: bool = False
    items: tuple[Item, ...] = ()
    region: str = ""
    event: str = ""
    event_left: bool = False  # the party has walked on, and may come back to it
    doorways: tuple[Doorway, ...] = ()

    @property
    def features(self) -> tuple[str, ...]:
        """Return the ids of its danger, event and boon."""
        return tuple(filter(None, (self.monster, self.trap, self.obstacle, self.event, self.boon)))

    @property
    def safe(self) -> bool:
        return self.visited and not (self.monster or self.obstacle or self.trap)


@frozen(slots=False)
class Group:
    members: tuple[int, ...]  # in marching order
    at: Spot = ""  # nowhere: on the Surface
    came_from: Spot = ""
    relic: bool = False


@frozen
class Waiting:
    """Represents a group that is not the one being played."""

    group: Group
    phase: Phase


@frozen(slots=False)
class Present:
    heroes: tuple[Hero, ...]
    group: Group
    waiting: tuple[Waiting, ...] = ()
    dungeon: int = 1
    lair: Spot = ""  # known by rumour
    rooms: dict[Spot, Room] = field(factory=dict)  # copied on change, never mutated
    wanderers: int = 0
    retreats: int = 0  # from a fight that had begun
    relics: int = 0
    bestiary: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    depth: int = 0  # 0 is the dungeon of a campaign that was begun before there were depths
    last_depth: int = 0  # of the dungeon before this one
    party: int = 0  # how many heroes this dungeon was made for
    keeper: str = ""  # known by rumour
    rumours: int = 0  # how many of the keeper's have been heard
    guide: int = 0  # at a table, the hero whose player chooses the way next
    fought: bool = False  # and whether the one in front is to be skipped for a fight


@frozen
class Vision:
    """A vision is the moment that Future Knowledge has saved, to return to."""

    present: Present
    phase: Phase


@frozen(slots=False)
class World(Present):
    visions: tuple[Vision, ...] = ()  # at most one
    last_recruit: int = 0  # an id is never given twice, whatever a vision takes back
    # Secrets, which `censor` takes out of a view. The GM's has the rooms nearby as well.
    unseen: dict[Spot, Room] = field(factory=dict)  # as the GM has stocked them
    seed: str = field(default="", repr=False)

    def __getitem__(self, who: int) -> Hero:
        for hero in self.heroes:
            if hero.id == who:
                return hero
        raise KeyError(who)

    @property
    def size(self) -> int:
        """Return the party's size, which sets the HP of the relic's keeper. The dead count too."""
        return min(len(self.heroes), FULL_PARTY)

    @property
    def company(self) -> list[Hero]:
        """Return the heroes of the group that is being played, including the fallen."""
        return [self[who] for who in self.group.members]

    @property
    def standing(self) -> list[Hero]:
        return [hero for hero in self.company if hero.up]

    @property
    def leader(self) -> Hero:
        return (self.standing or self.company)[0]

    @property
    def purse(self) -> int:
        """Return all the gold of the group that is being played."""
        return sum(hero.gold for hero in self.company)

    @property
    def explored(self) -> int:
        return sum([room.visited for room in self.rooms.values()])

    @property
    def relic_is_home(self) -> bool:
        """Tell whether this dungeon's relic has reached the Surface."""
        return self.relics >= self.dungeon

    @property
    def groups(self) -> list[Group]:
        return [self.group, *(other.group for other in self.waiting)]

    @property
    def room(self) -> Room:
        return self.rooms[self.group.at]

    def group_of(self, who: int) -> Group:
        return next(group for group in self.groups if who in group.members)

    def anyone_up(self, group: Group) -> bool:
        return any(self[who].up for who in group.members)

    def put(self, changed: Hero) -> World:
        heroes = [changed if hero.id == changed.id else hero for hero in self.heroes]
        return evolve(self, heroes=tuple(heroes))

    def change(self, who: int, **changes: Any) -> World:
        return self.put(evolve(self[who], **changes))

    def chart(self, spot: Spot, room: Room) -> World:
        return evolve(self, rooms={**self.rooms, spot: room})

    def in_room(self, **changes: Any) -> World:
        return self.in_room_at(self.group.at, **changes)

    def in_room_at(self, spot: Spot, **changes: Any) -> World:
        return self.chart(spot, evolve(self.rooms[spot], **changes))

    def in_group(self, **changes: Any) -> World:
        return evolve(self, group=evolve(self.group, **changes))


Play: TypeAlias = play.Play[World, Content]
View: TypeAlias = state.View[World, Content]
PlayOrView: TypeAlias = Play | View  # either of the two, for code that only looks
