"""Edits that were made at the table outlast a new version of the adventure's file.

An adventure is compared in parts: each location, scene and entry, and each of its other fields. A
part that was edited stays so, until the file's own version of that part changes.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from typing import Any

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.games.dmd.model.adventure import Adventure

ABSENT = ""  # the checksum of a part that is not there


def _key(field: str, entry: Mapping[str, Any]) -> str:
    return f"{field} {entry.get('id') or entry.get('makes') or _checksum(entry)}"


def parts_of(adventure: Adventure) -> dict[str, Any]:
    """Returns each part as plain data, under a key such as `location mill` or `level`."""
    parts: dict[str, Any] = {}
    for field, value in PLAIN.write(adventure).items():
        parts |= {_key(field, one): one for one in value} if type(value) is list else {field: value}
    return parts


def _whole(parts: Mapping[str, Any]) -> Adventure:
    table: dict[str, Any] = {"location": []}
    for key, part in parts.items():
        field, listed, _id = key.partition(" ")
        if part is not None:
            table[field] = [*table.get(field, ()), part] if listed else part
    return PLAIN.read(table, Adventure)


def _checksum(part: object) -> str:
    return ABSENT if part is None else f"{zlib.crc32(json.dumps(part).encode()):08x}"


def noted(edited: Mapping[str, str], old: Adventure, new: Adventure) -> dict[str, str]:
    """Adds the parts that an edit at the table has changed to `Origin.edited`."""
    before, after = parts_of(old), parts_of(new)
    changed = (key for key in {**before, **after} if before.get(key) != after.get(key))
    return {**{key: _checksum(before.get(key)) for key in changed}, **edited}


def carried_over(old: Adventure, draft: Adventure, new: Adventure) -> Adventure:
    """Returns a new version with the parts that a draft of the old one has changed."""
    drafted = parts_of(draft)
    return _whole(parts_of(new) | {key: drafted.get(key) for key in noted({}, old, draft)})


def kept(
    edited: Mapping[str, str], old: Adventure, file: Adventure
) -> tuple[Adventure, dict[str, str]]:
    """Returns the file's adventure with the edits that still stand, and which those are."""
    ours, theirs = parts_of(old), parts_of(file)
    standing = {key: was for key, was in edited.items() if _checksum(theirs.get(key)) == was}
    if not standing:
        return file, standing
    return _whole(theirs | {key: ours.get(key) for key in standing}), standing
