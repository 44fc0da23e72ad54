"""Holds the records that `data/expedition` holds."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import field, frozen

from dungeons_tui.content.feats import Feat
from dungeons_tui.content.records import Named, ReadyParty, Rule
from dungeons_tui.engine.text import Localized

Skill: TypeAlias = Literal[
    "pathfinding", "obstacles", "traps", "battle", "treasure", "carousing", "gambling", "stealing"
]
# The fields of `Effects` that the rules look for by name, to learn what gives them.
Power: TypeAlias = Literal[
    "unhealable", "no_gambling", "extra_magic", "greater_prayer", "start_coins_die", "tips_die",
    "homecoming_die", "potion_die", "revives_with",
]  # fmt: skip
TwistStage: TypeAlias = Literal["pathfinding", "obstacles", "traps", "minions", "boss", "treasure"]
Moment: TypeAlias = Literal[
    "first", "epic", "mourning", "after-flight", "after-turning-back", "after-victory",
    "road", "rematch", "revenge", "successor",
    "clear-road", "hazard", "no-traps", "campfire", "silence", "minions",
    "boss", "boss-again", "boss-beaten", "avenged", "death", "companion-death",
    "won", "fled", "turned-back", "lost", "toast", "town",
]  # fmt: skip

RISKS = (1, 2, 3)  # of jobs
FURY_ROUND = 3
_NO_WORDS = Localized()


@frozen
class Effects:
    """Holds all that a race, class or purchase can do. A die is given by its sides, 3 or 6."""

    hp: int = 0
    bonus: dict[Skill, int] = field(factory=dict)
    ward: int = 0  # off all damage
    armour: int = 0  # off damage in fights
    extra_wounds: int = 0
    spells: int = 0
    prayers: int = 0  # heal anyone
    touches: int = 0  # heal another
    rerolls: int = 0
    unhealable: bool = False
    no_gambling: bool = False
    extra_magic: bool = False
    greater_prayer: bool = False
    start_coins_die: int = 0
    tips_die: int = 0
    homecoming_die: int = 0
    potion_die: int = 0
    revives_with: int = 0


@frozen
class Source(Named):
    """A source is anything that gives a character effects: a race, a class or a ware."""

    about: Localized
    effects: Effects = field(factory=Effects)


@frozen
class Race(Named):
    kin: str


@frozen
class Ware(Source):
    price: int = field(kw_only=True)
    kind: Literal["gear", "consumable", "upgrade", "pet", "ally"] = field(kw_only=True)
    only_for: str = ""  # a class

    @property
    def is_item(self) -> bool:
        return self.kind in ("gear", "consumable")


@frozen
class Row(Named):
    upto: int
    about: Localized
    die: int = 0
    times: int = 1


@frozen
class Table(Named):
    """A table gives the results of a d6 roll, worst row first."""

    rows: tuple[Row, ...]

    def rank(self, total: int) -> int:
        return bisect_left(self._limits, total)

    @cached_property
    def _limits(self) -> list[int]:
        """Return the highest total of each row but the last, which takes all the rest."""
        return [row.upto for row in self.rows[:-1]]

    def ranks(self, bonus: int) -> list[int]:
        """Return the row that each face of the die leads to."""
        if bonus not in self._ranks:
            self._ranks[bonus] = [self.rank(face + bonus) for face in range(1, 7)]
        return self._ranks[bonus]

    @cached_property
    def _ranks(self) -> dict[int, list[int]]:
        return {}

    def row(self, total: int) -> Row:
        return self.rows[self.rank(total)]

    @cached_property
    def needs(self) -> int:
        """Return the least total that escapes the worst row."""
        return self.rows[0].upto + 1


@frozen
class Place(Named):
    at: Localized = _NO_WORDS  # "in the Black Keep"


@frozen
class Villain(Named):
    """Represents a faction's Boss."""

    picture: str = ""
    called: Localized = _NO_WORDS  # "the lich"


@frozen
class Faction(Named):
    minions: tuple[Named, ...]
    bosses: tuple[Villain, ...]
    places: tuple[Place, ...]
    reasons: tuple[Named, ...]


@frozen
class Passage:
    """Represents a sentence or two that may be told at one moment of a trip."""

    id: str
    when: Moment
    text: Localized
    about: str = ""  # the hazard, minions, Boss, reason or stage that it is only for


@frozen
class Change:
    """Describes what a twist changes at one stage of a trip."""

    bonus: int = 0  # to every roll
    damage: int = 0
    piercing: bool = False  # nothing reduces the damage
    no_help: bool = False
    # The rest are for fights.
    wounds: int = 0  # more that are needed to win
    opening: int = 0  # to attacks in the first round
    defend: int = 0
    fury: int = 0  # more damage from `FURY_ROUND` on
    regrowth: int = 0  # wounds that the foe heals after every second round
    drain: int = 0  # wounds that the foe heals at each miss
    theft: int = 0  # coins lost at each miss
    hold: int = 0  # more rounds before the party may flee


