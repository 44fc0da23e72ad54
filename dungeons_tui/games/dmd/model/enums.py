"""The closed lists of the rules, with their names."""

from __future__ import annotations

from typing import Literal, TypeAlias

from dungeons_tui.engine.text import Words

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
Deed: TypeAlias = Literal["attack", "cast", "dash", "swap", "steal", "shove", "item"]

Damage: TypeAlias = dict[DamageType, int]
Cell: TypeAlias = tuple[int, int]  # from the left and from the top, both from 0

DIE = 20
MAX_STAT = 20

STATS: dict[Stat, Words] = {
    "str": Words("Strength", "Сила"),
    "dex": Words("Dexterity", "Ловкость"),
    "int": Words("Intellect", "Интеллект"),
    "cha": Words("Charisma", "Харизма"),
}
SHORT_STATS: dict[Stat, Words] = {
    "str": Words("Str", "С"),
    "dex": Words("Dex", "Л"),
    "int": Words("Int", "И"),
    "cha": Words("Cha", "Х"),
}
SIDES: dict[Side, Words] = {
    "allies": Words("Allies", "Союзники"),
    "enemies": Words("Enemies", "Враги"),
}
AFFINITIES: dict[Affinity, Words] = {
    "vulnerable": Words("Vulnerability", "Уязвимость"),
    "resistant": Words("Resistance", "Сопротивление"),
    "immune": Words("Immunity", "Иммунитет"),
    "defenceless": Words("Defencelessness", "Беззащитность"),
}
LANGUAGES: dict[Language, Words] = {
    "common": Words("Common", "Общий"),
    "elvish": Words("Elvish", "Эльфийский"),
    "dwarvish": Words("Dwarvish", "Дворфийский"),
    "draconic": Words("Draconic", "Драконий"),
    "otherworldly": Words("Otherworldly", "Потусторонний"),
    "cant": Words("Thieves' Cant", "Плутовской жаргон"),
}
DAMAGE_TYPES: dict[DamageType, Words] = {
    "slashing": Words("slashing", "рубящий"),
    "piercing": Words("piercing", "колющий"),
    "bludgeoning": Words("bludgeoning", "дробящий"),
    "penetrating": Words("penetrating", "пробивной"),
    "fire": Words("fire", "огонь"),
    "cold": Words("cold", "холод"),
    "acid": Words("acid", "кислота"),
    "force": Words("force", "силовая энергия"),
    "lightning": Words("lightning", "электричество"),
    "necrotic": Words("necrotic", "некротическая энергия"),
    "poison": Words("poison", "яд"),
    "psychic": Words("psychic", "психическая энергия"),
    "radiant": Words("radiant", "свет"),
    "pure": Words("pure", "чистый урон"),
}


def other(side: Side) -> Side:
    return "enemies" if side == "allies" else "allies"


def distance(one: Cell, another: Cell) -> int:
    """In metres. A diagonal step is one."""
    return max(abs(one[0] - another[0]), abs(one[1] - another[1]))
