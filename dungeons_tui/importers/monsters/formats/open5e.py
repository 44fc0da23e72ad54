"""Reads Open5e: the answers of its API and its data files, of versions 1 and 2."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.text import _
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.formats import fivebits
from dungeons_tui.importers.monsters.formats.fields import (
    entry_number,
    first,
    listed,
    named,
    table,
    whole,
)
from dungeons_tui.importers.monsters.formats.fivebits import AFFINITIES, SCORES, SECTIONS
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Report

_WRAPPERS = ("results", "creatures")
_MARKS = {"ability_scores", "ability_score_strength", "document__slug", "speed_json"}
_PACKED = ("speed", *SECTIONS)
_ACTION_LISTS = {
    "ACTION": "actions",
    "BONUS_ACTION": "bonus_actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary_actions",
    "TRAIT": "traits",
}
_KEPT_APART = ("creatureaction", "creaturetrait")
_SPEEDS = (*values.MOVEMENTS, "unit")
_NONMAGICAL = {
    "damage_resistances": "nonmagical_attack_resistance",
    "damage_immunities": "nonmagical_attack_immunity",
}


def fits(root: Node) -> bool:
    wrapped = (one for key in _WRAPPERS for one in listed(table(root.value).get(key)))
    if any(table(one).keys() & {"hit_points", "url"} for one in wrapped):
        return True
    records = map(table, listed(root.value))
    return any(_MARKS & one.keys() or {"model", "fields"} <= one.keys() for one in records)


def _unpacked(node: Node) -> Any:
    """Reads the JSON that version 1 keeps inside a string."""
    try:
        return json.loads(node.value or "null") if isinstance(node.value, str) else node.value
    except (ValueError, RecursionError) as error:
        raise node.refusal(_("the text in it is not valid JSON")) from error


def _affinities(record: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Prefers version 2's texts to its lists, which leave the conditions out."""
    for key in AFFINITIES.values():
        entries = record.get(f"{key}_display")
        if not entries and record.get(_NONMAGICAL.get(key, "")):
            entries = [
                one for one in listed(record.get(key)) if named(one).lower() not in values.PHYSICAL
            ]
            entries.append("bludgeoning, piercing and slashing from nonmagical attacks")
        yield key, entries or record.get(key)


def _with_dice(action: Mapping[str, Any]) -> dict[str, Any]:
    """Adds an attack's dice under 5e-bits' keys, for an action whose text gives no damage."""
    attack = table(first(action.get("attacks")))
    if not (attack.get("damage_die_count") and attack.get("damage_die_type")):
        return dict(action)
    dice = f"{attack['damage_die_count']}{attack['damage_die_type']}"
    return {**attack, **action, "damage_dice": dice, "attack_bonus": attack.get("to_hit_mod")}


def _as_five_bits(node: Node, more_actions: list[Any]) -> dict[str, Any]:
    record = dict(table(node.value))
    record |= {
        key: _unpacked(node.field(f"{key}_json")) for key in _PACKED if f"{key}_json" in record
    }
    record |= table(record.get("resistances_and_immunities")) | table(record.get("ability_scores"))
    record |= dict(_affinities(record))
    for key in SCORES.values():
        record.setdefault(key, record.get(f"ability_score_{key}"))
    record.setdefault("speed", {way: record.get(way) for way in _SPEEDS})
    for key in ("challenge_rating_decimal", "challenge_rating_text", "cr"):
        if record.get("challenge_rating") is None:
            record["challenge_rating"] = record.get(key)
    spoken = record.get("languages")
    record["languages"] = record.get("languages_desc") or table(spoken).get("as_string", spoken)
    every = [table(one) for one in (*listed(record.pop("actions", None)), *more_actions)]
    every.sort(key=lambda one: whole(one.get("order_in_statblock", one.get("order"))))
    lists = {key: [*listed(record.get(key))] for key in _ACTION_LISTS.values()}
    for action in every:
        key = _ACTION_LISTS.get(str(action.get("action_type")), "actions")
        lists[key].append(_with_dice(action))
    return record | lists


def read(root: Node, report: Report) -> Iterator[StatBlock]:
    wrapper = next((key for key in _WRAPPERS if key in table(root.value)), None)
    if wrapper and root.value.get("next"):
        report.add("skipped", _("This is one page of a longer list; the others are not fetched"))
    listing = root.field(wrapper) if wrapper else root
    nodes = listing.each() if wrapper or isinstance(root.value, list) else [root]
    # The data files of version 2 keep actions apart. If they were joined into one, they count.
    actions: dict[str, list[Any]] = {}
    for entry in (table(node.value) for node in nodes):
        if (model := str(entry.get("model")).rpartition(".")[2]) in _KEPT_APART:
            fields = table(entry.get("fields"))
            usage = {"type": fields.get("uses_type"), "param": fields.get("uses_param")}
            usual = {"usage": usage, "action_type": "TRAIT" if model.endswith("trait") else ""}
            actions.setdefault(str(fields.get("parent")), []).append(usual | fields)
    for index, node in enumerate(nodes):
        entry = table(node.value)
        model = str(entry.get("model", "creature")).rpartition(".")[2]
        if model in ("creature", "monster"):
            inner = node.field("fields") if "fields" in entry else node
            record = _as_five_bits(inner, actions.get(str(entry.get("pk")), []))
            yield fivebits.block(record, entry_number(index))
        elif model not in _KEPT_APART:
            report.add("skipped", _("Entries that are not creatures"))
