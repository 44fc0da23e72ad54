"""Refuses a file for the number of its entries, before any of them is looked at."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from dungeons_tui.content.faults import Fault, InvalidContentError, Place
from dungeons_tui.engine.text import Text, _

MOST_ITEMS = 100_000  # in any list or table: well over the cells of the largest map
MOST_TABLES = 250_000  # in a pack or an adventure


def too_long(found: int, most: int) -> Text:
    return _("it has {found} items, and the limit is {most}", found=found, most=most)


def check_counts(table: Mapping[str, Any], longest: int = MOST_ITEMS) -> None:
    """Raise if a list is too long, or there are too many tables in all."""
    waiting: list[tuple[Place, Any]] = [((), table)]
    tables = 0
    while waiting:
        place, value = waiting.pop()
        if len(value) > longest:
            raise InvalidContentError([Fault(place, too_long(len(value), longest)).text])
        if isinstance(value, list):
            waiting += ((place, part) for part in value if isinstance(part, (dict, list)))
            continue
        if (tables := tables + 1) > MOST_TABLES:
            raise InvalidContentError(
                [_("it has more than {most} entries in all", most=MOST_TABLES)]
            )
        waiting += (
            ((*place, key[:60]), part)
            for key, part in value.items()
            if isinstance(part, (dict, list))
        )