@frozen
class Twist(Named):
    foe: str  # a faction or a Boss
    stages: dict[TwistStage, Change]


@frozen
class Job(Named):
    """A job changes a trip as a twist does, and pays each hero for a victory."""

    risk: int
    pay: int
    stages: dict[TwistStage, Change]


@frozen
class Hazard(Named):
    row: str  # the result that it illustrates


@frozen
class Numbers:
    hp: int
    coins: int
    most_heroes: int
    item_cap: int
    help: int
    defend: int
    cheat: int
    cheat_die: int
    spell: int
    strong_spell: int
    healing_die: int
    greater_healing_die: int
    epic_penalty: int
    epic_damage: int
    epic_treasure: int
    stake_limit: int
    boss_score: int
    epic_score: int


@frozen(eq=False)  # hashed by identity, so that what follows from it can be cached
class Content:
    numbers: Numbers
    table: tuple[Table, ...]
    kin: tuple[Source, ...]
    race: tuple[Race, ...]
    hero_class: tuple[Source, ...]
    ware: tuple[Ware, ...]
    faction: tuple[Faction, ...]
    hazard: tuple[Hazard, ...]
    place: tuple[Place, ...]  # these and the reasons fit any faction
    reason: tuple[Named, ...]
    passage: tuple[Passage, ...]
    twist: tuple[Twist, ...]
    job: tuple[Job, ...]
    feat: tuple[Feat, ...]
    rule: tuple[Rule, ...]
    house_rule: tuple[Rule, ...]
    ready_party: tuple[ReadyParty, ...]
    hero_names: tuple[Localized, ...]
    pet_names: tuple[Localized, ...]
    pet_race: str  # of a pet that is bought with none named

    @cached_property
    def tables(self) -> dict[str, Table]:
        return {table.id: table for table in self.table}

    @cached_property
    def rows(self) -> dict[str, Row]:
        return {row.id: row for table in self.table for row in table.rows}

    @cached_property
    def races(self) -> dict[str, Source]:
        """Return each race with the effects of its kin."""
        kin = {group.id: group for group in self.kin}
        return {r.id: Source(r.id, r.name, kin[r.kin].about, kin[r.kin].effects) for r in self.race}

    @cached_property
    def classes(self) -> dict[str, Source]:
        return {hero_class.id: hero_class for hero_class in self.hero_class}

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return {ware.id: ware for ware in self.ware}

    @cached_property
    def items(self) -> dict[str, Ware]:
        return {ware.id: ware for ware in self.ware if ware.is_item}

    @cached_property
    def upgrades(self) -> dict[str, Ware]:
        return {ware.id: ware for ware in self.ware if ware.kind == "upgrade"}

    @cached_property
    def factions(self) -> dict[str, Faction]:
        return {faction.id: faction for faction in self.faction}

    @cached_property
    def scenery(self) -> dict[str, Localized]:
        """Return the names of minions, bosses, places, reasons and hazards."""
        lists = [(*f.minions, *f.bosses, *f.places, *f.reasons) for f in self.faction]
        general = (self.hazard, self.place, self.reason)
        return {named.id: named.name for part in (*lists, *general) for named in part}

    @cached_property
    def bosses(self) -> dict[str, Villain]:
        return {boss.id: boss for faction in self.faction for boss in faction.bosses}

    @cached_property
    def places(self) -> dict[str, Place]:
        own = (place for faction in self.faction for place in faction.places)
        return {place.id: place for place in (*own, *self.place)}

    @cached_property
    def passages(self) -> dict[str, Passage]:
        return {passage.id: passage for passage in self.passage}

    @cached_property
    def passages_for(self) -> dict[tuple[Moment, str], list[Passage]]:
        """Return the passages by their moment and what they are about."""
        found: dict[tuple[Moment, str], list[Passage]] = {}
        for passage in self.passage:
            found.setdefault((passage.when, passage.about), []).append(passage)
        return found

    @cached_property
    def jobs(self) -> dict[str, Job]:
        return {job.id: job for job in self.job}

    @cached_property
    def twists(self) -> dict[str, Twist | Job]:
        """Return the twists of foes and of jobs."""
        return {**{twist.id: twist for twist in self.twist}, **self.jobs}

    def cheapest(self, fits: Callable[[Ware], object]) -> Ware | None:
        return min(filter(fits, self.ware), key=lambda ware: ware.price, default=None)

    def twists_of(self, foe: str) -> list[Twist]:
        return [twist for twist in self.twist if twist.foe == foe]

    def table_of(self, row: str) -> Table:
        return next(table for table in self.table if self.rows[row] in table.rows)
