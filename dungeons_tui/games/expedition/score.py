"""A campaign's score. The rules name none; this one rewards deeds, and wealth kept alive."""

from dungeons_tui.games.expedition.content import Content
from dungeons_tui.games.expedition.model import Party


def score(content: Content, party: Party) -> int:
    points = party.bosses * content.numbers.boss_score
    if not party.living_heroes:
        return points
    for one in party.living:
        points += one.coins + sum(content.wares[ware].price for ware in one.items + one.upgrades)
    return points + (content.numbers.epic_score if party.trip.epic and party.trip.won else 0)
