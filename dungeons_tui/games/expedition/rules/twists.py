"""Says what a trip's twists change at each of its stages, under the house rule "jobs"."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from dungeons_tui.games.expedition.model.content import Change, Content
from dungeons_tui.games.expedition.model.world import PlayOrView, Quest
from dungeons_tui.games.expedition.rules.stats import Bonus

HOUSE_RULE = "jobs"


def twists_of(content: Content, quest: Quest) -> tuple[str, ...]:
    """List the twists of a trip: its job's, then its faction's and its Boss's."""
    foes = (twist.id for foe in (quest.faction, quest.boss) for twist in content.twists_of(foe))
    return (quest.job, *foes) if quest.job else tuple(foes)


def from_twists(now: PlayOrView, stage: str, field: Callable[[Change], int]) -> tuple[Bonus, ...]:
    """List what each of the trip's twists gives to one field at a stage."""
    trip = now.world.trip
    if not (trip.twists and trip.away):
        return ()
    return from_these(now.content, trip.twists, stage, field)


def from_these(
    content: Content, ids: Iterable[str], stage: str, field: Callable[[Change], int]
) -> tuple[Bonus, ...]:
    """List what each of some twists would give to one field at a stage."""
    twists = (content.twists[twist] for twist in ids)
    changes = ((t.id, change) for t in twists for at, change in t.stages.items() if at == stage)
    return tuple(Bonus(twist, field(change)) for twist, change in changes if field(change))


def twist_total(now: PlayOrView, stage: str, field: Callable[[Change], int]) -> int:
    return sum(bonus.amount for bonus in from_twists(now, stage, field))


def wounds_needed(now: PlayOrView, stage: str, wounds_a_hero: int) -> int:
    extra = twist_total(now, stage, lambda change: change.wounds)
    return max(1, wounds_a_hero * len(now.world.living_heroes) + extra)
