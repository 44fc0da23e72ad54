"""Gives imported creatures, powers and effects ids that replace nothing."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import count

SUFFIX = "-5e"  # keeps an imported goblin from replacing the compendium's own
_LONGEST_STEM = 54  # with a number added, it is within the 60 characters that a pack allows


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


class Ids:
    """Hands out ids, and adds `-2`, `-3` and so on to one that is taken."""

    def __init__(self, taken: Collection[str]) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, count[int]] = {}

    def is_repeated(self, stem: str) -> bool:
        return stem in self._numbers

    def new(self, stem: str) -> str:
        stem = stem[:_LONGEST_STEM].rstrip("-")
        keys = (f"{stem}-{n}" if n > 1 else stem for n in self._numbers.setdefault(stem, count(1)))
        self._taken.add(key := next(key for key in keys if key not in self._taken))
        return key
