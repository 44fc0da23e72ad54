"""Reads a 5etools bestiary or homebrew file, or one monster copied from either."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.content.limits import LONGEST_LIST
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.enums import STATS, Affinity
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters.formats.fields import (
    entry_number,
    first,
    inside,
    listed,
    named,
    names,
    size_and_type,
    speeds_of,
    table,
    text_of,
    whole,
)
from dungeons_tui.importers.monsters.statblock import Entry, Section, StatBlock
from dungeons_tui.importers.report import Report

_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
_AFFINITIES: dict[Affinity, str] = {
    "vulnerable": "vulnerable",
    "resistant": "resist",
    "immune": "immune",
}
_SIZES = {"T": "tiny", "S": "small", "M": "medium", "L": "large", "H": "huge", "G": "gargantuan"}
_LONGEST_CHAIN = 8  # of creatures that are copies of copies
_MOST_CHANGES = 20  # of one list, in one copy


def _prose(value: Any) -> str:
    """Flattens entries, which may hold lists and named items to any depth."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(_prose, value)))
    if isinstance(value, dict):
        body = _prose([value.get(key) for key in ("entry", "entries", "items")])
        return f"{name.rstrip('.:')}. {body}" if (name := named(value.get("name"))) else body
    return text_of(value)


def _affinities(value: Any, key: str) -> Iterator[str]:
    for one in listed(value):
        if isinstance(one, dict):
            types = ", ".join(_affinities(one.get(key), key))
            note = text_of(one.get("note") or one.get("special"))
            yield " ".join(filter(None, (text_of(one.get("preNote")), types, note)))
        else:
            yield named(one)


def _spellcasting(casting: Mapping[str, Any]) -> Entry:
    lists = {"At will": casting.get("will")}
    for period in ("daily", "rest", "restLong"):
        for times, some in table(casting.get(period)).items():  # “3”, or “3e” for 3 of each
            lists[f"{whole(times)}/day{' each' if times.endswith('e') else ''}"] = some
    for level, known in table(casting.get("spells")).items():
        slots = whole(inside(known, "slots"))
        title = f"Level {whole(level)} ({slots} slots)" if slots else "Cantrips (at will)"
        lists[title] = [*listed(lists.get(title)), *listed(inside(known, "spells"))]
    lines = (
        f"{title}: {', '.join(map(_prose, listed(some)))}" for title, some in lists.items() if some
    )
    text = _prose([casting.get("headerEntries"), *lines, casting.get("footerEntries")])
    section = _SECTIONS.get(str(casting.get("displayAs")), "trait")
    return Entry(named(casting.get("name")) or "Spellcasting", text, section)


def _plain_or(value: Any, *keys: str) -> Any:
    """Return a field's value. Many fields are either a plain value or a table that holds it."""
    if not isinstance(value, dict):
        return value
    return next((value[key] for key in keys if key in value), None)


def _block(record: Mapping[str, Any], place: Text) -> StatBlock:
    size = _SIZES.get("".join(names(record.get("size"))[:1]))
    entries = [
        Entry(named(inside(one, "name")), _prose(inside(one, "entries")), section)
        for key, section in _SECTIONS.items()
        for one in listed(record.get(key))
    ]
    return StatBlock(
        place,
        named(record.get("name")),
        hp=_plain_or(record.get("hp"), "average", "special"),
        hit_dice=inside(record, "hp", "formula"),
        ac=_plain_or(first(record.get("ac")), "ac", "special"),
        scores={stat: record.get(stat) for stat in STATS},
        speeds=speeds_of(record.get("speed")),
        challenge=_plain_or(record.get("cr"), "cr"),
        entries=entries + [_spellcasting(table(one)) for one in listed(record.get("spellcasting"))],
        affinities={
            kind: [*_affinities(record.get(key), key)] for kind, key in _AFFINITIES.items()
        },
        languages=", ".join(names(record.get("languages"))),
        about=size_and_type(size, _plain_or(record.get("type"), "type")),
    )


def _records(root: Node) -> list[dict[str, Any]]:
    return [table(one) for one in listed(table(root.value).get("monster", root.value))]


def _identity(record: Any) -> tuple[str, str]:
    return named(inside(record, "name")).lower(), named(inside(record, "source")).lower()


def fits(root: Node) -> bool:
    return any(
        "_copy" in one
        or ({"average", "special"} & table(one.get("hp")).keys() and "actions" not in one)
        for one in _records(root)
    )


def _changed(entries: list[Any], change: Mapping[str, Any]) -> list[Any] | None:
    """Makes one of a copy's changes to a list of traits or actions. None is one that is unknown."""
    items, mode = listed(change.get("items")), change.get("mode")
    if mode in ("appendArr", "prependArr", "insertArr"):
        at = {"appendArr": len(entries), "prependArr": 0}.get(mode, whole(change.get("index")))
        return [*entries[:at], *items, *entries[at:]]
    own, meant = list(map(named, entries)), names(change.get("names") or change.get("replace"))
    if mode == "removeArr" and meant:
        return [one for one, name in zip(entries, own, strict=True) if name not in meant]
    if mode == "replaceArr" and meant and meant[0] in own:
        at = own.index(meant[0])
        return [*entries[:at], *items, *entries[at + 1 :]]
    return None


def _copied(original: dict[str, Any], record: dict[str, Any], report: Report) -> dict[str, Any]:
    copy = table(record["_copy"])
    made = original | {key: value for key, value in record.items() if key != "_copy"}
    exact = not copy.keys() & {"_templates", "_trait"}
    for key, changes in table(copy.get("_mod")).items():
        exact = exact and len(listed(changes)) <= _MOST_CHANGES
        for change in listed(changes)[:_MOST_CHANGES]:
            entries = listed(made.get(key))[: LONGEST_LIST + 1]
            if key in _SECTIONS and (changed := _changed(entries, table(change))) is not None:
                made[key] = changed
            else:
                exact = False
    if not exact:
        name = named(record.get("name"))
        report.add("skipped", _("A copy's changes to its original's traits"), name)
    return made


def read(root: Node, report: Report) -> Iterator[StatBlock]:
    records = _records(root)
    known = {_identity(one): one for one in records}
    for index, record in enumerate(records):
        chain = [record]
        while len(chain) <= _LONGEST_CHAIN and (copy := table(chain[-1].get("_copy"))):
            if (original := known.get(_identity(copy))) is None:
                break
            chain.append(original)
        made = chain.pop()
        if "_copy" in made:
            name = named(record.get("name"))
            report.add("skipped", _("What it copies from a creature that is not in the file"), name)
        for one in reversed(chain):
            made = _copied(made, one, report)
        yield _block(made, entry_number(index))
