"""Makes up a trip: its place, its reason and its foes. All of it is scenery, and uses no die."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from dungeons_tui.content.records import Named
from dungeons_tui.games.expedition.model.content import RISKS, Faction
from dungeons_tui.games.expedition.model.world import Party, Play, Quest


def last_seen(party: Party) -> dict[str, int]:
    """Return the last trip on which each place, reason and Boss was used."""
    trip = party.trip
    latest = (trip.place, trip.suggested_reason, trip.boss) if trip.number else ()
    return {**party.seen, **dict.fromkeys(latest, trip.number)}


def in_turn(play: Play, topic: str, choices: int, number: int) -> int:
    """Pick by the trip's number from a seeded start, so that trips in a row never pick alike."""
    return (play.dice.pick(topic, choices) + number) % choices


def old_foe(party: Party, faction: Faction) -> str:
    """Return the Boss of this faction from whom the party has fled, if there is one."""
    met = party.met
    return next((one.id for one in faction.bosses if one.id in met and not met[one.id].beaten), "")


def _freshest(play: Play, seen: Mapping[str, int], *lists: Sequence[Named]) -> str:
    """Pick an unused entry from the first list that has one, or else the one used longest ago."""
    for entries in lists:
        if unused := [entry.id for entry in entries if entry.id not in seen]:
            topic = f"{entries[0].id} {play.world.trip.number}"
            return unused[play.dice.pick(topic, len(unused))]
    return min((entry.id for entries in lists for entry in entries), key=seen.__getitem__)


def make_quest(play: Play, faction: Faction, seen: Mapping[str, int], job: str = "") -> Quest:
    content, minions = play.content, faction.minions
    return Quest(
        faction.id,
        _freshest(play, seen, faction.places, content.place),
        minions[in_turn(play, faction.id, len(minions), play.world.trip.number)].id,
        old_foe(play.world, faction) or _freshest(play, seen, faction.bosses),
        _freshest(play, seen, faction.reasons, content.reason),
        job,
    )


def make_board(play: Play) -> tuple[Quest, ...]:
    """Make a job of each risk, against different factions. An old foe is always among them."""
    party, seen, board = play.world, last_seen(play.world), []
    number, factions = party.trip.number + 1, list(play.content.faction)
    grudges = [faction for faction in factions if old_foe(party, faction)]
    grudge_risk = RISKS[play.dice.pick(f"grudge {number}", len(RISKS))]
    grudge = grudges[number % len(grudges)] if grudges else None
    factions = [faction for faction in factions if faction is not grudge]
    for risk in RISKS:
        other = factions.pop(play.dice.pick(f"job {risk} {number}", len(factions)))
        jobs = [job for job in play.content.job if job.risk == risk]
        job = jobs[play.dice.pick(f"terms {risk} {number}", len(jobs))]
        quest = make_quest(play, grudge if grudge and risk == grudge_risk else other, seen, job.id)
        seen |= {quest.place: number, quest.reason: number}
        board.append(quest)
    return tuple(board)
