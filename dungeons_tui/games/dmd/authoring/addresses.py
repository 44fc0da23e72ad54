"""An address names one part of a tree of records, such as `("scene", 3, "option", 0)`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from dungeons_tui.engine.text import Localized

R = TypeVar("R")
Address: TypeAlias = tuple[str | int, ...]


def part_at(root: object, address: Address) -> Any:
    part: Any = root
    for step in address:
        part = part[step] if isinstance(step, int) else getattr(part, step)
    return part


def with_part(root: R, address: Address, new: Any) -> R:
    if not address:
        return cast(R, new)
    holder, last = part_at(root, address[:-1]), address[-1]
    if isinstance(last, int):
        return with_part(root, address[:-1], (*holder[:last], new, *holder[last + 1 :]))
    return with_part(root, address[:-1], attrs.evolve(holder, **{last: new}))


def without_part(root: R, address: Address) -> R:
    """Takes a part out of its list. A field that holds a single record is left empty."""
    holder, last = part_at(root, address[:-1]), address[-1]
    if isinstance(last, int):
        return with_part(root, address[:-1], holder[:last] + holder[last + 1 :])
    return with_part(root, address, None)


def appended(root: R, address: Address, new: object) -> tuple[R, Address]:
    """Adds a part at the end of a list, and also returns its address."""
    listed = part_at(root, address)
    return with_part(root, address, (*listed, new)), (*address, len(listed))


def moved(root: R, address: Address, to: int) -> R:
    """Gives a part another place in its list."""
    rest = part_at(without_part(root, address), address[:-1])
    return with_part(root, address[:-1], (*rest[:to], part_at(root, address), *rest[to:]))


def parts_in(part: Any, address: Address = ()) -> Iterator[tuple[Address, Any]]:
    """Yields a part and all that is inside it. A text is one part, whatever its languages."""
    yield address, part
    if isinstance(part, tuple):
        for at, inner in enumerate(part):
            yield from parts_in(inner, (*address, at))
    elif attrs.has(type(part)) and not isinstance(part, Localized):
        for name, inner in attrs.asdict(part, recurse=False).items():
            yield from parts_in(inner, (*address, name))


def texts_in(part: Any, address: Address = ()) -> Iterator[tuple[Address, Localized]]:
    """Yields every text that is not empty."""
    for at, one in parts_in(part, address):
        if isinstance(one, Localized) and (one.en or one.ru):
            yield at, one


def is_given(record: Any, field: str) -> bool:
    """Says whether a field has another value than its default."""
    default = attrs.fields_dict(type(record))[field].default
    usual = default.factory() if isinstance(default, attrs.Factory) else default  # type: ignore[arg-type,union-attr]
    return bool(getattr(record, field) != usual)
