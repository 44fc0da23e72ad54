"""Lays TOML out for people: a list on one line, a map as rows, a heading for each table."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

_WIDTH = 100
_BARE = re.compile("[A-Za-z0-9_-]+")
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_NEEDS_ESCAPES = re.compile("[\x00-\x09\x0b-\x1f\x7f]|'''")


def readable_toml(table: Mapping[str, Any]) -> str:
    return "\n".join(table_lines(table, "")).lstrip("\n") + "\n"


def is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def table_lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    lists = {key: value for key, value in table.items() if is_list_of_tables(value)}
    for key, value in table.items():
        if key not in lists:
            yield from pair_lines(_key(key), value)
    for key, value in lists.items():
        for one in value:
            yield f"\n[[{path}{_key(key)}]]"
            yield from table_lines(one, f"{path}{_key(key)}.")


def pair_lines(key: str, value: Any) -> Iterator[str]:
    line = f"{key} = {inline(value, lines=True)}"
    if len(line) > _WIDTH and value and isinstance(value, Mapping):
        for part, inner in value.items():
            yield from pair_lines(f"{key}.{_key(part)}", inner)
    else:
        yield line


@lru_cache(maxsize=256)
def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else inline(key)


def inline(value: Any, *, lines: bool = False) -> str:
    """Spell a value on one line. With `lines`, a text that has several keeps them."""
    if isinstance(value, str):
        if lines and "\n" in value and not _NEEDS_ESCAPES.search(value):
            return f"'''\n{value}'''"
        # JSON spells texts as TOML does, but for this one character.
        return _to_json(value).replace("\x7f", "\\u007f")
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    return _to_json(value)
