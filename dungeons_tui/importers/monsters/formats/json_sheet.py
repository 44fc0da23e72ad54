"""Reads JSON whose keys are a sheet's headers, as converters of CSV and many sites write it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.monsters.formats import sheet
from dungeons_tui.importers.monsters.formats.fields import entry_number, table
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Report

_GROUPS = ("stats", "abilities", "abilityscores", "ability_scores", "attributes", "scores")
_VALUE_KEYS = ("value", "average", "score", "max")
_TEXT_KEYS = ("desc", "description", "text", "content")
_RECORDS_TRIED = 20


def _cell(value: Any) -> str:
    if isinstance(value, list):
        separator = "\n" if any(isinstance(one, dict) for one in value) else ", "
        return separator.join(map(_cell, value))
    if not isinstance(value, dict):
        return "" if value is None else str(value).strip()
    parts = {key.lower(): _cell(one) for key, one in value.items()}
    if name := parts.pop("name", ""):
        text = next((parts[key] for key in _TEXT_KEYS if key in parts), None)
        pairs = (f"{key.replace('_', ' ')}: {one}" for key, one in parts.items())
        return f"**{name.rstrip('.')}.** {text or ', '.join(pairs)}"
    whole = ", ".join(f"{key} {one}" for key, one in parts.items())
    return next((parts[key] for key in _VALUE_KEYS if key in parts), whole)


def _flat(record: Any) -> dict[str, Any]:
    flat = dict(table(record))
    for key in [key for key in flat if key.lower() in _GROUPS and isinstance(flat[key], dict)]:
        flat = flat.pop(key) | flat
    return flat


def _is_creature(record: Any) -> bool:
    return sheet.is_usable(sheet.columns([*islice(_flat(record), limits.COLUMNS)]))


def _records(value: Any) -> list[Any]:
    """Finds the creatures: one alone, a list, a list under some key, or a table by their names."""
    inner = table(value)
    by_name = [{"name": key} | one for key, one in inner.items() if isinstance(one, dict)]
    for found in ([value], value, *islice(inner.values(), _RECORDS_TRIED), by_name):
        if isinstance(found, list) and any(map(_is_creature, found[:_RECORDS_TRIED])):
            return found
    return []


def fits(root: Node) -> bool:
    return bool(_records(root.value))


def read(root: Node, report: Report) -> Iterator[StatBlock]:
    records = [_flat(one) for one in _records(root.value)[: limits.CREATURES + 1]]
    titles = [*dict.fromkeys(key for one in records for key in one)][: limits.COLUMNS]
    rows = (
        sheet.Row(entry_number(index), [_cell(one.get(key)) for key in titles])
        for index, one in enumerate(records)
    )
    return sheet.read(sheet.Row(entry_number(0), titles), rows, report)
