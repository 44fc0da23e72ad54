"""Reversible differences between two states in their plain-data form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]
# {"at": path, "old": value, "new": value}; a key that is absent on one side has no value there.
Change: TypeAlias = dict[str, Any]

_ABSENT = object()


class MismatchError(Exception):
    """The patch was made for another state."""


def diff(old: Data, new: Data) -> list[Change]:
    return list(_changes([], old, new))


def _changes(at: list[str | int], old: Any, new: Any) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _changes([*at, key], old.get(key, _ABSENT), new.get(key, _ABSENT))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes([*at, index], *pair)
    else:
        sides = {"old": old, "new": new}
        yield {"at": at, **{side: value for side, value in sides.items() if value is not _ABSENT}}


def reverse(patch: list[Change]) -> list[Change]:
    other = {"at": "at", "old": "new", "new": "old"}
    return [{other[key]: value for key, value in change.items()} for change in patch]


def apply(patch: list[Change], data: Data) -> Data:
    """The patched state. The given one is left as it was."""
    try:
        for change in patch:
            data = _put(data, change["at"], change.get("old", _ABSENT), change.get("new", _ABSENT))
    except (LookupError, TypeError, AttributeError) as error:
        raise MismatchError from error
    return data


def _put(node: Any, at: list[str | int], old: Any, new: Any) -> Any:
    if not at:
        if node != old:
            raise MismatchError
        return new
    key, node = at[0], node.copy()
    node[key] = _put(
        node.get(key, _ABSENT) if isinstance(node, dict) else node[key], at[1:], old, new
    )
    if node[key] is _ABSENT:
        del node[key]
    return node
