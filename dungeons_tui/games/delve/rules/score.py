"""Works out the score with which a campaign enters the hall of fame."""

from __future__ import annotations

from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, World


def score(content: Content, world: World) -> int:
    """Work out the score. The fallen keep their XP, so that one lost game can beat another."""
    deeds = sum(hero.xp // XP_PARTS + hero.gold * hero.up for hero in world.heroes)
    return world.relics * content.numbers.relic_score + deeds
