"""Says when a hero is so badly hurt that exploring stops to say so."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text, _


def badly_hurt(party: Iterable[Member]) -> dict[Hashable, Text]:
    """Name those who stand at a third of their HP or less. A new wound is a new reason."""
    return {
        (one.id, one.hp): _(
            "{name} has only {hp} HP of {max_hp}.", name=one.name, hp=one.hp, max_hp=one.max_hp
        )
        for one in party
        if 0 < 3 * one.hp <= one.max_hp
    }
