"""Holds the world of an Expedition campaign: a party and the trip that it is on."""

from __future__ import annotations

from operator import attrgetter
from typing import Any, Literal, TypeAlias

from attrs import field, frozen

from dungeons_tui.engine import play, state
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.text.tale import Told

Role: TypeAlias = Literal["hero", "ally", "pet"]
DieKind: TypeAlias = Literal["check", "healing", "coins"]
StageName: TypeAlias = Literal["obstacles", "traps", "minions", "boss", "treasure"]
Outcome: TypeAlias = Literal["won", "fled", "turned-back", "lost"]

MOST_GRAVES = 12
MOST_OUTCOMES = 100
STAGES: tuple[StageName, ...] = ("obstacles", "traps", "minions", "boss", "treasure")
_HP = attrgetter("hp")


@frozen(slots=False)
class Spent:
    """Holds what a character has used up since the party last set out."""

    spells: int = 0
    staff: bool = False
    prayers: int = 0
    touches: int = 0
    rerolls: int = 0
    town_rolls: tuple[str, ...] = ()
    rod: bool = False
    items: tuple[str, ...] = ()  # the staffs and rods in their hands that anyone has used


FRESH = Spent()


@frozen
class Spell:
    """Represents a bonus cast on a character, waiting for their next die of its kind."""

    on: DieKind
    amount: int


@frozen(slots=False)
class Character:
    id: int
    name: str
    race: str
    hp: int
    hero_class: str = ""
    role: Role = "hero"
    owner: int = 0
    coins: int = 0
    items: tuple[str, ...] = ()
    upgrades: tuple[str, ...] = ()
    spent: Spent = FRESH
    spells: tuple[Spell, ...] = ()
    haul: int = 0  # coins just found, which may still be taken as an item
    trips: int = 0
    buried: bool = False  # dead, and past the Elixir's reach
    gender: HeroGender = ""

    @property
    def alive(self) -> bool:
        return self.hp > 0

    @property
    def payer(self) -> int:
        """Return the character whose purse they use, since companions have none of their own."""
        return self.owner or self.id

    def has_unused(self, item: str) -> bool:
        return self.items.count(item) > self.spent.items.count(item)

    def without(self, item: str, *, unused: bool = False) -> Character:
        """Part with an item. Of twins it is a used one, unless told otherwise."""
        spent = self.spent
        if not unused and item in spent.items:
            spent = evolve(spent, items=one_less(spent.items, item))
        return evolve(self, items=one_less(self.items, item), spent=spent)


