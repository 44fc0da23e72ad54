"""Reads the 5e-bits database in all its versions. Open5e began as a copy, with its fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.text import Text
from dungeons_tui.games.dmd.model.enums import Affinity, Stat
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.formats.fields import (
    entry_number,
    first,
    inside,
    listed,
    named,
    names,
    recharge_note,
    size_and_type,
    speeds_of,
    table,
    text_of,
    whole,
)
from dungeons_tui.importers.monsters.statblock import Entry, Section, StatBlock
from dungeons_tui.importers.report import Report

SCORES: dict[Stat, str] = {
    "str": "strength",
    "dex": "dexterity",
    "int": "intelligence",
    "cha": "charisma",
}
# An immunity comes last, and so outweighs the others.
AFFINITIES: dict[Affinity, str] = {
    "vulnerable": "damage_vulnerabilities",
    "resistant": "damage_resistances",
    "immune": "damage_immunities",
}
SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}


def _formula(action: Mapping[str, Any]) -> str:
    parts = []
    for part in map(table, listed(action.get("damage")) or [action]):
        options = part.get("from")
        if choices := listed(table(options).get("options", options)):
            part = table(choices[0])
        if dice := text_of(part.get("damage_dice")):
            amount = values.dice_average(dice) or whole(dice)
            amount = max(0, amount + whole(part.get("damage_bonus")))
            parts.append(f"{amount} {named(part.get('damage_type'))} damage")
    return " plus ".join(parts)


def _limit(usage: Mapping[str, Any]) -> str:
    """Words a limit on an action's use as a printed stat block does, after its name."""
    kind = str(usage.get("type")).lower()
    number = whole(usage.get("min_value") or usage.get("times") or usage.get("param"))
    if "rest" in kind:
        return " (Recharges after a Rest)"
    if "recharge" in kind and number:
        return recharge_note(number)
    return f" ({number}/Day)" if "day" in kind and number else ""


def _spells(action: Mapping[str, Any], text: str) -> Iterator[str]:
    """Yields the spells that a file of 2024 lists only beside the text."""
    for spell in map(table, listed(inside(action, "spellcasting", "spells"))):
        if named(spell).lower() not in text.lower():
            times = whole(inside(spell, "usage", "times"))
            yield f"{f'{times}/day' if times else 'At will'}: {named(spell)}"


def _entry(action: Mapping[str, Any], section: Section) -> Entry:
    name, text = named(action.get("name")).rstrip("."), text_of(action.get("desc"))
    usage = table(action.get("usage") or action.get("usage_limits"))
    return Entry(
        name + (_limit(usage) if usage and not any(map(str.isdigit, name)) else ""),
        "\n".join((text, *_spells(action, text))) if text.endswith(":") else text,
        section,
        whole(action.get("attack_bonus")) or None,  # old files give 0 where there is no attack
        formula=_formula(action),
    )


def block(record: Mapping[str, Any], place: Text) -> StatBlock:
    armour = first(record.get("armor_class"))
    return StatBlock(
        place,
        named(record.get("name")),
        hp=record.get("hit_points"),
        hit_dice=record.get("hit_points_roll") or record.get("hit_dice"),
        ac=table(armour).get("value", armour),
        scores={stat: record.get(key) for stat, key in SCORES.items()},
        speeds=speeds_of(record.get("speed")),
        challenge=record.get("challenge_rating"),
        entries=[
            _entry(table(one), section)
            for key, section in SECTIONS.items()
            for one in listed(record.get(key))
        ],
        affinities={affinity: names(record.get(key)) for affinity, key in AFFINITIES.items()},
        languages=", ".join(names(record.get("languages"))),
        about=size_and_type(record.get("size"), record.get("type")),
    )


def fits(root: Node) -> bool:
    return any("hit_points" in table(one) for one in listed(root.value))


def read(root: Node, _report: Report) -> Iterator[StatBlock]:
    return (block(table(one), entry_number(n)) for n, one in enumerate(listed(root.value)))
