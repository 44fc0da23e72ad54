"""Finds the fields of the stored formats to which no sample in tests/formats gives a value."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from dungeons_tui.campaign.hall_of_fame import FameEntry
from dungeons_tui.engine.records import Record
from dungeons_tui.engine.state import State
from dungeons_tui.games.delve.model.content import Ware
from dungeons_tui.games.dmd.adventures.revisions import Origin
from dungeons_tui.games.dmd.adventures.switching import LeftBehind
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.chat import ChatLog
from dungeons_tui.hosting.invites import GuestList
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage import patch, paths
from dungeons_tui.storage.journal import Entry
from dungeons_tui.storage.save import Header
from scripts.format_listing import Field, declared, lines, pack_type

FORMATS = Path(__file__).resolve().parents[1] / "tests" / "formats"

_Kinds = Mapping[str, type]
_BESIDE_THE_SAVES = {
    "settings.toml": Settings,
    "invites.toml": GuestList,
    "talk.toml": ChatLog,
    "hall-of-fame.toml": dict[str, tuple[FameEntry, ...]],
}
_NEVER_WRITTEN = {(Ware, "spell")}  # Delve makes each spell's scroll and staff itself
_hints = cache(get_type_hints)


def given(data: Any, hint: Any, kinds: _Kinds | None = None) -> Iterator[Field]:
    """Yield the fields that plain data of a type gives another value than the default."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is dict and isinstance(data, dict):
        for value in data.values():
            yield from given(value, parts[1], kinds)
    elif origin in (tuple, list) and isinstance(data, list):
        for value in data:
            yield from given(value, parts[0], kinds)
    elif origin is not None and not attrs.has(origin):  # one of several types
        for part in parts:
            yield from given(data, part, kinds)
    elif isinstance(data, dict) and isinstance(cls := origin or hint, type):
        if issubclass(cls, Record):
            cls = (kinds or {}).get(data.get("kind", ""), cls)
        for field in attrs.fields(cls) if attrs.has(cls) else ():
            if field.name in data and data[field.name] != field.default:
                yield declared(cls, field.name)
                yield from given(data[field.name], _hints(cls)[field.name], kinds)


@cache
def _kinds(game: str) -> _Kinds:
    records = load_game(game).rules.records
    return {cls.kind: cls for cls in records if "__attrs_attrs__" in vars(cls)}


def _in_campaign(path: Path, save: dict[str, Any]) -> Iterator[Field]:
    rules = load_game(save["game"]).rules
    kinds = _kinds(save["game"])
    yield from given(save, Header)
    yield from given(save.get("adventure"), Adventure)
    for revision in save.get("revision", ()):
        yield from given(json.loads(revision["json"])["origin"], Origin)
    journal = tomllib.loads(paths.journal_of(path).read_text("utf-8"))
    state: patch.Data = {}
    for entry in (entry for number, entry in journal.items() if number.isdigit()):
        state = entry.get("state") or patch.apply(entry.get("patch", []), state)
        yield from given(entry, Entry)
        yield from given(entry.get("events"), tuple[Record, ...], kinds)
        yield from given(state, State, kinds)
        yield from given(state["world"], rules.world_type, kinds)
        for adventure in state["world"].get("adventures", ()):
            yield from given(json.loads(adventure.get("left", "{}")), LeftBehind)


def in_file(path: Path) -> set[Field]:
    table = tomllib.loads(path.read_text("utf-8"))
    if path.name in _BESIDE_THE_SAVES:
        return set(given(table, _BESIDE_THE_SAVES[path.name]))
    if "step" in table:
        return set(given(table["step"], tuple[Record, ...], _kinds(table["game"])))
    if "state" in table:
        return set(_in_campaign(path, table))
    return set(given(table, pack_type(load_game(table["game"])) if "game" in table else Adventure))


def unstored() -> dict[Field, str]:
    """Map each field that has no sample to its line. The first release's samples cannot grow."""
    first = (FORMATS / "1" / "listing.txt").read_text("utf-8").splitlines()
    files = (path for path in FORMATS.rglob("*.toml") if not path.name.endswith(paths.JOURNAL))
    done = {lines().get(line) for line in first}.union(_NEVER_WRITTEN, *map(in_file, files))
    listed = reversed(lines().items())
    return {field: line for line, field in listed if field and field not in done}
