"""Holds the records that `data/delve` holds. A die is given by its sides."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, TypeAlias

from attrs import evolve, field, frozen

from dungeons_tui.content.feats import Feat
from dungeons_tui.content.records import Named, ReadyParty, Rule
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.model.monsters import Danger, Depth, Move, Ruse, Stage

Check: TypeAlias = Literal["initiative", "traps", "obstacles", "lockpick", "charm", "flight"]
Element: TypeAlias = Literal["", "fire", "cold", "poison", "holy"]
Tier: TypeAlias = Literal["simple", "rare", "precious"]
Nature: TypeAlias = Literal["humanoid", "animal", "undead", "demon", "construct", "horror"]
Kind: TypeAlias = Literal[
    "dagger", "sword", "axe", "staff", "bow", "shield",  # held
    "armour", "cloak", "amulet", "boots", "bag",  # worn
    "light", "rope", "lockpick", "arrows", "talisman", "scroll", "consumable",  # carried
    "trinket",  # carried, for its power
]  # fmt: skip
Power: TypeAlias = Literal[
    "", "armoured-magic", "regrows", "grants", "senses-monsters", "senses-hazards",
    "senses-treasure", "no-wanderers", "way-home", "room-mana", "room-hp", "blood-magic",
    "never-spent", "bites", "more-gold", "unseen-light", "no-ambush", "salvage", "event-die",
    "any-class", "refills",
]  # fmt: skip
EffectKind: TypeAlias = Literal[
    "bolt", "heal", "aid", "ward", "foresight", "seep", "key", "teleport", "vision", "summon",
    "slow", "stoneskin", "form", "double", "haste", "invulnerable", "resurrect", "petrify",
    "enslave", "banish", "xp", "extra-action", "mana", "coat", "living-water",
]  # fmt: skip

MAGIC_POWERS: tuple[Power, ...] = ("armoured-magic", "room-mana", "blood-magic")
MELEE: tuple[Kind, ...] = ("dagger", "sword", "axe", "staff")
HELD: tuple[Kind, ...] = (*MELEE, "bow", "shield")
WORN: tuple[Kind, ...] = ("armour", "cloak", "amulet", "boots", "bag")


@frozen
class Effect:
    """Describes what a spell or a consumable does."""

    kind: EffectKind
    die: int = 0  # of the damage, healing, XP, check, or a form's attack
    element: Element = ""  # of a bolt or a ward
    # A holy bolt's die against the unholy; a form's with an element that the caster chooses.
    greater_die: int = 0
    checks: tuple[Check, ...] = ()  # the rolls that an aid is for
    shines: bool = False  # cancels cloaks
    self_only: bool = False
    amount: int = 0  # a summon's level, damage absorbed, mana restored, a form's HP at level 1
    pool: int = 0  # all that Stoneskin absorbs
    per_level: int = 0  # a form's HP for each further level


@frozen
class Spell(Named):
    tier: Tier
    effect: Effect
    about: Localized


@frozen
class Ware(Named):
    """A ware is a kind of item. A pair of dice is the plain one and a master's."""

    tier: Tier
    kind: Kind
    about: Localized
    dice: tuple[int, ...] = ()  # damage
    greater_dice: tuple[int, ...] = ()  # damage when `when` holds
    # coated: with resin; brittle: against what axes break; or the weapon's own element.
    when: Literal["", "coated", "brittle", "fire", "cold", "poison", "holy"] = ""
    drains: bool = False
    quick: bool = False  # a bow whose shot may share the opening with a spell
    absorbs: int = 0
    uses: int = 0  # durability, charges or arrows; for a light, 1 if a trap uses it up
    check: Check | None = None
    check_dice: tuple[int, ...] = ()
    wards: Element = ""
    capacity: int = 0  # what a bag multiplies the inventory by
    endless: bool = False  # a bag without limit
    rationed: bool = False  # one a level under the scarce shop
    effect: Effect | None = None
    spell: str = ""  # of a scroll or staff
    power: Power = ""
    amount: int = 0  # of what its power gives or takes
    grants: str = ""  # the spell that it puts on a leader as a fight begins


