"""Reports the party and its progress, in the shape that all games share."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.reports import Member, Summary
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Character, Party, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.expedition.rules.score import score
from dungeons_tui.games.expedition.rules.stats import (
    prayers_left,
    rerolls_left,
    spells_left,
    stats_of,
    touches_left,
)
from dungeons_tui.games.expedition.text import describe


def _notes(content: Content, one: Character, away: bool) -> tuple[Text, ...]:
    """List a character's coins and charges. On a trip the charges matter more, and go first."""
    has_purse = one.role == "hero" and (one.coins or (one.alive and not away))
    purse = [describe.coins(one.coins)] if has_purse else []
    charges = _charges(content, one)
    return (*charges, *purse) if away else (*purse, *charges)


def _charges(content: Content, one: Character) -> Iterator[Text]:
    if not one.alive:
        return
    if spells := spells_left(content, one):
        yield n_("{n} spell", "{n} spells", spells)
    if heals := prayers_left(content, one) + touches_left(content, one):
        yield n_("{n} healing", "{n} healings", heals)
    if rerolls := rerolls_left(content, one):
        yield n_("{n} reroll", "{n} rerolls", rerolls)


def member(content: Content, party: Party, one: Character) -> Member:
    facts = {
        "race": one.race,
        "class": one.hero_class or None,
        "role": one.role,
        "owner": party[one.owner].name if one.owner else None,
        "gold": one.coins,
        "items": list(one.items),
        "upgrades": list(one.upgrades),
        "spells": spells_left(content, one),
        "healings": prayers_left(content, one) + touches_left(content, one),
        "rerolls": rerolls_left(content, one),
    }
    return Member(
        one.id,
        one.name,
        describe.description(content, one),
        one.hp,
        stats_of(content, one).max_hp,
        hero=one.role == "hero",
        leader=one is party.leader and one.alive,
        notes=_notes(content, one, party.trip.away),
        goods=tuple(describe.counted(content, one.items + one.upgrades)),
        facts=facts,
    )


def summarise(view: View) -> Summary:
    party, phase, trip = view.world, phase_of(view), view.world.trip
    facts: dict[str, object] = {"trip": trip.number, "bosses": party.bosses, "epic": party.on_epic}
    if trip.away:
        facts["faction"] = trip.faction
    if trip.away and trip.twists:
        facts |= {"job": trip.job or None, "twists": list(trip.twists)}
    if isinstance(phase, Fight):
        facts["fight"] = {"round": phase.round, "wounds": phase.wounds, "needed": phase.needed}
    trips = _("trip {number}", number=trip.number) if trip.number else ""
    bosses = n_("{n} Boss beaten", "{n} Bosses beaten", party.bosses) if party.bosses else ""
    return Summary(
        progress=join((phase.title, trips, bosses)),
        situation=phase.situation(view),
        members=tuple(member(view.content, party, one) for one in party.characters),
        ending=phase.ending,
        score=score(view.content, party),
        facts=facts,
    )
