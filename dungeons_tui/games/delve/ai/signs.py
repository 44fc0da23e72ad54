"""Judges the sign at a door for the bots."""

from __future__ import annotations

from dungeons_tui.games.delve.map.signs import sign_of
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Spot, World

# In steps worth walking. A monster counts for nothing, since its XP and loot pay for its blows.
_APPEAL = {"chest": 4, "event": 3, "boon": 2, "empty": -1, "trap": -4, "obstacle": -6}


def appeal(content: Content, world: World, spot: Spot) -> float:
    """Return how many more steps an unknown room is worth walking, for what its sign may mean."""
    sign = sign_of(content, world, spot)
    return sum(_APPEAL.get(word, 0) for word in sign.behind) / len(sign.behind) if sign else 0
