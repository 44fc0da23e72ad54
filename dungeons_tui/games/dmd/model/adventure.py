"""An adventure file is read into these records: locations, their contents and the scenes."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from attrs import field, frozen

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, Entries
from dungeons_tui.games.dmd.model.enums import Cell, Damage, Language, Side, Stat

FORMAT = 1
NOWHERE: Cell = (-1, -1)  # a side view has no cells
MOST_SIGHT = 30


@frozen
class Exit:
    to: str
    at: Cell = NOWHERE
    name: Localized = NO_TEXT  # by default, that of the location that it leads to
    needs: tuple[str, ...] = ()  # conditions, as in a scene
    unless: tuple[str, ...] = ()
    barred: Localized = NO_TEXT  # why not, while they fail


@frozen
class Structure:
    id: str
    name: Localized
    at: Cell = NOWHERE
    about: Localized = NO_TEXT
    sign: str = "&"
    solid: bool = True
    inscription: Localized = NO_TEXT
    language: Language = "common"


@frozen
class Placed:
    """This is a creature as the adventure places it, before play begins."""

    kind: str
    at: Cell = NOWHERE
    tag: str = ""  # how scenes name it; several may share one, and then fight together
    name: Localized = NO_TEXT  # without one it is numbered when the party first sees it
    about: Localized = NO_TEXT
    side: Side = "enemies"  # a neutral creature is one of the allies
    hidden: bool = False
    bystander: bool = False  # keeps out of battles
    heroes: int = 1  # it is there only for a party of at least this many…
    most_heroes: int = 0  # …and of at most this many; with none, of any size
    pack: tuple[str, ...] = ()  # besides its kind's kit
    coins: int = 0
    sells: tuple[str, ...] = ()

    def is_there_for(self, heroes: int) -> bool:
        return self.heroes <= heroes <= (self.most_heroes or heroes)


@frozen
class Cache:
    """A cache is items and coins that the adventure lays on the ground."""

    at: Cell = NOWHERE
    items: tuple[str, ...] = ()
    coins: int = 0


@frozen
class Lock:
    """A lock says how a door is unlocked. A locked door with none has the usual difficulty."""

    at: Cell
    key: str = ""  # an item
    difficulty: int = 0  # with none, it cannot be forced


@frozen
class Trap:
    """A trap goes off when a hero steps on its cell."""

    name: Localized
    at: Cell
    about: Localized = NO_TEXT  # told as it goes off
    hidden: bool = True  # until it is found or goes off
    stat: Stat = "dex"
    difficulty: int = 12  # of avoiding it; with none, it always hits
    harm: Damage = field(factory=dict)  # these three befall a hero whom it hits
    effect: str = ""
    scene: str = ""
    disarm: int = 12  # the difficulty; with none, it cannot be done
    repeats: bool = False  # otherwise it goes off only once


@frozen
class Note:
    """This is a remark of the adventure's author, which only the GM sees."""

    text: Localized
    at: Cell = NOWHERE


@frozen
class Location:
    id: str
    name: Localized
    about: Localized = NO_TEXT  # told on the first arrival
    map: str = ""  # rows of terrain signs; without one it is a side view
    picture: str = ""  # a side view's text art…
    colours: dict[str, str] = field(factory=dict)  # …with a colour for each group of signs
    image: str = ""  # or a PNG or JPEG file beside the adventure, which is embedded on reading
    entrance: Cell = NOWHERE  # where heroes arrive, unless an exit leads back to where they were
    sight: int = 16
    comfort: bool = False
    battle_map: str = ""  # where a side view's battles are fought; by default an open field
    exit: tuple[Exit, ...] = ()
    structure: tuple[Structure, ...] = ()
    creature: tuple[Placed, ...] = ()
    cache: tuple[Cache, ...] = ()
    lock: tuple[Lock, ...] = ()
    note: tuple[Note, ...] = ()
    trap: tuple[Trap, ...] = ()

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(self.map.split())


@frozen
class Line:
    text: Localized
    speaker: str = ""  # a tag; without one it is narration
    language: Language = "common"


@frozen
class Test:
    """A scene's check is made by the hero who set it off, and an option's by the best at it."""

    stat: Stat
    difficulty: int
    success: str = ""  # scenes
    failure: str = ""
    hidden: bool = False