def one_less(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


@frozen(slots=False)
class Leg:
    """A leg records how one stage of a trip went."""

    stage: StageName
    row: str = ""  # what the opening roll gave
    hazard: str = ""
    hp_lost: int = 0
    deaths: int = 0


@frozen(slots=False)
class Trip:
    number: int = 0
    faction: str = ""
    place: str = ""
    minions: str = ""
    boss: str = ""
    reason: str = ""  # as typed; when empty, the suggested one is told
    suggested_reason: str = ""
    epic: bool = False
    away: bool = False
    won: bool = False
    coins: int = 0
    legs: tuple[Leg, ...] = ()
    fled: bool = False
    slayer: str = ""  # who gave the Boss its last wound
    tale: tuple[Told, ...] = ()
    job: str = ""
    twists: tuple[str, ...] = ()  # the job's among them


@frozen(slots=False)
class Quest:
    """Represents a trip that has been made up, and not yet begun."""

    faction: str
    place: str
    minions: str
    boss: str
    reason: str
    job: str = ""


@frozen(slots=False)
class Meeting:
    """Represents the party's last fight with a Boss."""

    since: int  # the trip on which they first met this one, and not a predecessor
    place: str
    beaten: bool


@frozen(slots=False)
class Grave:
    name: str
    trip: int
    place: str = ""  # none, for a death in town
    stage: str = ""
    killer: str = ""  # a Boss
    gender: HeroGender = ""


@frozen(slots=False)
class Party:
    characters: tuple[Character, ...] = ()
    named_leader: int = 0
    last_id: int = 0
    house_rules: tuple[str, ...] = ()
    language: str = "en"  # of the names that the game suggests
    trip: Trip = Trip()  # the present one, or in town the last
    bosses: int = 0
    fallen: tuple[str, ...] = ()  # heroes who have been replaced
    chosen: tuple[str, ...] = ()  # the GM's secret: the rows that tables will give next
    board: tuple[Quest, ...] = ()  # the jobs on offer in town
    # What the tale remembers. The dictionaries are copied on change, never mutated.
    # The last trip on which each place, reason and Boss was used:
    seen: dict[str, int] = field(factory=dict, hash=False)
    met: dict[str, Meeting] = field(factory=dict, hash=False)  # by Boss
    graves: tuple[Grave, ...] = ()  # the latest `MOST_GRAVES`
    outcomes: tuple[Outcome, ...] = ()  # of the first `MOST_OUTCOMES` trips
    avenged: int = 0

    def __getitem__(self, who: int) -> Character:
        for character in self.characters:
            if character.id == who:
                return character
        raise KeyError(who)

    @property
    def living(self) -> list[Character]:
        return [character for character in self.characters if character.hp > 0]

    @property
    def heroes(self) -> list[Character]:
        return [character for character in self.characters if character.role == "hero"]

    @property
    def living_heroes(self) -> list[Character]:
        return [one for one in self.characters if one.hp > 0 and one.role == "hero"]

    @property
    def revivable(self) -> list[Character]:
        return [hero for hero in self.heroes if not hero.alive and not hero.buried]

    @property
    def has_dead(self) -> bool:
        return not all(map(_HP, self.characters))

    @property
    def leader(self) -> Character:
        heroes = self.living_heroes or self.heroes
        return next((hero for hero in heroes if hero.id == self.named_leader), heroes[0])

    @property
    def on_epic(self) -> bool:
        return self.trip.epic and self.trip.away

    def companion(self, owner: int, role: str) -> Character | None:
        return next((c for c in self.characters if c.owner == owner and c.role == role), None)

    def put(self, changed: Character) -> Party:
        characters = [changed if one.id == changed.id else one for one in self.characters]
        return evolve(self, characters=tuple(characters))

    def change(self, who: int, **changes: Any) -> Party:
        return self.put(evolve(self[who], **changes))

    def spend(self, who: int, **used: Any) -> Party:
        return self.change(who, spent=evolve(self[who].spent, **used))

    def mark_used(self, who: int, item: str) -> Party:
        """Spend an item's use for this trip. A power that is not an item's leaves no mark."""
        one = self[who]
        return self.spend(who, items=(*one.spent.items, item)) if item in one.items else self

    def pay(self, who: int, coins: int) -> Party:
        """Add to the purse that a character uses, or with a negative sum take from it."""
        payer = self[self[who].payer]
        return self.put(evolve(payer, coins=payer.coins + coins)) if coins else self

    def purse(self, who: int) -> int:
        return self[self[who].payer].coins

    def hand(self, who: int, *items: str) -> Party:
        return self.change(who, items=self[who].items + items) if items else self

    def remove(self, who: int) -> Party:
        return evolve(self, characters=tuple(one for one in self.characters if one.id != who))

    def with_grave(self, name: str) -> Party:
        """Remember that a hero has died here."""
        gender: HeroGender = next((one.gender for one in self.characters if one.name == name), "")
        trip, grave = self.trip, Grave(name, self.trip.number, gender=gender)
        if trip.away:
            stage = trip.legs[-1].stage
            killer = trip.boss * (stage == "boss")
            grave = evolve(grave, place=trip.place, stage=stage, killer=killer)
        others = [one for one in self.graves if one.name != name]
        return evolve(self, graves=(*others, grave)[-MOST_GRAVES:])

    def on_trip(self, **changes: Any) -> Party:
        return evolve(self, trip=evolve(self.trip, **changes))

    def reach(self, leg: Leg) -> Party:
        return self.on_trip(legs=(*self.trip.legs, leg))

    def on_leg(self, **changes: Any) -> Party:
        *before, leg = self.trip.legs
        return self.on_trip(legs=(*before, evolve(leg, **changes)))


Play: TypeAlias = play.Play[Party, Content]
View: TypeAlias = state.View[Party, Content]
PlayOrView: TypeAlias = Play | View  # either of the two, for code that only looks
