"""These records are a campaign's state: creatures, changes to each location, and the battle."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter
from typing import Literal, TypeAlias, TypeVar

from attrs import field, frozen

from dungeons_tui.engine import play, state
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Location, Note
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, Compendium, Item
from dungeons_tui.games.dmd.model.enums import (
    Affinity,
    Cell,
    Damage,
    DamageType,
    Language,
    Side,
    Stat,
)
from dungeons_tui.games.dmd.model.notebook import Page

T = TypeVar("T")

SOMEONE = Localized("Someone", "Кто-то")
COINS = "coins"  # a purse, where an item's id could stand
MOST = 9999  # of any number that is typed in

_ID = attrgetter("id")


@frozen
class Timed:
    """This is an effect on a creature, with how long it lasts."""

    effect: str  # an id, or whatever the GM typed
    rounds: int = 0  # with none, it lasts until a rest
    until: int = 0  # it counts down as this creature's turn begins


@frozen
class Counter:
    name: str  # an ability's id, or whatever a player typed
    value: int
    most: int
    rests: bool = True  # a rest restores it


@frozen(slots=False)
class Creature:
    id: int
    name: Localized
    hp: int
    max_hp: int
    defence: int
    kind: str = ""  # a hero's calling, or an entry of the compendium
    hero: bool = False
    place: str = ""
    at: Cell = NOWHERE
    side: Side = "allies"
    level: int = 1
    speed: int = 6
    mana: int = 0
    max_mana: int = 0
    attack: int = 0
    stats: dict[Stat, int] = field(factory=dict)
    fist: Damage = field(factory=dict)
    affinities: dict[DamageType, Affinity] = field(factory=dict)
    languages: tuple[Language, ...] = ()
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    hand: str = ""
    worn: tuple[str, ...] = ()
    pack: tuple[str, ...] = ()
    coins: int = 0
    counters: tuple[Counter, ...] = ()
    effects: tuple[Timed, ...] = ()
    initiative: int = 0
    prone: bool = False
    fled: bool = False  # off the board: until the battle ends, or for good if it is an enemy
    dead: bool = False
    chosen: tuple[int, ...] = ()  # the levels whose choice a hero has made
    gender: HeroGender = ""
    # The rest is for NPCs.
    tag: str = ""
    about: Localized = NO_TEXT
    sells: tuple[str, ...] = ()
    bystander: bool = False
    follows: bool = False
    hidden: bool = False
    nameless: bool = False  # so it gets a number when the party first sees it
    number: int = 0  # among its namesakes, in the order in which the party met them
    # The id that players know it by. These follow the order of meeting, so they have no gaps.
    alias: int | None = None  # 0 until the party meets it; with none, players use the true id
    met: bool = False
    disclosed: bool = False  # players know its numbers
    sized_up: bool = False  # players know what it carries
    studied_by: tuple[int, ...] = ()
    learnt: tuple[DamageType, ...] = ()  # the affinities that players have seen at work

    @property
    def up(self) -> bool:
        """Says whether it is conscious and has not fled."""
        return self.hp > 0 and not self.fled

    @property
    def unsuspected(self) -> bool:
        """Says whether it is an NPC whose presence the players must not learn of."""
        return not self.hero and (self.hidden or not self.met)

    @property
    def label(self) -> Localized:
        if not self.nameless:
            return self.name
        mark = self.number or f"#{self.id}"
        return Localized(
            f"{self.name.spellings('en')} {mark}",
            f"{self.name.spellings('ru')} {mark}",
            self.name.forms,
        )

    @property
    def open_label(self) -> Localized:
        """Returns the label without an id, for players who see it before it is numbered."""
        return self.label if self.number else self.name

    def joined_to_side(self, side: Side) -> Creature:
        """Returns it on this side, and no longer a bystander or a follower."""
        return evolve(self, side=side, bystander=False, follows=False)

    def refreshed(self) -> Creature:
        """Returns it with the mana and counters that a rest restores, and no effects."""
        counters = tuple(evolve(c, value=c.most) if c.rests else c for c in self.counters)
        return evolve(self, mana=self.max_mana, counters=counters, effects=(), prone=False)

    def score(self, stat: Stat) -> int:
        return self.stats.get(stat, 10)


@frozen
class Pile:
    at: Cell = NOWHERE
    items: tuple[str, ...] = ()
    coins: int = 0
    thrown: bool = False  # picking it up is free
    seen: bool = False


@frozen(slots=False)
class Site:
    """A site holds what play has changed in a location. A mask has a hexadecimal number per row."""

    visits: int = 0
    seen: tuple[str, ...] = ()
    lit: tuple[str, ...] = ()  # in sight by the GM's hand…
    dark: tuple[str, ...] = ()  # …and out of it
    cells: dict[str, str] = field(factory=dict)  # "x,y": the sign that replaces the map's
    recalled: dict[str, str] = field(factory=dict)  # the same, as the party last saw them
    piles: tuple[Pile, ...] = ()
    notes: tuple[Note, ...] = ()  # only in older saves; see `World.notes`
    tried: tuple[str, ...] = ()  # "hero x,y": locks that have not given way since the last rest
    comfort: bool = False
    grown: Cell = (0, 0)  # the columns and rows that merges have added at the left and on top


@frozen
class OpenTurn:
    """This is what is left of a turn that runs alongside the current one."""

    who: int
    action: bool = False
    bonus: bool = False
    movement: int = 0


@frozen
class Hazard:
    """A hazard, such as a falling roof, has a place in the order and is no creature."""

    name: str
    before: int = 0  # the creature whose turn it precedes; with none, it begins the round
    round: int = 0  # the last in which its turn came
    left: int = 0  # its turns until it strikes, once; with none, it acts on each
    hidden: bool = False


@frozen(slots=False)
class Fight:
    """This is the state of a battle: its order, its round and the current turn."""

    place: str = ""  # none outside a battle
    origin: str = ""  # the side view that it came from
    first: Side = "allies"
    order: tuple[int, ...] = ()  # within each side; the unconscious keep their places
    done: tuple[int, ...] = ()  # those whose turn has come this round
    round: int = 0
    turn: int = 0
    action: bool = False  # what is left of the turn
    bonus: bool = False
    movement: int = 0
    # What was on a side view's map before the battle came there, and stays when it leaves:
    residents: tuple[int, ...] = ()
    piles: tuple[Pile, ...] = ()
    # While a secret turn runs alongside the one that players see (combat/secret_turns.py):
    other_turn: OpenTurn | None = None
    secret: bool = False  # which of the two the current turn is
    owed: tuple[int, ...] = ()  # whose secret turns come after it
    hazards: tuple[Hazard, ...] = ()

    def open_turn(self) -> OpenTurn:
        return OpenTurn(self.turn, self.action, self.bonus, self.movement)

    def swapped(self) -> Fight:
        """Makes the other open turn, if there is one, the current turn."""
        if (other := self.other_turn) is None:
            return self
        return evolve(
            self,
            turn=other.who,
            action=other.action,
            bonus=other.bonus,
            movement=other.movement,
            other_turn=self.open_turn(),
            secret=not self.secret,
        )

    def public(self) -> Fight:
        """Makes the turn that players see the current turn."""
        return self.swapped() if self.secret else self


@frozen
class Request:
    """A request waits for the GM's ruling. Unlike a question, it holds nobody up."""

    what: Literal["try", "roll", "rest", "theft", "travel", "battle"]
    who: int
    text: str = ""
    whom: int = 0
    total: int = 0
    place: str = ""  # where a journey or a battle was asked for
    to: str = ""
    way: Localized = NO_TEXT  # the exit's name
    alone: bool = False


