"""Says how far things lie from the entrance: the bands of danger and loot, and the lair."""

from __future__ import annotations

from dungeons_tui.games.delve.map.grid import distance
from dungeons_tui.games.delve.model.content import Band, Content
from dungeons_tui.games.delve.model.world import Spot, World

_NEAREST_LAIR = 2


def scaled_distance(content: Content, depth: int, far: int) -> int:
    """Turn a distance of the content into rooms. Only the dungeons of depth 0 are full size."""
    return max(1, round(far * content.numbers.size_percent / 100)) if depth else far


def lair_distance(content: Content, depth: int) -> int:
    return max(_NEAREST_LAIR, scaled_distance(content, depth, content.numbers.lair_distance))


def band_of(content: Content, depth: int, far: int) -> Band:
    """Return the band of the rooms at a distance. The last one reaches the edge of the map."""
    near = (band for band in content.band if far <= scaled_distance(content, depth, band.upto))
    return next(near, content.band[-1])


def band_at(content: Content, world: World, spot: Spot = "") -> Band:
    """Return the band of a room, by default the group's."""
    return band_of(content, world.depth, distance(spot or world.group.at))
