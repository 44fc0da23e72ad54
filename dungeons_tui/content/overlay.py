"""Merges a table that a person wrote into another, following the types of a record.

What is wrong is noted and left out, so that the result can still be read as the record, and its
meaning be checked in the same run. Only more faults than anybody would read make it stop.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from dungeons_tui.content.faults import (
    EXPECTED,
    MISSING,
    MOST_PROBLEMS,
    PAIR,
    TWO_LANGUAGES,
    Fault,
    InvalidContentError,
    Place,
    mismatch,
    suggestion,
    unknown_key,
)
from dungeons_tui.content.nouns import forms_problem
from dungeons_tui.engine.text import Localized, Text, _, fold, join

_NOTHING: Any = object()
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# The field that tells a list's entries apart is the first of these that they have.
_KEYS = ("id", "makes", "upto")


@cache
def fields_of(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: _without_none(hints[field.name]) for field in attrs.fields(cls)}


def _without_none(hint: Any) -> Any:
    return get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint


@cache
def required_of(cls: type) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING)


@cache
def key_of(cls: Any) -> str:
    return next((key for key in _KEYS if key in fields_of(cls)), "") if attrs.has(cls) else ""


def clean_id(typed: str) -> str:
    """Normalise an id as a person typed it.

    Letter case and spaces at the ends do not matter, nor those round a colon.
    """
    parts = unicodedata.normalize("NFC", typed).lower().split(":")
    return ":".join(part.strip() for part in parts)


def _blank(hint: Any) -> Any:
    """Make a stand-in for a value that is missing."""
    if hint is Localized:
        return "?"
    if attrs.has(hint):
        return {name: _blank(fields_of(hint)[name]) for name in required_of(hint)}
    if get_origin(hint) is Literal:
        return get_args(hint)[0]
    if hint == tuple[int, int]:
        return [0, 0]
    return [] if get_origin(hint) is tuple else (get_origin(hint) or hint)()


class Overlay:
    def __init__(
        self, *, whole: Collection[str] = (), verbatim: Collection[tuple[type, str]] = ()
    ) -> None:
        """Make an overlay.

        Fields named in `whole` are never merged. Any text is an id unless it is `verbatim`.
        """
        self.faults: list[Fault] = []
        self.blanked: set[Place] = set()  # where a stand-in took the place of a value
        self._whole, self._verbatim = whole, verbatim

    def record(self, cls: type, old: Any, new: Any, place: Place = ()) -> Any:
        if type(new) is not dict:
            return self._fault(place, mismatch(EXPECTED[dict], new))
        hints, table = fields_of(cls), dict(old or {})
        for name, value in new.items():
            if name not in hints:
                self._fault(place, unknown_key(name, hints))
                continue
            under = None if name in self._whole else table.get(name)
            value = self._value(
                hints[name], under, value, (*place, name), (cls, name) in self._verbatim
            )
            if value is not _NOTHING:
                table[name] = value
        for name in required_of(cls):
            if name not in table:
                if name not in new:
                    self._fault((*place, name), MISSING)
                table[name] = _blank(hints[name])
                self.blanked.add((*place, name))
        return table

    def _fault(self, place: Place, cause: Text) -> Any:
        self.faults.append(Fault(place, cause))
        if len(self.faults) > MOST_PROBLEMS:
            raise InvalidContentError(fault.text for fault in self.faults)
        return _NOTHING

    def _value(self, hint: Any, old: Any, new: Any, place: Place, verbatim: bool = False) -> Any:
        if hint is int or hint is bool or hint is str:
            if type(new) is not hint:
                return self._fault(place, mismatch(EXPECTED[hint], new))
            return clean_id(new) if type(new) is str and not verbatim else new
        if hint is Localized:
            return self._localized(old, new, place)
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Literal:
            return self._choice(parts, new, place)
        if origin is dict:
            return self._mapping(parts, old, new, place, verbatim)
        if origin is not tuple:
            return self.record(hint, old, new, place)
        if parts[-1] is not ...:
            sound = type(new) is list and [type(part) for part in new] == [int, int]
            return new if sound else self._fault(place, mismatch(PAIR, new))
        if type(new) is not list:
            return self._fault(place, mismatch(EXPECTED[list], new))
        if parts[0] is not Localized and attrs.has(parts[0]):
            return self._entries(parts[0], old or [], new, place)
        items = (self._value(parts[0], None, item, place) for item in new)
        return [item for item in items if item is not _NOTHING]

    def _localized(self, old: Any, new: Any, place: Place) -> Any:
        texts = new if type(new) is dict else {"en": new}
        if texts.keys() - {"en", "ru", "forms"} or any(
            type(one) is not str for one in texts.values()
        ):
            return self._fault(place, mismatch(TWO_LANGUAGES, new))
        if found := _CONTROL.search(" ".join(texts.values())):
            code = f"U+{ord(found[0]):04X}"
            return self._fault(place, _("the control character {code} cannot be shown", code=code))
        if type(new) is dict and old:
            kept = dict(old) if type(old) is dict else {"en": old}
            if "ru" in new:
                kept.pop("forms", None)  # they were another name's
            new = texts = kept | new
        if texts.get("forms") and (cause := forms_problem(Localized(**texts))):
            return self._fault(place, cause)
        return new

    def _choice(self, choices: tuple[str, ...], new: Any, place: Place) -> Any:
        if type(new) is str and clean_id(new) in choices:
            return clean_id(new)
        cause = mismatch(join(choices, " / "), new)
        return self._fault(place, join((cause, suggestion(str(new), choices)), ". "))

    def _mapping(self, parts: Any, old: Any, new: Any, place: Place, verbatim: bool) -> Any:
        if type(new) is not dict:
            return self._fault(place, mismatch(EXPECTED[dict], new))
        table, given = dict(old or {}), set()
        for typed, value in new.items():
            key = self._value(parts[0], None, typed, place, verbatim)
            if key is _NOTHING:
                continue
            if key in given:
                self._fault(place, _("“{key}” is given twice", key=key))
            given.add(key)
            value = self._value(parts[1], table.get(key), value, (*place, key), verbatim)
            if value is not _NOTHING:
                table[key] = value
        return table

    def _entries(self, cls: type, old: list[Any], new: list[Any], place: Place) -> list[Any]:
        """Merge two lists of entries.

        An entry with a known key changes that one. A list of entries without keys is whole.
        """
        *outer, name = place
        key = key_of(cls)
        entries = list(old) if key else []
        known = {entry[key]: at for at, entry in enumerate(entries)}
        printed = list(known)
        for number, entry in enumerate(new, 1):
            typed = entry.get(key) if type(entry) is dict else None
            found = clean_id(typed) if type(typed) is str else typed if type(typed) is int else ""
            here = (*outer, f"{name} {number if found == '' else str(found)[:60]}")
            at = known.pop(found, None)  # a repeat is added, and so is told as used twice
            merged = self.record(cls, None if at is None else entries[at], entry, here)
            # One that lacks its name was probably meant to change a known entry.
            partial = key == "id" and (*here, "name") in self.blanked and found not in printed
            if partial and (hint := suggestion(str(found), printed)):
                self._fault((*here, key), join((_("this id is new"), hint), ". "))
            if at is not None:
                entries[at] = merged
            elif merged is not _NOTHING:
                entries.append(merged)
        return entries


def merge_entries(name: str, old: list[Any], new: list[Any]) -> list[Any]:
    """Return the new entries, then those old ones that have none of their names."""
    taken = {text for entry in new for text in _spellings(entry[name])}
    return [*new, *(entry for entry in old if not taken & _spellings(entry[name]))]


def merge_texts(old: list[Any], new: list[Any]) -> list[Any]:
    """Return the old texts, then those new ones that are not among them."""
    texts, taken = [], set[str]()
    for text in (*old, *new):
        if not taken & _spellings(text):
            texts.append(text)
            taken |= _spellings(text)
    return texts


def _spellings(words: str | Mapping[str, str]) -> set[str]:
    return {fold(one) for one in ([words] if isinstance(words, str) else words.values()) if one}