@frozen
class AskedCheck:
    """This is a check that the GM has asked a player to roll. It holds nobody up."""

    who: int
    stat: Stat
    difficulty: int | None = None
    how: tuple[str, ...] = ()  # as in `check`
    real: bool = False  # it is rolled with real dice…
    faces: tuple[int, ...] = ()  # …which have shown these so far


@frozen
class Jotting:
    """This is a private note that the GM has written in play."""

    place: str
    note: Note
    erases: bool = False  # it only cancels an equal note of `Site.notes`
    adventure: int = 0  # whose location it is on
    grown: Cell = (0, 0)  # its site's, when it was written

    def placed_on(self, site: Site) -> Note:
        """Returns the note with its cell counted as on the site's present map.

        A merge cannot rewrite the cell, because notes stand outside undo and merges do not.
        """
        if self.note.at == NOWHERE or self.grown == site.grown:
            return self.note
        x, y = (self.note.at[axis] + site.grown[axis] - self.grown[axis] for axis in (0, 1))
        return evolve(self.note, at=(x, y) if min(x, y) >= 0 else NOWHERE)


@frozen(slots=False)
class AdventureState:
    """This is where one of a campaign's adventures stands."""

    id: int  # the revision that brought it; see adventures/revisions.py
    revision: int = 0  # its present version
    name: Localized = NO_TEXT
    ending: str = ""  # the last that it came to
    places: dict[str, Localized] = field(factory=dict)  # those that the party has been to
    heroes: int = 0  # how many it was stocked for; with none, those who began the campaign
    cast: tuple[int, ...] = ()  # the id that each of its placed creatures was given, or 0
    left: str = ""  # while the party is away, its part of the world; see adventures/switching.py


