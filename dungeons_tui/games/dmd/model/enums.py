"""These are the rules' fixed sets of values, such as stats and damage types, with their names."""

from __future__ import annotations

from typing import Literal, TypeAlias

from dungeons_tui.engine.text import Localized

Stat: TypeAlias = Literal["str", "dex", "int", "cha"]
Roll: TypeAlias = Literal["attack", "str", "dex", "int", "cha"]
Side: TypeAlias = Literal["allies", "enemies"]
Affinity: TypeAlias = Literal["vulnerable", "resistant", "immune", "defenceless"]
Language: TypeAlias = Literal["common", "elvish", "dwarvish", "draconic", "otherworldly", "cant"]
DamageType: TypeAlias = Literal[
    "slashing", "piercing", "bludgeoning", "penetrating", "fire", "cold", "acid", "force",
    "lightning", "necrotic", "poison", "psychic", "radiant", "pure",
]  # fmt: skip
# The main actions that an effect can turn into a bonus action.
ActionKind: TypeAlias = Literal["attack", "cast", "dash", "swap", "steal", "shove", "item"]

Damage: TypeAlias = dict[DamageType, int]
Cell: TypeAlias = tuple[int, int]  # from the left and from the top, both from 0

DIE = 20
MAX_STAT = 20

STATS: dict[Stat, Localized] = {
    "str": Localized("Strength", "Сила"),
    "dex": Localized("Dexterity", "Ловкость"),
    "int": Localized("Intellect", "Интеллект"),
    "cha": Localized("Charisma", "Харизма"),
}
SHORT_STATS: dict[Stat, Localized] = {
    "str": Localized("Str", "С"),
    "dex": Localized("Dex", "Л"),
    "int": Localized("Int", "И"),
    "cha": Localized("Cha", "Х"),
}
SIDES: dict[Side, Localized] = {
    "allies": Localized("Allies", "Союзники"),
    "enemies": Localized("Enemies", "Враги"),
}
AFFINITIES: dict[Affinity, Localized] = {
    "vulnerable": Localized("Vulnerability", "Уязвимость"),
    "resistant": Localized("Resistance", "Сопротивление"),
    "immune": Localized("Immunity", "Иммунитет"),
    "defenceless": Localized("Defencelessness", "Беззащитность"),
}
LANGUAGES: dict[Language, Localized] = {
    "common": Localized("Common", "Общий"),
    "elvish": Localized("Elvish", "Эльфийский"),
    "dwarvish": Localized("Dwarvish", "Дворфийский"),
    "draconic": Localized("Draconic", "Драконий"),
    "otherworldly": Localized("Otherworldly", "Потусторонний"),
    "cant": Localized("Thieves' Cant", "Плутовской жаргон"),
}
DAMAGE_TYPES: dict[DamageType, Localized] = {
    "slashing": Localized("slashing", "рубящий"),
    "piercing": Localized("piercing", "колющий"),
    "bludgeoning": Localized("bludgeoning", "дробящий"),
    "penetrating": Localized("penetrating", "пробивной"),
    "fire": Localized("fire", "огонь"),
    "cold": Localized("cold", "холод"),
    "acid": Localized("acid", "кислота"),
    "force": Localized("force", "силовая энергия"),
    "lightning": Localized("lightning", "электричество"),
    "necrotic": Localized("necrotic", "некротическая энергия"),
    "poison": Localized("poison", "яд"),
    "psychic": Localized("psychic", "психическая энергия"),
    "radiant": Localized("radiant", "свет"),
    "pure": Localized("pure", "чистый урон"),
}


def other(side: Side) -> Side:
    return "enemies" if side == "allies" else "allies"


def between(corner: Cell, opposite: Cell) -> tuple[range, range]:
    """Returns the columns and the rows of a rectangle."""
    across, down = (range(min(pair), max(pair) + 1) for pair in zip(corner, opposite, strict=True))
    return across, down


def distance(one: Cell, another: Cell) -> int:
    """Returns the metres between two cells. A diagonal step is one."""
    return max(abs(one[0] - another[0]), abs(one[1] - another[1]))