@frozen
class Calling(Named):
    """A calling is a hero's class, such as Warrior or Mage."""

    about: Localized
    hp: int
    hp_per_level: int
    kit: tuple[str, ...]  # three simple items to suggest
    mana: int = 0
    slots: int = 4
    masters: tuple[Kind, ...] = ()
    barred: tuple[Kind, ...] = ()  # "light" bars only hitting with one
    pairs: tuple[Kind, ...] = ()  # weapons that may be held two at once
    with_shield: tuple[Kind, ...] = ()
    skilled: tuple[Check, ...] = ()
    dice: dict[Check, int] = field(factory=dict)  # base dice of its own
    unaided: tuple[Check, ...] = ()  # no item lifts these
    armour_hinders: tuple[Check, ...] = ()
    armour_stops_magic: bool = False
    spells: tuple[str, ...] = ()
    summons: tuple[Nature, ...] = ()  # empty for any
    charms: Nature | None = None
    blows: tuple[int, ...] = ()  # unarmed dice for 0, 1, 2… HP paid
    toughness: int = 0
    never_retreats: bool = False
    undead: bool = False  # drains the slain, cannot be healed, and is unholy
    clumsy: tuple[Kind, ...] = ()  # weapons that deal their lowest die, against any foe


@frozen
class Monster(Named):
    about: Localized
    level: int
    nature: Nature
    hp: int
    die: int
    picture: str = ""
    element: Element = ""
    element_die: int = 0  # 0 with an element: a breath, which is all element
    immune: tuple[Element, ...] = ()  # besides what its nature gives
    brittle: bool = False  # axes do more to it
    ambush: bool = False
    special: Literal["", "charm", "petrify"] = ""
    boss: bool = False
    hp_per_hero: int = 0  # more for each hero after the first, living or not
    regions: tuple[str, ...] = ()  # where it lives; with none, anywhere
    min_depth: int = 0  # the first depth at which it is met
    rumours: tuple[Localized, ...] = ()  # of a keeper, in the order in which they are heard
    # The rest does not count at depth 0, unless the monster has a `min_depth`.
    moves: tuple[Move, ...] = ()  # one a round, over and over; with none, plain blows
    stages: tuple[Stage, ...] = ()
    shifts: tuple[Element, ...] = ()  # one a round: its immunity, and its element if it has one
    hide: int = 0  # taken off each hit, which still deals 1
    ruse: Ruse | None = None

    def against(self, heroes: int) -> Monster:
        if not self.hp_per_hero:
            return self
        return evolve(self, hp=self.hp + self.hp_per_hero * (heroes - 1), hp_per_hero=0)


@frozen
class NatureRule(Named):
    immune: tuple[Element, ...] = ()
    unholy: bool = False
    living: bool = False


@frozen
class Level:
    """A level says what its monsters are worth in XP and loot."""

    xp: int
    drained: int
    gold_dice: tuple[int, ...]
    item: Tier
    gold_bonus: int = 0


@frozen
class Band:
    """A band is the table for rooms up to some distance from the entrance.

    Weights are in percent.
    """

    upto: int
    rooms: dict[str, int]  # monster, trap, obstacle, chest, empty
    levels: tuple[int, ...]
    hazard_die: int
    trap_xp: int
    chest_die: int
    chest_item: Tier


@frozen
class Place(Named):
    """A place describes a room, trap, obstacle or boon."""

    about: Localized
    element: Element = ""  # of a trap
    heals: int = 0  # a boon's die
    mana: int = 0
    regions: tuple[str, ...] = ()  # where it is found; with none, anywhere
    min_depth: int = 0


