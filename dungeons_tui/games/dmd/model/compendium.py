"""The compendium holds the callings, spells, abilities, effects, items, recipes and creatures."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from attrs import evolve, field, fields_dict, frozen

from dungeons_tui.content.records import Named, ReadyParty
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.enums import (
    ActionKind,
    Affinity,
    Damage,
    DamageType,
    Language,
    Roll,
    Stat,
)

NO_TEXT = Localized()
PLAIN_ATTACK = "attack"  # in a routine, a blow or a shot with what is in hand
SEARED = "seared"  # the effect that keeps a creature from regenerating


@frozen
class Effect(Named):
    """An effect changes its bearer's numbers: for some rounds or, as a trait, for good."""

    about: Localized = NO_TEXT
    harmful: bool = False
    attack: int = 0  # added to attack rolls
    checks: int = 0  # added to checks
    damage: int = 0  # added to the first damage type of a weapon or a fist
    defence: int = 0
    speed: int = 0
    advantage: tuple[Roll, ...] = ()
    disadvantage: tuple[Roll, ...] = ()
    reroll: tuple[Roll, ...] = ()
    reroll_on: Literal["failure", "success"] = "failure"
    once: bool = False  # ends with the first of its bearer's rolls that it changes
    exposed: bool = False  # attacks on its bearer have advantage
    guarded: bool = False  # attacks on its bearer have disadvantage
    stuns: bool = False  # no main or bonus action
    bonus: tuple[ActionKind, ...] = ()  # these may be taken as the bonus action
    harm: Damage = field(factory=dict)  # as its bearer's turn begins
    heal: int = 0  # likewise
    affinities: dict[DamageType, Affinity] = field(factory=dict)
    stopped_by: tuple[DamageType, ...] = ()  # such damage cancels the next turn's `heal`
    flies: bool = False


@frozen
class Power(Named):
    """A power is a spell, an ability, or what an item does when it is used."""

    about: Localized = NO_TEXT
    level: int = 0  # a spell's, and so its cost in mana
    school: Localized = NO_TEXT
    uses: int = 0  # an ability's, between rests; with none it is free to repeat
    bonus: bool = False  # takes the bonus action instead of the main one
    aim: Literal["self", "ally", "enemy", "cell"] = "enemy"
    range: int = 1
    radius: int = 0  # with one, it touches everyone that near to what it is aimed at…
    only: Literal["all", "allies", "enemies"] = "all"  # …or only its user's friends or foes
    attack: bool = False  # each target needs an attack roll, with `stat`
    stat: Stat = "int"
    weapon: bool = False  # an attack with what is in hand, at its range, plus `damage`
    damage: Damage = field(factory=dict)
    drain: bool = False  # its user heals half of the damage
    heal: int = 0
    mana: int = 0
    cures: bool = False  # ends harmful effects
    prone: bool = False
    effect: str = ""
    rounds: int = 1  # the effect ends as this many of its user's turns have begun
    blink: bool = False  # its user moves to the cell that it is aimed at
    to_hit: int | None = None  # its attack's bonus, in place of the stat's and the user's skill
    half: bool = False  # a miss still deals half of the damage
    shape: Literal["burst", "cone", "line"] = "burst"  # the last two run `range` from its user
    recharge: int = 0  # it is ready again as this many of its user's turns have begun
    routine: tuple[str, ...] = ()  # the attacks that it is made of, which then cost nothing

    @property
    def is_area(self) -> bool:
        return bool(self.radius) or self.shape != "burst"


_PLAIN_ATTACK = Power(PLAIN_ATTACK, Localized("Attack", "Атака"), weapon=True)


@frozen
class Item(Named):
    about: Localized = NO_TEXT
    kind: Literal["weapon", "armour", "consumable", "ration", "material", "treasure"] = "treasure"
    price: int = 0  # with none, no merchant buys it
    damage: Damage = field(factory=dict)
    range: int = 1  # a weapon with more is shot: it uses Dexterity and needs sight
    attack: int = 0
    slot: Literal["body", "shield", "charm"] = "body"  # one piece of armour is worn in each
    defence: int = 0
    speed: int = 0
    trait: str = ""  # an effect that it gives while worn or held
    power: str = ""  # a consumable's: an ability or a spell, which then costs nothing


@frozen
class Recipe:
    makes: str  # the item, and the recipe's id
    needs: tuple[str, ...]
    count: int = 1


@frozen
class Level:
    """A level lists what a hero gains on reaching it. The first is a new hero's."""

    hp: int = 0
    mana: int = 0
    defence: int = 0
    speed: int = 0
    attack: int = 0
    stats: dict[Stat, int] = field(factory=dict)
    powers: tuple[str, ...] = ()  # spells and abilities
    traits: tuple[str, ...] = ()
    choice: tuple[str, ...] = ()  # powers or traits, of which the player takes one


@frozen
class Calling(Named):
    gist: Localized  # how it plays, in a few words with no full stop
    about: Localized
    stats: dict[Stat, int]  # a suggested way to spend the points
    language: Language  # suggested, besides Common
    kit: tuple[str, ...]  # its first weapon is held and its armour worn
    level: tuple[Level, ...]
    coins: int = 0
    picture: str = ""


