"""Caches a function's result for each record, since successive states share most records."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import ref

F = TypeVar("F", bound=Callable[..., Any])


def per_record(work: F) -> F:
    """Keep the result for as long as the first argument, a frozen record, lives.

    Records are told apart by identity, since hashing one costs about as much as the work. Other
    arguments make it work again when they differ from the last call's. The result is shared, so
    nobody may change it, and it must not hold the record, which would then live for ever.
    """
    known: dict[int, tuple[tuple[Any, ...], Any, ref[Any]]] = {}

    def watch(record: Any) -> ref[Any]:
        key = id(record)
        return ref(record, lambda _gone: known.pop(key, None))

    @wraps(work)
    def remembered(record: Any, /, *others: Any) -> Any:
        kept = known.get(id(record))
        if kept is None or kept[0] != others:
            kept = known[id(record)] = (others, work(record, *others), watch(record))
        return kept[1]

    return cast(F, remembered)