@frozen
class Region(Named):
    """A region is a part of a dungeon with its own rooms, hazards, monsters and events."""

    about: Localized
    colour: Literal["plain", "quiet", "good", "bad", "magic", "moss", "wood", "water"]
    glyph: str  # what a map may draw its floor with
    rooms: dict[str, int] = field(factory=dict)  # scales each chance of a band, in percent
    locked_chest_percent: int = 0  # instead of the usual
    boon_percent: int = 0


@frozen
class Sign(Named):
    """A sign is what can be noticed at a door. The room holds one of the things in `behind`."""

    behind: tuple[str, ...]


@frozen
class Outcome:
    """An outcome is what comes of an event's option. Amounts grow with the band's hazard die."""

    text: Localized
    hurt: int = 0  # hazard dice
    everyone: bool = False  # is hurt, and not only the hero who tried
    element: Element = ""
    loses: bool = False  # the cheapest item in that hero's pack
    gold: int = 0
    xp: int = 0
    heal: int = 0  # each hero
    mana: int = 0
    item: str = ""
    loot: bool = False  # an item such as a chest here would hold
    find: bool = False
    blessing: str = ""  # a lasting spell, on the leader
    mends: bool = False  # armour, shields and staffs
    raises: bool = False
    rumour: bool = False
    map: int = 0  # how many doors deep
    fight: Nature | None = None
    move: Literal["", "entrance", "deeper"] = ""
    next: str = ""  # the event that follows at once


@frozen
class Option(Named):
    result: Outcome
    failure: Outcome | None = None
    check: Check | None = None  # the hero rolls their die for it,
    die: int = 0  # or else this one
    # Any one of these opens it. A spell is cast, and a consumable is used up.
    classes: tuple[str, ...] = ()
    items: tuple[str, ...] = ()  # ids or kinds
    spells: tuple[str, ...] = ()
    gives: bool = False  # the item that opens it is given up, whatever it is
    gold: int = 0
    hp: int = 0
    luck: int = 0
    offering: bool = False  # it costs the cheapest item in the hero's pack

    @property
    def restricted(self) -> bool:
        return bool(self.classes or self.items or self.spells)

    def outcome(self, failed: bool) -> Outcome:
        return self.failure if failed and self.failure else self.result


@frozen
class RoomEvent(Named):
    """An event is a situation in a room, with options for the party to choose among."""

    about: Localized
    option: tuple[Option, ...]
    picture: str = ""
    regions: tuple[str, ...] = ()
    nearest: int = 0  # the least distance at which it is met
    forced: bool = False  # the party cannot walk on
    wanders: bool = False  # it comes as a wanderer, and has no room of its own
    follows: bool = False  # it comes only as another event's `next`

    @property
    def fleeting(self) -> bool:
        return self.wanders or self.follows

    @property
    def options(self) -> dict[str, Option]:
        return {option.id: option for option in self.option}


@frozen
class Price:
    buy: int
    sell: int
    scarce_level: int
    staff: Localized  # "Apprentice's Staff"


@frozen
class Numbers:
    most_heroes: int
    needs: int
    base_dice: dict[Check, int]
    skilled_dice: dict[Check, int]
    unarmed_die: int
    staff_die: int
    staff_charges: int
    xp_levels: tuple[int, ...]  # the total for level 2, 3…
    radius: int
    lair_distance: int
    size_percent: int  # of the lair's distance and the bands', from depth 1
    loop_percent: int  # of the walls left by the spanning tree, those that get a door
    locked_percent: int  # of those doors
    locked_chest_percent: int
    boon_percent: int  # of empty rooms
    item_percent: int
    slip_needs: int
    relic_score: int
    event_percent: int  # of rooms
    sign_percent: int  # of rooms, those that show a sign at their doors
    find_percent: int  # of locked chests
    wanderer_die: int  # one comes on a 1
    wandering_event_percent: int  # of wanderers


