"""Reads Improved Initiative: one stat block, a list of them, or an export of all its data."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from dungeons_tui.games.dmd.model.enums import STATS, Affinity
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters.formats.fields import (
    entry_number,
    inside,
    listed,
    named,
    names,
    speeds_of,
    table,
    text_of,
)
from dungeons_tui.importers.monsters.statblock import Entry, Section, StatBlock
from dungeons_tui.importers.report import Report

_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}
_AFFINITIES: dict[Affinity, str] = {
    "vulnerable": "DamageVulnerabilities",
    "resistant": "DamageResistances",
    "immune": "DamageImmunities",
}
_EXPORTED = ("Creatures.", "ImprovedInitiative.Creatures.")


def _records(root: Node) -> Iterator[dict[str, Any]]:
    exported = [one for key, one in table(root.value).items() if key.startswith(_EXPORTED)]
    for one in exported or listed(root.value):
        if exported and isinstance(one, str):  # older exports keep JSON inside a string
            with suppress(ValueError, RecursionError):  # it is then reported as having no name
                one = json.loads(one)
        yield table(one)


def _entries(record: Mapping[str, Any]) -> Iterator[Entry]:
    for key, section in _SECTIONS.items():
        for one in map(table, listed(record.get(key))):
            name, usage = named(one.get("Name")), named(one.get("Usage")).strip("()")
            yield Entry(
                f"{name} ({usage})" if usage else name, text_of(one.get("Content")), section
            )


def fits(root: Node) -> bool:
    return any("Value" in table(one.get("HP")) for one in _records(root))


def read(root: Node, _report: Report) -> Iterator[StatBlock]:
    for index, record in enumerate(_records(root)):
        yield StatBlock(
            entry_number(index),
            named(record.get("Name")),
            hp=inside(record, "HP", "Value"),
            hit_dice=named(inside(record, "HP", "Notes")).strip("()"),
            ac=inside(record, "AC", "Value"),
            scores={stat: inside(record, "Abilities", stat.capitalize()) for stat in STATS},
            speeds=speeds_of(record.get("Speed")),
            challenge=record.get("Challenge"),
            entries=[*_entries(record)],
            affinities={kind: names(record.get(key)) for kind, key in _AFFINITIES.items()},
            languages=", ".join(names(record.get("Languages"))),
            about=named(record.get("Type")),
        )
