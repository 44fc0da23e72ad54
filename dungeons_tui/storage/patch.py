"""Makes and applies reversible differences between two states in their plain-data form."""

from __future__ import annotations

from collections.abc import Iterator
from operator import eq
from typing import Any, TypeAlias

Data: TypeAlias = dict[str, Any]
# {"at": path, "old": value, "new": value}; what is absent on one side has no value there.
Change: TypeAlias = dict[str, Any]

_ABSENT = object()


class MismatchError(Exception):
    """The patch was made for another state."""


def diff(old: Data, new: Data) -> list[Change]:
    return list(_changes([], old, new))


def _changes(at: list[str | int], old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old, list) and isinstance(new, list) and _align(old, new):
        # A list grows from its old end onwards, and shrinks from there backwards.
        indices = range(len(new)) if len(new) >= len(old) else reversed(range(len(old)))
        for index in indices:
            if (was := _part(old, index)) != (now := _part(new, index)):
                yield from _changes([*at, index], was, now)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            if (was := old.get(key, _ABSENT)) != (now := new.get(key, _ABSENT)):
                yield from _changes([*at, key], was, now)
    else:
        sides = {"old": old, "new": new}
        yield {"at": at, **{side: value for side, value in sides.items() if value is not _ABSENT}}


def _align(old: list[Any], new: list[Any]) -> bool:
    """Tell whether to compare item by item: the length is the same, or most have stayed put."""
    return len(old) == len(new) or 2 * sum(map(eq, old, new)) > max(len(old), len(new))


def _part(node: Any, key: Any) -> Any:
    if isinstance(node, dict):
        return node.get(key, _ABSENT)
    return node[key] if key < len(node) else _ABSENT


def reverse(patch: list[Change]) -> list[Change]:
    other = {"at": "at", "old": "new", "new": "old"}
    return [{other[key]: value for key, value in change.items()} for change in patch[::-1]]


def apply(patch: list[Change], data: Data) -> Data:
    """Return the patched state. The given one is left as it was."""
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
    if isinstance(node, dict) and not isinstance(key, str):
        raise MismatchError
    part = _put(_part(node, key), at[1:], old, new)
    if part is _ABSENT:
        del node[key]
    elif isinstance(node, list) and key == len(node):
        node.append(part)
    else:
        node[key] = part
    return node