@frozen(eq=False)  # hashed by identity, so that what follows from it can be cached
class Content:
    numbers: Numbers
    price: dict[Tier, Price]
    level: tuple[Level, ...]
    band: tuple[Band, ...]
    calling: tuple[Calling, ...]
    ready_party: tuple[ReadyParty, ...]
    hero_names: tuple[Localized, ...]
    ware: tuple[Ware, ...]
    spell: tuple[Spell, ...]
    nature: tuple[NatureRule, ...]
    monster: tuple[Monster, ...]
    depth: tuple[Depth, ...]
    party_size: tuple[Danger, ...]  # for one hero, two…
    room: tuple[Place, ...]  # the first is the entrance and the second the lair
    trap: tuple[Place, ...]
    obstacle: tuple[Place, ...]
    boon: tuple[Place, ...]
    region: tuple[Region, ...]
    sign: tuple[Sign, ...]
    event: tuple[RoomEvent, ...]
    find: tuple[Ware, ...]  # items that no shop sells
    feat: tuple[Feat, ...]
    rule: tuple[Rule, ...]
    house_rule: tuple[Rule, ...]

    @cached_property
    def callings(self) -> dict[str, Calling]:
        return {calling.id: calling for calling in self.calling}

    @cached_property
    def spells(self) -> dict[str, Spell]:
        return {spell.id: spell for spell in self.spell}

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return {monster.id: monster for monster in self.monster}

    @cached_property
    def keepers(self) -> list[Monster]:
        return [monster for monster in self.monster if monster.boss]

    @cached_property
    def summons(self) -> list[Monster]:
        """Return the monsters that a spell may call: the common ones, which live at every depth."""
        return [monster for monster in self.monster if not (monster.boss or monster.min_depth)]

    @cached_property
    def natures(self) -> dict[str, NatureRule]:
        return {nature.id: nature for nature in self.nature}

    @cached_property
    def places(self) -> dict[str, Place]:
        return {place.id: place for place in (*self.room, *self.trap, *self.obstacle, *self.boon)}

    @cached_property
    def regions(self) -> dict[str, Region]:
        return {region.id: region for region in self.region}

    @cached_property
    def signs(self) -> dict[str, Sign]:
        return {sign.id: sign for sign in self.sign}

    @cached_property
    def events(self) -> dict[str, RoomEvent]:
        return {event.id: event for event in self.event}

    @cached_property
    def finds(self) -> dict[str, Ware]:
        """Return the finds by id. One gives way to an older pack's item with the same id."""
        return {ware.id: ware for ware in self.find if ware.id not in self.for_sale}

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return {**self.for_sale, **self.finds}

    @cached_property
    def givers(self) -> dict[Power, set[str]]:
        """Return the ids of the items that give each power."""
        powers = {ware.power for ware in self.wares.values()}
        return {one: {key for key, w in self.wares.items() if w.power == one} for one in powers}

    @cached_property
    def for_sale(self) -> dict[str, Ware]:
        """Return what the shop sells, including every spell's scroll and staff."""
        written = [self._scroll(spell) for spell in self.spell]
        charged = [self._staff(spell) for spell in self.spell]
        return {ware.id: ware for ware in (*self.ware, *written, *charged)}

    @cached_property
    def names(self) -> dict[str, Localized]:
        things = (
            *(self.events, self.finds),  # first, so that an older pack's names stand
            *(self.callings, self.spells, self.monsters, self.places, self.for_sale),
        )
        return {key: named.name for catalogue in things for key, named in catalogue.items()}

    def _scroll(self, spell: Spell) -> Ware:
        name = Localized(f"Scroll: {spell.name.en}", f"Свиток: {spell.name.ru}")
        return Ware(f"scroll-{spell.id}", name, spell.tier, "scroll", spell.about, spell=spell.id)

    def _staff(self, spell: Spell) -> Ware:
        name = Localized(f"Staff: {spell.name.en}", f"Посох: {spell.name.ru}")
        numbers = self.numbers
        return Ware(
            f"staff-{spell.id}",
            name,
            spell.tier,
            "staff",
            self.price[spell.tier].staff,
            dice=(numbers.staff_die,),
            uses=numbers.staff_charges,
            spell=spell.id,
        )