@frozen(slots=False)
class World:
    creatures: tuple[Creature, ...]  # in the order of their ids
    sites: dict[str, Site]
    stage: str  # the location on the table
    next_id: int
    came_from: str = ""
    next_alias: int = 0  # with none, as in older saves, it is `next_id`
    fight: Fight = field(factory=Fight)
    flags: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # scenes, options taken and structures examined
    requests: tuple[Request, ...] = ()
    resting: bool = False
    asked: tuple[AskedCheck, ...] = ()
    allowed: tuple[Literal["travel", "battle"], ...] = ()  # players need not ask the GM for these
    inventions: tuple[Item, ...] = ()  # items that the GM has made at the table
    notebook: tuple[Page, ...] = ()
    # Only actions that stand outside undo change these, so an undo can pass beneath them.
    notes: tuple[Jotting, ...] = ()
    writings: tuple[Page, ...] = ()  # the rest of the notebook
    evening: int = 1
    # NPCs, sites, flags and scenes are those of the adventure in play. Other ones may share ids.
    adventure: int = 0
    adventures: tuple[AdventureState, ...] = ()  # none until the first one is left or changed

    def find(self, who: int) -> Creature | None:
        creatures = self.creatures
        at = bisect_left(creatures, who, key=_ID)
        return creatures[at] if at < len(creatures) and creatures[at].id == who else None

    def __getitem__(self, who: int) -> Creature:
        if (found := self.find(who)) is None:
            raise KeyError(who)
        return found

    def label(self, who: int) -> Localized:
        found = self.find(who)
        return found.label if found else SOMEONE

    @property
    def heroes(self) -> list[Creature]:
        return _heroes(self)

    @property
    def party(self) -> list[Creature]:
        return [one for one in _heroes(self) if not one.dead]

    @property
    def leader(self) -> Creature:
        heroes = self.heroes
        return next((one for one in heroes if one.up), heroes[0])

    @property
    def fighting(self) -> bool:
        return bool(self.fight.place)

    @property
    def adventure_state(self) -> AdventureState:
        return next((one for one in self.adventures if one.id == self.adventure), AdventureState(0))

    def inside(self, place: str) -> list[Creature]:
        return _inside(self, place)

    def site(self, place: str) -> Site:
        return self.sites.get(place, _UNTOUCHED)

    def jottings_on(self, place: str) -> list[Jotting]:
        """Lists what the GM has written on a location and not erased, the oldest first."""
        own = [one for one in self.notes if (one.adventure, one.place) == (self.adventure, place)]
        older = [*self.site(place).notes]
        for one in own:
            if one.erases and one.note in older:
                older.remove(one.note)
        kept = [Jotting(place, note, adventure=self.adventure) for note in older]
        return kept + [one for one in own if not one.erases]

    def notes_on(self, place: str) -> list[Note]:
        return [one.placed_on(self.site(place)) for one in self.jottings_on(place)]

    def put(self, *changed: Creature) -> World:
        creatures = list(self.creatures)
        for one in changed:
            creatures[bisect_left(creatures, one.id, key=_ID)] = one
        return evolve(self, creatures=tuple(creatures))

    def with_new(self, creature: Creature) -> World:
        """Adds a creature that has the next id. Players learn a hero's alias at once."""
        alias, known = self.next_alias or self.next_id, creature.hero
        creatures = (*self.creatures, evolve(creature, alias=alias if known else 0))
        return evolve(self, creatures=creatures, next_id=creature.id + 1, next_alias=alias + known)

    def with_site(self, place: str, site: Site) -> World:
        return evolve(self, sites={**self.sites, place: site})

    def with_fight(self, fight: Fight) -> World:
        return evolve(self, fight=fight)


