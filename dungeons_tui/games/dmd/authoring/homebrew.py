"""Holds a pack for the editor as whole records, of which its file has only what is new."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.overlay import clean_id, fields_of
from dungeons_tui.content.packs import FORMAT, Pack, header_of
from dungeons_tui.content.records import Named, ReadyParty
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd import INFO
from dungeons_tui.games.dmd.model.compendium import (
    NO_TEXT,
    Calling,
    Compendium,
    Entries,
    Numbers,
    Recipe,
)

_LISTS = (*fields_of(Entries), "calling")


@frozen
class Homebrew(Entries):
    """Holds the entries that a pack adds, and those of the game that it changes."""

    name: Localized
    numbers: Numbers
    about: Localized = NO_TEXT
    calling: tuple[Calling, ...] = ()
    hero_names: tuple[Localized, ...] = ()
    ready_party: tuple[ReadyParty, ...] = ()


def _identity(entry: Named | Recipe) -> tuple[str, str]:
    """Returns the field by which an entry is known, and its value."""
    return ("makes", entry.makes) if isinstance(entry, Recipe) else ("id", entry.id)


def _by_key(entries: tuple[Any, ...]) -> dict[str, Any]:
    return {_identity(one)[1]: one for one in entries}


def from_table(table: Pack, book: Compendium) -> Homebrew:
    """Reads a sound pack. `book` is the compendium with that pack in it."""
    header, lists = header_of(table), {}
    for field in _LISTS:
        whole = _by_key(getattr(book, field))
        keys = (one.get("id") or one["makes"] for one in table.get(field, ()))
        lists[field] = tuple(whole[clean_id(key)] for key in keys)
    return Homebrew(
        header.name,
        book.numbers,
        header.about,
        hero_names=PLAIN.read(table.get("hero_names", []), tuple[Localized, ...]),
        ready_party=book.ready_party[: len(table.get("ready_party", ()))],
        **lists,
    )


def _differences(printed: Any, own: Any) -> dict[str, Any]:
    cls: type = type(own)
    return {
        field: PLAIN.write(value, hint)
        for field, hint in fields_of(cls).items()
        if (value := getattr(own, field)) not in (getattr(printed, field), None)
    }


def _written(printed: Any, own: Any) -> dict[str, Any]:
    whole: dict[str, Any] = PLAIN.write(own)
    if printed is None:
        return whole
    changes = _differences(printed, own)
    # An entry with a name may replace the game's instead of changing it, so it must be whole.
    return (whole if "name" in changes else dict([_identity(own)])) | changes


def as_table(pack: Homebrew, printed: Compendium) -> dict[str, Any]:
    table = {"format": FORMAT, "game": INFO.id, **PLAIN.write(pack)}
    table["numbers"] = _differences(printed.numbers, pack.numbers)
    for field in _LISTS:
        theirs = _by_key(getattr(printed, field))
        own = getattr(pack, field)
        table[field] = [_written(theirs.get(_identity(one)[1]), one) for one in own]
    return {key: value for key, value in table.items() if value}
