"""TOML laid out for people: a list on one line, a map as rows of text, a heading for each table."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_WIDTH = 100
_BARE = re.compile("[A-Za-z0-9_-]+")
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_NEEDS_ESCAPES = re.compile("[\x00-\x09\x0b-\x1f\x7f]|'''")


def readable_toml(table: Mapping[str, Any]) -> str:
    return "\n".join(_table(table, "")).lstrip("\n") + "\n"


def _table(table: Mapping[str, Any], path: str) -> Iterator[str]:
    lists = {
        key: value
        for key, value in table.items()
        if isinstance(value, list) and value and all(isinstance(one, Mapping) for one in value)
    }
    for key, value in table.items():
        if key not in lists:
            yield from _pair(_key(key), value)
    for key, value in lists.items():
        for one in value:
            yield f"\n[[{path}{_key(key)}]]"
            yield from _table(one, f"{path}{_key(key)}.")


def _pair(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, str) and "\n" in value and not _NEEDS_ESCAPES.search(value):
        yield f"{key} = '''\n{value}'''"
        return
    line = f"{key} = {_value(value)}"
    if isinstance(value, Mapping) and value and len(line) > _WIDTH:
        for part, inner in value.items():
            yield from _pair(f"{key}.{_key(part)}", inner)
    else:
        yield line


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{_key(key)} = {_value(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    # JSON spells texts as TOML does, but for this one character.
    return _to_json(value).replace("\x7f", "\\u007f")
