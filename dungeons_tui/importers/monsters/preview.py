"""Describes what an imported creature has become, for the GM to look over."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.text import Text, join
from dungeons_tui.games.dmd.model.compendium import Compendium, Kind
from dungeons_tui.games.dmd.text import describe


def creature_facts(book: Compendium, kind: Kind) -> Iterator[Text]:
    """Yields its numbers, and then each of its powers. `book` already has the creature."""
    yield join(describe.kind_facts(book, kind), "; ")
    for key in kind.powers:
        yield join((book.name(key), describe.power_summary(book, book.powers[key])), ": ")
