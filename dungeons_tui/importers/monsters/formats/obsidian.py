"""Reads the YAML of Obsidian's Fantasy Statblocks, in `statblock` fences or in front matter."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.importers import limits, unsupported
from dungeons_tui.importers.decoding import at_line
from dungeons_tui.importers.monsters.formats.fields import (
    inside,
    listed,
    named,
    names,
    size_and_type,
    speeds_of,
    table,
    text_of,
)
from dungeons_tui.importers.monsters.formats.fivebits import AFFINITIES, SECTIONS
from dungeons_tui.importers.monsters.statblock import Entry, Section, StatBlock
from dungeons_tui.importers.report import Report

_FENCE = re.compile(r"(?m)^([> \t]{0,20})(?:`{3,9}|~{3,9}) ?statblock[ \t]*\n")
_FENCE_END = re.compile(r"(?m)^[> \t]{0,20}(?:```|~~~)")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---", re.DOTALL)
_MARKED = re.compile(r"(?m)^statblock: *[\"']?true")
_SECTIONS: dict[str, Section] = SECTIONS | {
    "mythic_actions": "legendary",
    "lair_actions": "legendary",
}
_SCORES = ("str", "dex", "con", "int", "wis", "cha")
_OTHER_GAMES = re.compile(r"pathfinder|13th age|fate|daggerheart", re.IGNORECASE)


def _sources(text: str) -> Iterator[tuple[int, str]]:
    """Yields each piece of YAML with the line on which it begins."""
    if (front := _FRONT_MATTER.match(text)) and _MARKED.search(front[1]):
        yield text.count("\n", 0, front.start(1)) + 1, front[1]
    at, line = 0, 1
    while fence := _FENCE.search(text, at):
        line += text.count("\n", at, fence.end())
        end = _FENCE_END.search(text, fence.end())
        at = end.start() if end else len(text)
        rows = text[fence.end() : at].split("\n")
        yield line, "\n".join(row.removeprefix(fence[1]).removeprefix(">") for row in rows)
        line += len(rows) - 1


def _parsed(source: str, line: int) -> dict[str, Any]:
    import yaml

    # A base loader makes only texts, lists and tables, whatever the tags ask for.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    depth = 0
    try:
        for event in yaml.parse(source, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                raise at_line(line, limits.TOO_DEEP)
            if isinstance(event, yaml.AliasEvent):  # a few of them can stand for gigabytes
                raise at_line(line, _("a value begins with “*”; put it in quotation marks"))
        return table(yaml.load(source, loader))
    except (yaml.YAMLError, UnicodeError) as error:
        mark = error.problem_mark if isinstance(error, yaml.MarkedYAMLError) else None
        cause = _("it is not valid YAML; a text with a colon needs quotation marks")
        raise at_line(line + (mark.line if mark else 0), cause) from error


def _spells(value: Any) -> Iterator[Entry]:
    lines = []
    for one in listed(value):
        lines += [f"{text_of(key)}: {text_of(some)}" for key, some in table(one).items()]
        lines.append(text_of(one))
    if text := "\n".join(filter(None, lines)):
        yield Entry("Spellcasting", text, "trait")


def _block(record: Mapping[str, Any], name: str, place: Text) -> StatBlock:
    scores = dict(zip(_SCORES, listed(record.get("stats")), strict=False))
    entries = [*_spells(record.get("spells"))]
    for key, section in _SECTIONS.items():
        for one in listed(record.get(key)):  # early versions wrote each as [name, text]
            pair = dict(zip(("name", "desc"), one, strict=False)) if isinstance(one, list) else one
            title, text = inside(pair, "name"), inside(pair, "desc")
            entries.append(Entry(named(title), text_of(text), section))
    return StatBlock(
        place,
        name,
        hp=record.get("hp"),
        hit_dice=record.get("hit_dice"),
        ac=record.get("ac"),
        scores={stat: scores.get(stat) for stat in ("str", "dex", "int", "cha")},
        speeds=speeds_of(record.get("speed")),
        challenge=record.get("cr"),
        entries=entries,
        affinities={affinity: names(record.get(key)) for affinity, key in AFFINITIES.items()},
        languages=", ".join(names(record.get("languages"))),
        about=size_and_type(record.get("size"), record.get("type")),
    )


def _extended(original: Mapping[str, Any], record: Mapping[str, Any]) -> dict[str, Any]:
    """Apply a block's changes to its original.

    A field replaces the original's, but `actions+` adds to its actions and `actions-` takes.
    """
    whole = {**original, **record}
    for key in _SECTIONS:
        gone = set(names(record.get(f"{key}-")))
        kept = (one for one in listed(whole.get(key)) if not gone or named(one) not in gone)
        whole[key] = [*kept, *listed(record.get(f"{key}+"))]
    return whole


def fits(text: str) -> bool:
    return "statblock" in text and any(_sources(text))


def _original(record: Mapping[str, Any]) -> str:
    return named(record.get("monster") or record.get("creature") or record.get("extends"))


def read(text: str, note_name: str, report: Report) -> Iterator[StatBlock]:
    records = []
    for line, source in _sources(text):
        record, place = _parsed(source, line), _("line {line}", line=line)
        if _OTHER_GAMES.search(named(record.get("layout"))):
            report.add("skipped", _("A creature of another game system"), place)
        else:
            records.append((place, record))
    if not records:
        raise InvalidError(unsupported.another_game())
    known = {named(one.get("name")) or note_name: one for _at, one in records if not _original(one)}
    for place, record in records:
        original = _original(record)
        name = named(record.get("name")) or original or note_name
        if original in known and record.keys() <= {"monster", "creature"}:
            continue  # it only shows that creature again
        if original and original not in known:
            report.add("skipped", _("What it copies from a creature that is not in the file"), name)
        yield _block(_extended(known.get(original, {}), record), name, place)