_UNTOUCHED = Site()


@per_record
def _inside(world: World, place: str) -> list[Creature]:
    return [one for one in world.creatures if one.place == place and not one.fled]


@per_record
def revisions_in_use(world: World) -> tuple[int, ...]:
    """Lists the version of each adventure: the one in play, and then the latest first."""
    others = (one.revision for one in world.adventures if one.id != world.adventure)
    return (world.adventure_state.revision, *sorted(others, reverse=True))


@per_record
def _heroes(world: World) -> list[Creature]:
    return [one for one in world.creatures if one.hero]


@frozen(slots=False)
class Content:
    """This joins the compendium and the adventure. A player's view has only the known parts."""

    book: Compendium
    adventure: Adventure
    # Only in a view, worked out from the story's secrets:
    fresh: frozenset[str] = frozenset()  # tags and structures that have something new
    barred: frozenset[tuple[str, str]] = frozenset()  # exits, by where they lead from and to
    in_sight: dict[str, dict[int, int]] = field(factory=dict)  # for each place, rows of bits
    revised: bool = False  # the campaign has had more than its first adventure

    def location(self, place: str) -> Location:
        return self.adventure.locations[place]


Play: TypeAlias = play.Play[World, Content]
View: TypeAlias = state.View[World, Content]
PlayOrView: TypeAlias = Play | View  # either of the two, for code that only looks


def has_no_gm(now: PlayOrView) -> bool:
    """Says whether the party's seat is acting, in which case the app takes the GM's part."""
    return now.seat.role == "party"


def knows(now: PlayOrView, creature: Creature) -> bool:
    """Says whether this seat may see the creature's numbers."""
    return creature.hero or creature.disclosed or now.seat.role == "gm"


def plays(now: PlayOrView, creature: Creature) -> bool:
    """Says whether the creature is a hero, this seat's companion, or an NPC at the GM's seat."""
    return creature.hero or now.seat.role == "gm" or creature.id in now.seat.heroes


def as_gm(play: Play) -> View:
    return state.View(state.GM, play.content, play.world, play.phase, ())


def without(things: tuple[T, ...], thing: T) -> tuple[T, ...]:
    at = things.index(thing)
    return things[:at] + things[at + 1 :]


def key_of(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)


def nearest(creatures: list[Creature], cell: Cell, most: int) -> list[Creature]:
    """Lists so many of the creatures, the nearest to a cell first."""
    x, y = cell  # `distance` is written out, since there may be thousands
    return sorted(creatures, key=lambda one: max(abs(one.at[0] - x), abs(one.at[1] - y)))[:most]


def carried(one: Creature) -> tuple[str, ...]:
    return (*one.pack, *one.worn, *([one.hand] if one.hand else []))


def own_heroes(view: View) -> list[Creature]:
    """Lists the living heroes that this seat plays."""
    seat = view.seat
    return [one for one in view.world.party if seat.role != "player" or one.id in seat.heroes]
