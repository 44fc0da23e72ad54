"""Works out the score with which a campaign enters the hall of fame."""

from __future__ import annotations

from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Party


def score(content: Content, party: Party) -> int:
    """Work out the score.

    The rules name none; this one rewards Bosses and the survivors' wealth.
    """
    points = party.bosses * content.numbers.boss_score
    if not party.living_heroes:
        return points
    for one in party.living:
        points += one.coins + sum(content.wares[ware].price for ware in one.items + one.upgrades)
    return points + (content.numbers.epic_score if party.trip.epic and party.trip.won else 0)
