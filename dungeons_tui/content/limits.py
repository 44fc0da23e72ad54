"""Checks every field of a content record against what its game allows there."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import attrs

from dungeons_tui.content.faults import MISSING, Fault, Place, mismatch, unknown_id
from dungeons_tui.content.files import read_data
from dungeons_tui.content.overlay import fields_of, key_of
from dungeons_tui.content.records import ReadyParty
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.refusals import name_refusal
from dungeons_tui.engine.text import Localized, Text, _, join

Faults: TypeAlias = Iterator[Fault]

LONGEST_NAME = 120
LONGEST_TEXT = 20_000
LONGEST_LIST = 100  # of numbers or ids
MOST_ENTRIES = 20_000  # in one list
_ID = re.compile(r"[^\W_][\w.+-]{0,59}")


def span(least: int, most: int) -> range:
    return range(least, most + 1)


AMOUNT = span(0, 999)  # where a game names no limit


class Limit(NamedTuple):
    """Describes what one field may hold. For a list or a table, `values` holds for each item."""

    values: Collection[Any] | None = None
    length: range | None = None
    keys: Collection[str] = ()  # a table has exactly these


Limits: TypeAlias = Mapping[type, Mapping[str, Limit]]
_UNLIMITED = Limit()


def numbers(least: int, most: int, count: range | None = None) -> Limit:
    return Limit(span(least, most), count)


def list_limit(least: int = 1, most: int = MOST_ENTRIES) -> Limit:
    return Limit(length=span(least, most))


@cache
def pictures() -> list[str]:
    """Return the pictures of people that any game may use."""
    return list(read_data("figures.toml")["small"])


def optional_id(known: Iterable[str]) -> Limit:
    """Allow an id, or none."""
    return Limit({"": None, **dict.fromkeys(known)})


def _between(allowed: range) -> Text:
    if len(allowed) == 1:
        return allowed[0]
    return _("from {least} to {most}", least=allowed[0], most=allowed[-1])


def limit_faults(record: Any, limits: Limits, place: Place = ()) -> Faults:
    cls: type = type(record)
    own = limits.get(cls, {})
    for name in fields_of(cls):
        value, limit, here = getattr(record, name), own.get(name, _UNLIMITED), (*place, name)
        if type(value) is tuple:
            yield from _list(value, limit, limits, here)
        elif type(value) is dict:
            for key in limit.keys:
                if key not in value:
                    yield Fault((*here, key), MISSING)
            for key, item in value.items():
                if limit.keys and key not in limit.keys:
                    yield Fault(here, unknown_id(key, limit.keys))
                yield from _single(item, limit, limits, (*here, key))
        else:
            yield from _single(value, limit, limits, here)


def _list(items: tuple[Any, ...], limit: Limit, limits: Limits, place: Place) -> Faults:
    *outer, name = place
    entries = bool(items) and attrs.has(type(items[0]))
    count = limit.length or span(0, MOST_ENTRIES if entries else LONGEST_LIST)
    if len(items) not in count:
        cause = _("it has {found} items, but needs {due}", found=len(items), due=_between(count))
        yield Fault(place, cause)
    if not entries or type(items[0]) is Localized:
        for item in items:
            yield from _single(item, limit, limits, place)
        return
    cls: type = type(items[0])
    key = key_of(cls)
    labels = [getattr(item, key) if key else number for number, item in enumerate(items, 1)]
    yield from duplicate_faults(place, labels)
    for number, (label, item) in enumerate(zip(labels, items, strict=True), 1):
        here = (*outer, f"{name} {number if label == '' else str(label)[:60]}")
        yield from limit_faults(item, limits, here)


def _single(value: Any, limit: Limit, limits: Limits, place: Place) -> Faults:
    allowed = limit.values
    if type(value) is int:
        allowed = AMOUNT if allowed is None else allowed
        if value not in allowed:
            due = _between(allowed) if type(allowed) is range else join(allowed, " / ")
            yield Fault(place, mismatch(due, value))
    elif type(value) is str:
        if allowed is not None and value not in allowed:
            yield Fault(place, unknown_id(value, allowed))
        elif place[-1] == "id" and not _ID.fullmatch(value):
            yield Fault(place, mismatch(_("one word of up to 60 letters, digits or dashes"), value))
    elif type(value) is Localized:
        yield from _text(value, place)
    elif attrs.has(type(value)):
        yield from limit_faults(value, limits, place)


def _text(words: Localized, place: Place) -> Faults:
    named = place[-1] == "name"
    for text in dict.fromkeys((words.spellings("en"), words.spellings("ru"))):
        if named and (not text.strip() or len(text) > LONGEST_NAME or re.search("[\r\n\t]", text)):
            due = _("one line of 1 to {limit} characters", limit=LONGEST_NAME)
            yield Fault(place, mismatch(due, text))
        elif len(text) > LONGEST_TEXT:
            yield Fault(place, _("it is longer than {limit} characters", limit=LONGEST_TEXT))


def duplicate_faults(place: Place, keys: Iterable[object]) -> Faults:
    for key, count in Counter(keys).items():
        if count > 1:
            yield Fault(place, _("“{key}” is given twice", key=str(key)[:60]))


def shared_id_faults(*lists: tuple[str, Iterable[Any]]) -> Faults:
    """Find the ids that are repeated among lists whose entries are looked up together."""
    owners: dict[str, str] = {}
    for name, entries in lists:
        for entry in entries:
            if (other := owners.setdefault(entry.id, name)) != name:
                cause = _("“{table}” has this id too; choose another", table=other)
                yield Fault((f"{name} {entry.id}", "id"), cause)


def name_faults(field: str, names: Iterable[Localized]) -> Faults:
    for words in names:
        for name in dict.fromkeys((words.spellings("en"), words.spellings("ru"))):
            if refusal := name_refusal(name, ()):
                yield Fault((field, name[:60]), refusal)
            elif ":" in name or name.startswith("#") or name != " ".join(name.split()):
                yield Fault((field,), mismatch(_("a name without “:”, “#” or stray spaces"), name))


def party_faults(parties: Iterable[ReadyParty], game: AnyGame) -> Faults:
    """Find the ready-made parties that a new campaign would refuse."""
    for party in parties:
        place = (f"ready_party {party.name.spellings('en')}", "heroes")
        try:
            for language in ("en", "ru") if party.heroes else ():
                game.begin(Setup(tuple(hero.spellings(language) for hero in party.heroes)), Dice())
        except DungeonsError as error:
            yield Fault(place, error.text)


def shape_faults(
    record: Any, place: Place, what: str, needs: Iterable[str], may: Iterable[str]
) -> Faults:
    """Find the optional fields that this kind of thing needs and lacks, or has and cannot use."""
    needed, allowed = {*needs}, {*needs, *may}
    for field in attrs.fields(type(record)):
        given = bool(getattr(record, field.name))
        if field.name in needed and not given:
            yield Fault((*place, field.name), _("“{kind}” needs it", kind=what))
        elif given and field.name not in allowed and field.default is not attrs.NOTHING:
            yield Fault((*place, field.name), _("it would do nothing for “{kind}”", kind=what))


def fixed_list_faults(place: Place, entries: Iterable[Any], known: Iterable[Any]) -> Faults:
    """Check a fixed list.

    The rules name each entry of this list, so a pack may change them but add none.
    """
    *outer, name = place
    ids = [entry.id for entry in known]
    for entry in entries:
        if entry.id not in ids:
            cause = join((_("a pack cannot add to this list"), unknown_id(entry.id, ids)), ", ")
            yield Fault((*outer, f"{name} {entry.id}", "id"), cause)


def reserved_id_faults(name: str, entries: Iterable[Any], words: Collection[str]) -> Faults:
    for entry in entries:
        if entry.id in words:
            cause = _("“{word}” is a word of the game's commands", word=entry.id)
            yield Fault((f"{name} {entry.id}", "id"), cause)


def ascending_faults(place: Place, values: Sequence[int]) -> Faults:
    if any(later <= earlier for earlier, later in pairwise(values)):
        yield Fault(place, mismatch(_("numbers that rise"), list(values)))
