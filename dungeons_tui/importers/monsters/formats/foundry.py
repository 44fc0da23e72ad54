"""Reads actors of Foundry's dnd5e system, from before and after its version 4.

An actor stores what its figures are made of, so AC and bonuses are worked out as Foundry does.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.enums import STATS, Affinity
from dungeons_tui.importers import unsupported
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.actions import read_action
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

_AFFINITIES: dict[Affinity, str] = {"vulnerable": "dv", "resistant": "dr", "immune": "di"}
_SECTIONS: dict[str, Section] = {
    "action": "action",
    "attack": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    **dict.fromkeys(("legendary", "mythic", "lair"), "legendary"),
}
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
# The base of each way to work out AC, and the abilities that add to it.
_UNARMOURED = {
    "mage": (13, "dex"),
    "draconic": (13, "dex"),
    "unarmoredMonk": (10, "dex", "wis"),
    "unarmoredBarb": (10, "dex", "con"),
    "unarmoredBard": (10, "dex", "cha"),
}
_OLD_ATTACKS = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}
_SHAPES = {"radius": "emanation", "circle": "sphere", "wall": "line"}
# What Foundry fills in from an item's own figures when it shows a description.
_FILLED_IN = re.compile(r"\[\[/(?:attack|damage|save)(?: (?:extended|average|\w+=\w+))*\]\]\.?")
_LOOKUP = re.compile(r"\[\[lookup @([\w.]{1,60})[^\[\]]{0,80}\]\](?:\{[^{}]{0,80}\})?")
_ITEM_LINK = re.compile(r"\[\[/item \.?([^\[\]]{1,80})\]\](?!\{)")


def _system(document: Any) -> dict[str, Any]:
    return table(inside(document, "system") or inside(document, "data"))


def _armour_kind(item: Mapping[str, Any]) -> str:
    return named(inside(item, "type", "value") or inside(item, "armor", "type"))


class _Actor:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self._name, self._system = named(document.get("name")), _system(document)
        self._items = [table(one) for one in listed(document.get("items"))]
        self._item_names = {named(one.get("_id")): named(one) for one in self._items}
        self._challenge = inside(self._system, "details", "cr")
        self._proficiency = (max(1, int(values.challenge(self._challenge) or 0)) + 7) // 4
        self._casting = named(inside(self._system, "attributes", "spellcasting")) or "int"

    def _modifier(self, ability: Any) -> int:
        score = whole(inside(self._system, "abilities", str(ability), "value")) or 10
        return (score - 10) // 2

    def _ac(self) -> Any:
        ac = table(inside(self._system, "attributes", "ac"))
        way = str(ac.get("calc"))
        if "calc" not in ac or way in ("flat", "custom"):
            return ac.get("flat") or ac.get("value")
        equipped = (one for one in map(_system, self._items) if one.get("equipped"))
        worn = {_armour_kind(one): table(one.get("armor")) for one in equipped}
        rating = {
            k: whole(one.get("value")) + whole(one.get("magicalBonus")) for k, one in worn.items()
        }
        base, *abilities = _UNARMOURED.get(way, (10, "dex"))
        total = whole(base) + sum(map(self._modifier, abilities))
        kind = min(worn.keys() & {"light", "medium", "heavy"}, default="")
        if way == "natural":
            total = whole(ac.get("flat")) or total
        elif way == "default" and kind:
            dexterity, most = self._modifier("dex"), values.number(worn[kind].get("dex"))
            held = dexterity if most is None else min(dexterity, int(most))
            total = rating[kind] + (0 if kind == "heavy" else held)
        return total + rating.get("shield", 0)

    def _average(self, formula: Any, modifier: int) -> int:
        def known(found: re.Match[str]) -> str:
            figures = {"mod": modifier, "prof": self._proficiency}
            return str(figures.get(found[1], self._modifier(found[1].split(".")[-2:][0])))

        said = re.sub(r"\[[^\[\]]*\]| ", "", str(formula or "")[:200])
        said = re.sub(r"@([\w.]+)", known, said).replace("+-", "-")
        return values.average(said, least=-99)

    def _part(self, part: Any, modifier: int, added: int = 0) -> str:
        """Words one part of damage, which is a pair in old files and a table in new ones."""
        if isinstance(part, list):
            formula, kind = (*part, "", "")[:2]
        else:
            sides = whole(inside(part, "denomination"))
            kind = "".join(names(inside(part, "types"))[:1])
            dice = f"{whole(inside(part, 'number')) or 1}d{sides}" if sides else ""
            formula = "+".join(filter(None, (dice, str(inside(part, "bonus") or ""))))
            if inside(part, "custom", "enabled"):
                formula = inside(part, "custom", "formula")
        if not formula or "healing" in str(kind):
            return ""
        added = added if "d" in str(formula) and "@mod" not in str(formula) else 0
        return f"{max(1, self._average(formula, modifier) + added)} {named(kind)} damage"

    def _attack_modifier(self, item: Mapping[str, Any], attack: Mapping[str, Any]) -> int:
        ability, properties = attack.get("ability"), item.get("properties")
        is_spell = inside(attack, "type", "classification") == "spell"
        if ability == "spellcasting" or (is_spell and not ability):
            return self._modifier(self._casting)
        if ability:
            return self._modifier(ability)
        if inside(properties, "fin") or "fin" in listed(properties):
            return max(self._modifier("str"), self._modifier("dex"))
        return self._modifier("dex" if inside(attack, "type", "value") == "ranged" else "str")

    def _attack(self, item: Mapping[str, Any], activity: Mapping[str, Any]) -> str:
        attack, magic = table(activity.get("attack")), whole(item.get("magicalBonus"))
        modifier = self._attack_modifier(item, attack)
        bonus = self._average(attack.get("bonus"), modifier)
        if not attack.get("flat"):
            bonus += modifier + magic + (0 if item.get("proficient") == 0 else self._proficiency)
        parts = [self._part(one, modifier) for one in listed(inside(activity, "damage", "parts"))]
        if inside(activity, "damage", "includeBase") is not False:
            parts.insert(0, self._part(inside(item, "damage", "base"), modifier, modifier + magic))
        span = table(item.get("range") or activity.get("range"))
        unit, far = "m" if span.get("units") == "m" else "ft.", whole(span.get("value"))
        if inside(attack, "type", "value") == "ranged":
            how = f"Ranged Attack Roll: {bonus:+}" + (f", range {far} {unit}" if far else "")
        else:
            reach = whole(span.get("reach")) or (0 if span.get("long") else far)
            how = f"Melee Attack Roll: {bonus:+}" + (f", reach {reach} {unit}" if reach else "")
        return f"{how.rstrip('.')}. Hit: {' plus '.join(filter(None, parts))}."

    def _difficulty(self, save: Mapping[str, Any]) -> int:
        way = named(inside(save, "dc", "calculation"))
        if way in ("", "flat"):
            return whole(inside(save, "dc", "formula"))
        ability = self._casting if way.startswith("spell") else way
        return 8 + self._proficiency + self._modifier(ability)

    def _save(self, activity: Mapping[str, Any]) -> str:
        template = table(inside(activity, "target", "template"))
        shape, size = named(template.get("type")), whole(template.get("size"))
        unit = "m" if template.get("units") == "m" else "foot"
        area = f", each creature in a {size}-{unit} {_SHAPES.get(shape, shape)}"
        parts = (self._part(one, 0) for one in listed(inside(activity, "damage", "parts")))
        difficulty = self._difficulty(table(activity.get("save")))
        said = f"Saving Throw: DC {difficulty}{area if size and shape else ''}."
        if damage := " plus ".join(filter(None, parts)):
            half = inside(activity, "damage", "onSave") != "none"
            said += f" Failure: {damage}." + (" Success: Half damage." if half else "")
        return said

    def _formula(self, item: Mapping[str, Any], activities: list[dict[str, Any]]) -> str:
        kinds = {str(one.get("type")): one for one in reversed(activities)}
        attack = self._attack(item, kinds["attack"]) if "attack" in kinds else ""
        return f"{attack} {self._save(kinds['save']) if 'save' in kinds else ''}".strip()

    def _description(self, item: Mapping[str, Any], activities: list[dict[str, Any]]) -> str:
        def looked_up(found: re.Match[str]) -> str:
            if found[1] == "name":
                return self._name
            if found[1] == "save.dc.value":
                saves = (table(one["save"]) for one in activities if "save" in one)
                return str(self._difficulty(next(saves, {})))
            said = (text_of(inside(one, *found[1].split("."))) for one in (*activities, item))
            return next(filter(None, said), "…")

        text = _LOOKUP.sub(looked_up, str(inside(item, "description", "value") or "")[:20_000])
        return _ITEM_LINK.sub(lambda found: self._item_names.get(found[1], found[1]), text)

    def _entry(self, document: Mapping[str, Any]) -> Entry:
        item = _system(document)
        activities = [table(one) for one in table(item.get("activities")).values()]
        activities = activities or _old_activities(item)
        when = str(inside([*activities, item][0], "activation", "type"))
        section = _SECTIONS.get(when, "action" if document.get("type") == "weapon" else "trait")
        formula, source = self._formula(item, activities), self._description(item, activities)
        name = named(document.get("name"))
        name += "" if "(" in name else _limit(item) or _limit([*activities, item][0])
        entry = Entry(name, text_of(_FILLED_IN.sub("", source)), section)
        # A weapon from the players' list describes the thing, and not this creature's blow.
        told = read_action(entry)
        no_bonus = "Attack Roll" in formula and told.to_hit is None
        silent = no_bonus or not (told.damage or told.save)
        if formula and (silent or _FILLED_IN.search(source)):
            return entry._replace(text=f"{formula} {entry.text}".strip().replace(". ,", ","))
        return entry

    def _spellcasting(self) -> Iterator[Entry]:
        lists: dict[str, list[str]] = {}
        for document in (one for one in self._items if one.get("type") == "spell"):
            spell = _system(document)
            level, uses = whole(spell.get("level")), whole(inside(spell, "uses", "max"))
            slots = table(inside(self._system, "spells", f"spell{level}"))
            count = whole(slots.get("override") or slots.get("max") or slots.get("value")) or 1
            mode = spell.get("method") or inside(spell, "preparation", "mode")
            free = not level or mode in ("atwill", "innate")
            title = "At will" if free else f"Level {level} ({count} slots)"
            lists.setdefault(f"{uses}/day each" if uses else title, []).append(named(document))
        if lists:
            bonus = self._proficiency + self._modifier(self._casting)
            lines = (f"{title}: {', '.join(some)}" for title, some in lists.items())
            head = f"Spell save DC {8 + bonus}, {bonus:+} to hit with spell attacks."
            yield Entry("Spells", "\n".join((head, *lines)), "trait")

    def _affinities(self, key: str) -> list[str]:
        given = table(inside(self._system, "traits", key))
        types = names(given.get("value"))
        limited = [one for one in types if one in values.PHYSICAL and given.get("bypasses")]
        said = [one for one in types if one not in (*limited, "physical")]
        if limited or "physical" in types:
            said.append(f"{', '.join(limited or values.PHYSICAL)} from nonmagical attacks")
        return [*said, named(given.get("custom"))]

    def block(self, place: Text) -> StatBlock:
        system = self._system
        attributes, traits = table(system.get("attributes")), table(system.get("traits"))
        size, kind = named(traits.get("size")), inside(system, "details", "type")
        old_speed = [inside(attributes, "speed", key) for key in ("value", "special")]
        spoken = (inside(traits, "languages", key) for key in ("value", "custom"))
        features = (one for one in self._items if one.get("type") in ("weapon", "feat"))
        return StatBlock(
            place,
            self._name,
            hp=inside(attributes, "hp", "max") or inside(attributes, "hp", "value"),
            hit_dice=inside(attributes, "hp", "formula"),
            ac=self._ac(),
            scores={stat: inside(system, "abilities", stat, "value") for stat in STATS},
            speeds=speeds_of(attributes.get("movement") or old_speed),
            challenge=self._challenge,
            entries=[*self._spellcasting(), *map(self._entry, features)],
            affinities={affinity: self._affinities(key) for affinity, key in _AFFINITIES.items()},
            languages=", ".join(one for some in spoken for one in names(some)),
            about=size_and_type(_SIZES.get(size, size), table(kind).get("value", kind)),
        )


def _limit(item: Mapping[str, Any]) -> str:
    recovery = table(first(inside(item, "uses", "recovery")))
    face = recovery.get("formula") if recovery.get("period") == "recharge" else None
    if face := whole(face or inside(item, "recharge", "value")):
        return recharge_note(face)
    uses = whole(inside(item, "uses", "max"))
    return f" ({uses}/Day)" if uses else ""


def _old_activities(item: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Gives an item from before version 4 the activity that Foundry's own migration would."""
    kind, save, target = str(item.get("actionType")), item.get("save"), item.get("target")
    common = {"activation": item.get("activation"), "damage": item.get("damage")}
    if kind in _OLD_ATTACKS:
        means = "spell" if kind.endswith("sak") else "weapon"
        attack = {
            "ability": item.get("ability"),
            "bonus": item.get("attackBonus"),
            "type": {"value": _OLD_ATTACKS[kind], "classification": means},
        }
        return [common | {"type": "attack", "attack": attack | table(item.get("attack"))}]
    if kind == "save":
        dc = {"calculation": inside(save, "scaling"), "formula": inside(save, "dc")}
        shaped = inside(target, "units") in ("ft", "m")
        template = table(target) | {"size": inside(target, "value")} if shaped else {}
        return [common | {"type": "save", "save": {"dc": dc}, "target": {"template": template}}]
    return []


def _documents(root: Node) -> list[dict[str, Any]]:
    """Finds the actors, which a compendium's or an adventure's export keeps in a list."""
    wrapped = (inside(root.value, key) for key in ("actors", "items") if not _system(root.value))
    return [table(one) for one in listed(next(filter(None, wrapped), root.value))]


def fits(root: Node) -> bool:
    return any({"abilities", "attributes"} <= _system(one).keys() for one in _documents(root))


def read(root: Node, report: Report) -> Iterator[StatBlock]:
    for index, document in enumerate(_documents(root)):
        system = inside(document, "_stats", "systemId")
        strength = table(inside(_system(document), "abilities", "str"))
        if system not in (None, "dnd5e") or ("mod" in strength and "value" not in strength):
            raise InvalidError(unsupported.another_game())
        if document.get("type") in ("vehicle", "group"):
            report.add("skipped", _("Entries that are not creatures"))
        else:
            yield _Actor(document).block(entry_number(index))
