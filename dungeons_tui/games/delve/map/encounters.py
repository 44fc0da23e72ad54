"""Picks the monsters of a dungeon: those of its rooms, its wanderers and the relic's keeper."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.games.delve.map.bands import band_of
from dungeons_tui.games.delve.map.draws import Draws
from dungeons_tui.games.delve.map.grid import distance
from dungeons_tui.games.delve.model.content import Content, Monster
from dungeons_tui.games.delve.model.world import Spot
from dungeons_tui.games.delve.rules.danger import dangers


@frozen
class Encounters:
    content: Content
    draws: Draws
    depth: int = 0
    party: int = 0  # how many heroes the dungeon was made for

    def keeper(self) -> Monster:
        return self.draws.one_of("boss", [one for one in self._at_this_depth() if one.boss])

    def monster(self, spot: Spot, region: str = "") -> str:
        return self._of_level(spot, self._level(spot, spot), region)

    def wanderer(self, spot: Spot, count: int, region: str = "") -> str:
        topic = f"wanderer {count}"
        return self._of_level(topic, max(1, self._level(topic, spot) - 1), region)

    def _at_this_depth(self) -> list[Monster]:
        return [one for one in self.content.monster if one.min_depth <= self.depth]

    def _level(self, topic: str, spot: Spot) -> int:
        if distance(spot) == 1:
            return 1
        content, depth, far = self.content, self.depth, distance(spot)
        if band_of(content, depth, far) is not content.band[0]:  # a new party must begin somewhere
            far += sum(danger.distance for danger in dangers(content, depth, self.party))
        return 1 + self.draws.weighted(f"{topic} level", band_of(content, depth, far).levels)

    def _of_level(self, topic: str, level: int, region: str) -> str:
        """Pick one that lives in the region, or any if the region has none of this level."""
        fitting = [one for one in self._at_this_depth() if one.level == level and not one.boss]
        local = [one for one in fitting if not one.regions or region in one.regions]
        return self.draws.one_of(f"{topic} monster", local if region and local else fitting).id
