"""This matches the entries of a changed list with those of the old one, when they have no ids."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

T = TypeVar("T")


def paired(
    old: Sequence[T], new: Sequence[T], *likenesses: Callable[[T], Hashable]
) -> dict[int, int]:
    """Maps indices of the new list to those of the old.

    Equal things are paired first, and then those that share each likeness in turn. A likeness that
    is false pairs nothing.
    """
    pairs: dict[int, int] = {}
    for likeness in (repr, *likenesses):
        taken, waiting = {*pairs.values()}, defaultdict[Hashable, deque[int]](deque)
        for at, one in enumerate(old):
            if at not in taken and (key := likeness(one)):
                waiting[key].append(at)
        for at, one in enumerate(new):
            if at not in pairs and (alike := waiting.get(likeness(one))):
                pairs[at] = alike.popleft()
    return pairs
