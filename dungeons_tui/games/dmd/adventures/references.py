"""These functions find and change the ids by which an adventure's records name each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.adventure import (
    Handout,
    Location,
    Placed,
    Quest,
    RandomTable,
    Scene,
    Structure,
)
from dungeons_tui.games.dmd.model.compendium import Effect, Entries, Item, Kind, Power, Recipe

R = TypeVar("R")
Id: TypeAlias = tuple[type, str]  # the class of the record that is named, and its id

_NAMED_BY: dict[type, tuple[str, ...]] = {
    Effect: ("effect", "trait", "traits"),
    Power: ("power", "powers", "routine"),
    Item: ("makes", "kit", "pack", "sells", "items", "key", "give", "take"),
    Location: ("to", "battle_map", "location", "go"),
    Scene: ("scene", "success", "failure", "next"),
    Quest: ("quest", "done", "failed"),
    Handout: ("handout",),
    RandomTable: ("draw",),
    Placed: ("tag", "speaker", "reveal", "hostile", "friendly", "follow", "remove"),
}
_NAMES = {field: cls for cls, fields in _NAMED_BY.items() for field in fields}
_SUBJECTS: dict[str, type | None] = {"craft": Item, "use": Structure, "try": None}
_CONDITIONS: dict[str, type] = {"item": Item, "played": Scene, "down": Placed}


def class_named(record: object, field: str) -> type | None:
    """Returns the class of what a field names. A tag is the id of `Placed`."""
    match record, field:
        case _, "id":
            return type(record)
        case Placed(), "kind":
            return Kind
        case Recipe(), "needs":
            return Item
        case Scene(on=on), "subject":
            return _SUBJECTS.get(on, Placed)
    return _NAMES.get(field)


def _mapped(record: Any, change: Callable[[Id], str]) -> Any:
    def mapped(field: str, value: Any) -> Any:
        if isinstance(value, Localized):
            return value
        if isinstance(value, tuple):
            return tuple(new for part in value if (new := mapped(field, part)) != "")
        if attrs.has(type(value)):
            return _mapped(value, change)
        if not (isinstance(value, str) and value):
            return value
        if cls := class_named(record, field):
            return change((cls, value))
        if field == "choice":
            return change((Effect, change((Power, value))))
        kind, _colon, key = value.partition(":")
        if field in ("needs", "unless") and key and kind in _CONDITIONS:
            return (key := change((_CONDITIONS[kind], key))) and f"{kind}:{key}"
        return value

    fields = attrs.asdict(record, recurse=False)
    return type(record)(**{field: mapped(field, value) for field, value in fields.items()})


def renamed(record: R, new_ids: Mapping[Id, str]) -> R:
    """Returns a record with other ids, wherever it or a record in it has or names one.

    An empty id drops the mention.
    """
    if not new_ids:
        return record
    result: R = _mapped(record, lambda old: new_ids.get(old, old[1]))
    return result


def ids_in(record: object) -> set[str]:
    return {key for _cls, key in named_by(record)}


def named_by(record: object) -> set[Id]:
    """Returns the ids that a record has or names."""
    found: set[Id] = set()

    def note(one: Id) -> str:
        found.add(one)
        return one[1]

    _mapped(record, note)
    return found


def named_entries(entries: Entries) -> Iterator[Effect | Power | Item | Kind]:
    """Yields the entries that have ids of their own, which recipes have not."""
    for one in (entries.effect, entries.spell, entries.ability, entries.item, entries.creature):
        yield from one
