"""Changes a TOML text that a person wrote, so that its comments and its layout stay.

tomlkit edits the keys of one table at a time. It is not given the whole text, because it would
gather lists of tables that the author has interleaved, and would take seconds over a long file.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array

from dungeons_tui.content.toml_writer import inline, is_list_of_tables, pair_lines, table_lines

_KEY = r"""[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*"""
# Strings are matched only to be passed over. A heading takes the comments just above it.
_TOKENS = re.compile(
    r"(?:^[ \t]*\n){0,2}(?:^[ \t]*#.*\n){0,20}"
    rf"^[ \t]*\[\[?(?P<path>{_KEY}(?:\.{_KEY})*)\]\]?[ \t]*(?:#.*)?\n"
    r"""|"{3}(?:\\[\s\S]|[^\\])*?"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"""
    r"|#.*",
    re.MULTILINE,
)


class _Section(NamedTuple):
    """Represents a table under a heading, with the tables that are inside it."""

    key: str
    heading: str
    body: str


def _sections(text: str, depth: int) -> tuple[str, list[_Section]]:
    """Split a table's text into its own keys and the tables that lie one level down."""
    headings = [
        (found, path[-1].strip(" \t\"'"))
        for found in _TOKENS.finditer(text)
        if found["path"] and len(path := found["path"].split(".")) == depth + 1
    ]
    starts = [*(found.start() for found, _key in headings), len(text)]
    return text[: starts[0]], [
        _Section(key, found[0], text[found.end() : end])
        for (found, key), end in zip(headings, starts[1:], strict=True)
    ]


def updated_toml(text: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> str:
    """Return a text that meant `old` with the changes that lead to `new`.

    The caller must read the result back: TOML has more ways to spell a table than this follows.
    """
    ending = "\r\n" if "\r\n" in text else "\n"
    plain = re.sub(r"\r+\n?", "\n", text).removesuffix("\n") + "\n"
    return _updated(plain, old, new, ()).replace("\n", ending)


def _updated(
    text: str, old: Mapping[str, Any], new: Mapping[str, Any], path: tuple[str, ...]
) -> str:
    if old == new:
        return text
    own, sections = _sections(text, len(path))
    texts = [one.heading + one.body for one in sections]
    for key in (key for key in {**old, **new} if old.get(key) != new.get(key)):
        was, now = old.get(key), new.get(key)
        places = [at for at, one in enumerate(sections) if one.key == key]
        if not places:
            own, added = _with_key(own, key, was, now, path)
            texts.append(added)
        elif isinstance(was or now, list):
            listed = _listed([sections[at] for at in places], was or [], now or [], (*path, key))
            for at, changed in zip(places, listed, strict=True):
                texts[at] = changed
        else:
            _key, heading, body = sections[places[0]]
            now = {"en": now} if isinstance(now, str) else now or {}
            texts[places[0]] = heading + _updated(body, was or {}, now, (*path, key))
    return own + "".join(texts)


def _with_key(own: str, key: str, was: Any, now: Any, path: tuple[str, ...]) -> tuple[str, str]:
    """Return a table's own keys with one changed, and any tables that are to follow the rest."""
    document = tomlkit.parse(own)
    if key in document:
        _change(document, key, was, now)
        return document.as_string(), ""
    if is_list_of_tables(now):
        return own, "".join(_new_section(one, (*path, key)) for one in now)
    keys = own.rstrip("\n") + "\n" if own.strip() else ""
    added = "" if now is None else "".join(f"{line}\n" for line in pair_lines(key, now))
    return keys + added + own[len(keys) :], ""


def _change(holder: Any, key: str | int, was: Any, now: Any) -> None:
    """Change one value of a tomlkit table or array, and in it only the parts that differ."""
    value = holder[key]
    if now is None:
        del holder[key]
    elif isinstance(value, MutableMapping) and isinstance(was, dict) and isinstance(now, dict):
        for part in (part for part in {**now, **was} if was.get(part) != now.get(part)):
            if part in value:
                _change(value, part, was.get(part), now.get(part))
            elif part in now:
                value[part] = tomlkit.value(inline(now[part]))
    elif isinstance(value, Array) and isinstance(was, list) and len(was) == len(value):
        _change_array(value, was, now)
    else:
        holder[key] = tomlkit.value(inline(now, lines=True))


def _change_array(array: Array, old: Sequence[Any], new: Sequence[Any]) -> None:
    pairs = _paired(old, new)
    if list(pairs.values()) != sorted(pairs.values()):  # reordered, so each place is written anew
        pairs = {at: at for at in range(min(len(old), len(new)))}
    for at in sorted({*range(len(old))} - {*pairs.values()}, reverse=True):
        del array[at]
    for at, now in enumerate(new):
        if at not in pairs:
            array.insert(at, tomlkit.value(inline(now)))
        elif old[pairs[at]] != now:
            _change(array, at, old[pairs[at]], now)


def _paired(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Map places in the new list to places in the old: equal values, equal ids, then the rest."""
    pairs: dict[int, int] = {}
    for likeness in (repr, lambda one: isinstance(one, dict) and one.get("id"), type):
        taken, waiting = {*pairs.values()}, dict[object, list[int]]()
        for at in reversed(range(len(old))):
            if at not in taken and (key := likeness(old[at])):
                waiting.setdefault(key, []).append(at)
        for at, one in enumerate(new):
            if at not in pairs and (alike := waiting.get(likeness(one))):
                pairs[at] = alike.pop()
    return dict(sorted(pairs.items()))


def _listed(
    sections: Sequence[_Section], old: Sequence[Any], new: Sequence[Any], path: tuple[str, ...]
) -> Iterator[str]:
    """Yield the new text for each place where a list had a table. A new table follows its elder."""
    pairs = _paired(old, new)
    places = iter(sorted(pairs.values()))
    texts, place = [""] * len(old), min(pairs.values(), default=0)
    for at, now in enumerate(new):
        if at in pairs:
            place, (_key, heading, body) = next(places), sections[pairs[at]]
            texts[place] += heading + _updated(body, old[pairs[at]], now, path)
        else:
            texts[place] += _new_section(now, path)
    return iter(texts)


def _new_section(table: Mapping[str, Any], path: tuple[str, ...]) -> str:
    dotted = ".".join(path)
    return "".join(f"{line}\n" for line in (f"\n[[{dotted}]]", *table_lines(table, f"{dotted}.")))
