"""A revision is one version of an adventure, as a campaign keeps it.

Revision 0 is the table that the campaign began with. Each later one is a JSON text, which costs
nothing until it is read. The list only grows, so undo and a replay find the version of their time.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, field, fields_dict, frozen

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.adventure import Adventure
from dungeons_tui.games.dmd.model.compendium import Entries, Recipe

Table = Mapping[str, Any]


@frozen
class Origin:
    """This says what a revision was made from."""

    changes: int | None = None  # the revision that it takes the place of; with none, it is new
    renamed: dict[str, str] = field(factory=dict)  # its file's ids that the campaign had taken
    # For each part that was edited at the table, a checksum of what the file had there.
    edited: dict[str, str] = field(factory=dict)
    kept: tuple[str, ...] = ()  # the locations that it removed, but that play had been to
    shown: str = ""  # the location that it puts on the GM's table


def written(table: Table, origin: Origin, earlier: Table) -> str:
    """Returns a revision's text. An entry that the earlier table has too is only its index."""

    def shortened(key: str, entries: list[Any]) -> list[Any]:
        places = {json.dumps(one): at for at, one in enumerate(earlier.get(key, ()))}
        return [places.get(json.dumps(one), one) for one in entries]

    short = {key: shortened(key, one) if _is_tables(one) else one for key, one in table.items()}
    return json.dumps({"origin": PLAIN.write(origin), "adventure": short}, ensure_ascii=False)


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(one, dict) for one in value)


def _parsed(revisions: Sequence[str], number: int) -> tuple[Origin, Table]:
    try:
        whole = json.loads(revisions[number - 1] if number > 0 else "")
        origin = PLAIN.read(whole["origin"], Origin)
        if origin.changes is not None and not 0 <= origin.changes < number:
            raise ValueError(number)
        return origin, dict(whole["adventure"])
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise _damaged(number) from error


def _damaged(number: int) -> InvalidError:
    return InvalidError(_("revision {number} is missing or damaged", number=number))


def origin_of(revisions: Sequence[str], number: int) -> Origin:
    return _parsed(revisions, number)[0] if number else Origin()


def table_of(first: Table, revisions: Sequence[str], number: int) -> Table:
    """Returns the whole table of a revision."""
    later: list[Table] = []
    at: int | None = number
    while at:
        origin, short = _parsed(revisions, at)
        later.append(short)
        at = origin.changes
    table = later.pop() if at is None else first
    try:
        for short in reversed(later):
            table = {key: _restored(value, table.get(key)) for key, value in short.items()}
    except (LookupError, TypeError) as error:
        raise _damaged(number) from error
    return table


def _restored(value: Any, earlier: Any) -> Any:
    if not isinstance(value, list):
        return value
    return [earlier[one] if type(one) is int else one for one in value]


def entries_of(table: Table) -> Entries:
    """Reads an adventure's items, powers and creatures, and none of its places or story."""
    return PLAIN.read({key: table[key] for key in fields_dict(Entries) if key in table}, Entries)


def key_of(entry: Any) -> str:
    return entry.makes if isinstance(entry, Recipe) else str(entry.id)


def with_entries(adventure: Adventure, others: Iterable[Entries]) -> Adventure:
    """Adds the entries of other adventures. Of those with one id, the first is kept."""
    for other in others:
        lists: dict[str, Any] = {}
        for name in fields_dict(Entries):
            own = getattr(adventure, name)
            taken = {*map(key_of, own)}
            lists[name] = (*own, *(one for one in getattr(other, name) if key_of(one) not in taken))
        adventure = evolve(adventure, **lists)
    return adventure
