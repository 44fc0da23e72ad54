"""Reading a 5etools bestiary or homebrew file, or one monster copied from either."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.enums import STATS, Affinity
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters.formats.fields import (
    entry_number,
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
            said = (
                text_of(one.get("preNote")),
                types,
                text_of(one.get("note") or one.get("special")),
            )
            yield " ".join(filter(None, said))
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
    """Many fields are either a plain value or a table that holds it."""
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
        ac=_plain_or(next(iter(listed(record.get("ac"))), None), "ac", "special"),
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


def read(root: Node, report: Report) -> Iterator[StatBlock]:
    records = _records(root)
    known = {_identity(one): one for one in records}
    for index, record in enumerate(records):
        name = named(record.get("name"))
        for _step in range(_LONGEST_CHAIN):
            copy = table(record.get("_copy"))
            if not copy or _identity(copy) not in known:
                break
            if copy.keys() & {"_mod", "_templates", "_trait"}:
                report.add("skipped", _("A copy's changes to its original's traits"), name)
            record = known[_identity(copy)] | {k: v for k, v in record.items() if k != "_copy"}
        if "_copy" in record:
            report.add("skipped", _("What it copies from a creature that is not in the file"), name)
        yield _block(record, entry_number(index))