@frozen
class Option:
    text: Localized
    scene: str = ""  # with neither a scene nor a check, it ends the talk
    check: Test | None = None
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    once: bool = False


@frozen
class Quest:
    id: str
    name: Localized
    about: Localized = NO_TEXT


@frozen
class Handout:
    """A handout is a letter, a map or a drawing that players keep in their notebook."""

    id: str
    name: Localized
    text: Localized = NO_TEXT
    picture: str = ""  # these three are as in a location
    colours: dict[str, str] = field(factory=dict)
    image: str = ""


@frozen
class TableRow:
    text: Localized
    weight: int = 1  # how many faces of the die it takes
    scene: str = ""  # played after the text is told


@frozen
class RandomTable:
    id: str
    name: Localized
    row: tuple[TableRow, ...]


@frozen
class Scene:
    """Of the scenes that an event sets off, the first whose conditions hold is played.

    A condition is a flag, `item:ID`, `coins:N` or `language:ID` (of the whole party), `down:TAG`
    (none of them stands) or `played:SCENE`. The fields from `line` on happen in their order.
    """

    id: str
    on: Literal[
        "call", "enter", "talk", "use", "victory", "defeat", "theft", "caught", "rest", "craft",
        "try",
    ] = "call"  # fmt: skip
    location: str = ""  # with none, anywhere
    subject: str = ""  # a tag, a structure, the item that is crafted or the stat that is tried
    area: tuple[Cell, ...] = ()  # two corners: "enter" then means stepping between them
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    repeats: bool = False  # otherwise an event sets it off only once
    title: Localized = NO_TEXT  # a chapter's heading
    line: tuple[Line, ...] = ()
    set: tuple[str, ...] = ()  # flags
    clear: tuple[str, ...] = ()
    take: tuple[str, ...] = ()  # items
    give: tuple[str, ...] = ()
    coins: int = 0  # may be negative
    everyone: bool = False  # whether the next three touch the whole party or the one hero
    harm: Damage = field(factory=dict)  # never takes the last HP outside a battle
    heal: int = 0
    effect: str = ""  # until the next rest
    level: int = 0  # the party rises to it
    handout: tuple[str, ...] = ()
    done: tuple[str, ...] = ()  # quests that end well…
    failed: tuple[str, ...] = ()  # …and badly
    quest: tuple[str, ...] = ()  # quests that begin
    comfort: bool = False  # this location becomes fit for a rest
    open: tuple[Cell, ...] = ()  # doors here
    reveal: tuple[str, ...] = ()  # tags
    hostile: tuple[str, ...] = ()
    friendly: tuple[str, ...] = ()
    follow: tuple[str, ...] = ()  # they travel and fight with the party
    remove: tuple[str, ...] = ()
    go: str = ""  # a location
    battle: Literal["", "allies", "enemies"] = ""  # the side that begins it
    # Then at most one of these:
    check: Test | None = None
    option: tuple[Option, ...] = ()
    next: tuple[str, ...] = ()  # the first of these scenes whose conditions hold
    draw: str = ""  # a random table
    ending: Literal["", "victory", "defeat"] = ""


OPEN_FIELD = Location(
    "open-field",
    Localized("Open field", "Чистое поле"),
    map="\n".join(["," * 18] * 12),
    entrance=(4, 6),
)


@frozen
class Adventure(Entries):
    format: int
    name: Localized
    location: tuple[Location, ...]  # play begins in the first
    about: Localized = NO_TEXT
    level: int = 1  # of a new party
    difficulty: int = 12  # the usual one, where no GM names another
    scene: tuple[Scene, ...] = ()
    quest: tuple[Quest, ...] = ()
    handout: tuple[Handout, ...] = ()
    table: tuple[RandomTable, ...] = ()

    @cached_property
    def locations(self) -> dict[str, Location]:
        return {one.id: one for one in (OPEN_FIELD, *self.location)}

    @cached_property
    def scenes(self) -> dict[str, Scene]:
        return {one.id: one for one in self.scene}

    @cached_property
    def quests(self) -> dict[str, Quest]:
        return {one.id: one for one in self.quest}

    @cached_property
    def handouts(self) -> dict[str, Handout]:
        return {one.id: one for one in self.handout}

    @cached_property
    def tables(self) -> dict[str, RandomTable]:
        return {one.id: one for one in self.table}


BLANK = Adventure(FORMAT, OPEN_FIELD.name, (OPEN_FIELD,))
