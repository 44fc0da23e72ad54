"""The 5e-bits database in all its versions. Open5e began as a copy of it, and shares its fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.enums import Affinity, Stat
from dungeons_tui.importers.json_document import Node, clean
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.convert import StatBlock
from dungeons_tui.importers.monsters.values import Attack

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
_EXTRAS = ("special_abilities", "traits", "legendary_actions", "reactions", "bonus_actions")


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def named(value: Any) -> str:
    """A word, or the name of a reference to one."""
    if isinstance(value, dict):
        value = value.get("name") or value.get("key") or value.get("index")
    return clean(value) if isinstance(value, str) else ""


def _speeds(speed: Any) -> dict[str, float]:
    if not isinstance(speed, dict):
        return values.speeds(str(speed))
    feet_each = 1 / 0.3 if str(speed.get("unit")).startswith("m") else 1
    given = ((way, values.speeds(str(speed[way]), feet_each)) for way in speed if way != "notes")
    return {way: next(iter(found.values())) for way, found in given if found}


def _listed_damage(action: Mapping[str, Any]) -> Iterator[tuple[int, str]]:
    for entry in map(table, listed(action.get("damage")) or [action]):
        options = entry.get("from")
        if choices := listed(table(options).get("options", options)):
            entry = table(choices[0])
        bonus = int(values.number(entry.get("damage_bonus")) or 0)
        for amount, _type in values.parse_damage(str(entry.get("damage_dice") or ""))[:1]:
            yield max(0, amount + bonus), named(entry.get("damage_type"))


def _attack(action: Mapping[str, Any]) -> Attack | None:
    """The text comes first: the structured damage of some files is wrong, and the text is right."""
    bonus = values.number(action.get("attack_bonus"))
    found = values.attack_in(str(action.get("desc", "")))
    if found is None and (harm := list(_listed_damage(action))):
        found = Attack(harm)
    return found._replace(to_hit=int(bonus)) if found and found.to_hit is None and bonus else found


def block(record: Mapping[str, Any], place: Text) -> StatBlock:
    actions = [table(one) for one in listed(record.get("actions"))]
    single = [one for one in actions if not named(one).lower().startswith("multiattack")]
    armour = next(iter(listed(record.get("armor_class"))), None)
    return StatBlock(
        place,
        named(record.get("name")),
        hp=record.get("hit_points"),
        hit_dice=record.get("hit_points_roll") or record.get("hit_dice"),
        ac=table(armour).get("value", armour),
        scores={stat: record.get(key) for stat, key in SCORES.items()},
        speeds=_speeds(record.get("speed")),
        challenge=record.get("challenge_rating"),
        attacks=list(filter(None, map(_attack, single))),
        multiattack=len(single) < len(actions),
        has_more=len(single) > 1 or any(map(record.get, _EXTRAS)),
        affinities={k: [*map(named, listed(record.get(key)))] for k, key in AFFINITIES.items()},
        languages=", ".join(map(named, listed(record.get("languages")))),
        about=" ".join(named(record.get(key)) for key in ("size", "type")).strip().capitalize(),
    )


def entry_number(index: int) -> Text:
    return _("entry {number}", number=index + 1)


def fits(root: Node) -> bool:
    return any("hit_points" in table(one) for one in listed(root.value))


def read(root: Node) -> Iterator[StatBlock]:
    return (block(table(one), entry_number(n)) for n, one in enumerate(listed(root.value)))