@frozen
class Feature:
    """This is a named paragraph for the GM to read. The rules do nothing with it."""

    name: Localized
    text: Localized = NO_TEXT


@frozen
class Stage:
    """This is how a creature changes, once and for good, when it is badly enough hurt."""

    at: int  # the percentage of its HP that is left, or less
    trait: str  # the effect that it gains, which also marks the stage as reached
    text: Localized = NO_TEXT  # what the table is told
    powers: tuple[str, ...] = ()


@frozen
class Kind(Named):
    """A kind is the stat block from which creatures are made."""

    hp: int
    defence: int
    about: Localized = NO_TEXT
    level: int = 1  # a rough guide: a fair match for one hero of this level
    mana: int = 0
    speed: int = 6
    stats: dict[Stat, int] = field(factory=dict)  # 10 where none is given
    attack: int = 0
    fist: Damage = field(factory=dict)  # its claws or teeth, in place of a common fist
    affinities: dict[DamageType, Affinity] = field(factory=dict)
    powers: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    languages: tuple[Language, ...] = ()
    kit: tuple[str, ...] = ()
    coins: int = 0
    picture: str = ""
    boss: bool = False  # it is a match for four heroes of its level
    feature: tuple[Feature, ...] = ()
    stage: tuple[Stage, ...] = ()
    flees_at: int = 0  # it runs away with this percentage of its HP left, or less

    @property
    def is_townsfolk(self) -> bool:
        """Tells whether it is more likely met as a friend, as a commoner or a merchant is."""
        return not self.level and "common" in self.languages


@frozen
class Numbers:
    bonus: tuple[int, ...]  # for each score from 1 to 20
    points: int
    lowest_score: int
    score_costs: tuple[int, ...]  # for each score from the lowest up
    fist: Damage
    most_heroes: int
    notice: int  # with no GM, enemies attack a hero whom they see this near


@frozen
class Entries:
    """These are the lists of the compendium that an adventure may add to."""

    effect: tuple[Effect, ...] = field(default=(), kw_only=True)
    spell: tuple[Power, ...] = field(default=(), kw_only=True)
    ability: tuple[Power, ...] = field(default=(), kw_only=True)
    item: tuple[Item, ...] = field(default=(), kw_only=True)
    recipe: tuple[Recipe, ...] = field(default=(), kw_only=True)
    creature: tuple[Kind, ...] = field(default=(), kw_only=True)


@frozen
class Compendium(Entries):
    numbers: Numbers
    calling: tuple[Calling, ...]
    hero_names: tuple[Localized, ...]
    ready_party: tuple[ReadyParty, ...]

    @cached_property
    def effects(self) -> dict[str, Effect]:
        return {one.id: one for one in self.effect}

    @cached_property
    def powers(self) -> dict[str, Power]:
        return {one.id: one for one in (*self.spell, *self.ability)}

    @cached_property
    def items(self) -> dict[str, Item]:
        return {one.id: one for one in self.item}

    @cached_property
    def recipes(self) -> dict[str, Recipe]:
        return {one.makes: one for one in self.recipe}

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {one.id: one for one in self.creature}

    @cached_property
    def callings(self) -> dict[str, Calling]:
        return {one.id: one for one in self.calling}

    @cached_property
    def names(self) -> dict[str, Localized]:
        tables = (self.effects, self.powers, self.items, self.kinds, self.callings)
        return {key: one.name for table in tables for key, one in table.items()}

    @property
    def top_level(self) -> int:
        return max(len(one.level) for one in self.calling)

    def name(self, key: str) -> Localized:
        """Returns the name for an id. An effect or a counter that was typed is its own name."""
        return self.names.get(key) or Localized(key)

    def parts(self, power: Power) -> list[Power]:
        """Lists the attacks of a routine. Any other power is its own only part."""
        parts = [_PLAIN_ATTACK if k == PLAIN_ATTACK else self.powers[k] for k in power.routine]
        return parts or [power]

    def _only(self, entries: Entries) -> Compendium:
        return evolve(self, **{name: getattr(entries, name) for name in fields_dict(Entries)})

    def shared_with(self, others: Entries) -> tuple[str, ...]:
        own, tables = self._only(others), ("effects", "powers", "items", "recipes", "kinds")
        keys = (key for name in tables for key in getattr(own, name) if key in getattr(self, name))
        return tuple(dict.fromkeys(keys))

    def without(self, others: Entries) -> Compendium:
        """Drops the entries that `others` also defines, so that an adventure's beat a pack's."""
        own = self._only(others)
        return evolve(
            self,
            effect=tuple(one for one in self.effect if one.id not in own.effects),
            spell=tuple(one for one in self.spell if one.id not in own.powers),
            ability=tuple(one for one in self.ability if one.id not in own.powers),
            item=tuple(one for one in self.item if one.id not in own.items),
            creature=tuple(one for one in self.creature if one.id not in own.kinds),
        )

    def extended(self, more: Entries) -> Compendium:
        lists = {name: getattr(self, name) + getattr(more, name) for name in fields_dict(Entries)}
        return evolve(self, **lists)
