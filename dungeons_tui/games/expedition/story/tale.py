"""Tells a trip as a tale: which passage goes with each moment, given the party's past."""

from __future__ import annotations

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.expedition.model.content import Moment
from dungeons_tui.games.expedition.model.world import (
    MOST_OUTCOMES,
    Grave,
    Meeting,
    Outcome,
    Party,
    Play,
    Trip,
)
from dungeons_tui.games.expedition.story.quests import in_turn
from dungeons_tui.games.expedition.text.tale import Told

_CAMPFIRE_EVERY = 3  # trips


def tell(
    play: Play,
    moment: Moment,
    about: str = "",
    *,
    hero: str = "",
    boss: str = "",
    place: str = "",
    follows: bool = False,
    skip: int = 0,
) -> bool:
    """Add a passage to the log and to the trip's tale. Return whether there was one to tell.

    A passage that is `about` this very thing is preferred to a general one. The blanks are filled
    with the heroes in turn and with this trip's Boss and place, unless others are given.
    """
    party, trip, passages = play.world, play.world.trip, play.content.passages_for
    fitting = passages.get((moment, about)) or passages.get((moment, ""))
    if not fitting or not trip.boss:  # before the first trip, nothing could fill the blanks
        return False
    at = in_turn(play, moment, len(fitting), trip.number + skip) if len(fitting) > 1 else 0
    if not hero:
        heroes = party.living_heroes or party.heroes
        hero = heroes[(trip.number + len(trip.tale)) % len(heroes)].name
    told = Told(fitting[at].id, hero, boss or trip.boss, place or trip.place, follows)
    play.emit(told)
    if moment != "town":  # the trip is over
        play.world = party.on_trip(tale=(*trip.tale, told))
    return True


def _dead(party: Party) -> list[Grave]:
    """List the graves, the latest last, without those whom an Elixir has brought back."""
    living = [one.name for one in party.living] if party.graves else []
    return [grave for grave in party.graves if grave.name not in living]


def _victim(party: Party) -> Grave | None:
    """Find a hero whom this trip's Boss killed on an earlier trip, and who is not yet avenged."""
    trip, met = party.trip, party.met.get(party.trip.boss)
    if met is None or met.beaten:
        return None
    graves = reversed(_dead(party))
    return next(
        (g for g in graves if g.killer == trip.boss and met.since <= g.trip < trip.number), None
    )


def tell_departure(play: Play, last: Trip) -> None:
    """Tell how the party stands with its past, and then where it is going."""
    party, trip = play.world, play.world.trip
    mourned = [grave for grave in _dead(party) if grave.trip == last.number]
    met, victim = party.met.get(trip.boss), _victim(party)
    if trip.epic or not last.number:
        tell(play, "epic" if trip.epic else "first")
    elif mourned:
        tell(play, "mourning", hero=mourned[0].name)
    elif last.won:
        tell(play, "after-victory", boss=last.boss, place=last.place)
    else:
        moment: Moment = "after-flight" if last.fled else "after-turning-back"
        tell(play, moment, boss=last.boss, place=last.place)
    if victim:
        tell(play, "revenge", hero=victim.name, place=victim.place, follows=True)
    elif met:
        tell(play, "successor" if met.beaten else "rematch", place=met.place, follows=True)
    else:
        tell(play, "road", follows=True)


def tell_deaths(play: Play) -> None:
    """Tell of the heroes who have died in the stage that has just ended."""
    trip = play.world.trip
    if trip.legs[-1].deaths:
        alike = [grave for grave in _dead(play.world) if grave.stage == trip.legs[-1].stage]
        earlier = sum(grave.trip < trip.number for grave in alike)
        for at, grave in enumerate(alike[earlier:]):
            skip = earlier + at - trip.number  # each such death has the next passage
            tell(play, "death", grave.stage, hero=grave.name, skip=skip)


def tell_halt(play: Play) -> None:
    """Tell the stage's deaths. Now and then, at a quiet first halt, recall an older one."""
    party, trip = play.world, play.world.trip
    tell_deaths(play)
    if len(trip.legs) == 1 and not trip.legs[0].deaths and trip.number % _CAMPFIRE_EVERY == 0:
        old = [grave for grave in _dead(party) if grave.place and grave.trip < trip.number - 1]
        if old:
            turn = trip.number // _CAMPFIRE_EVERY
            grave = old[turn % len(old)]
            tell(play, "campfire", hero=grave.name, place=grave.place, skip=turn)


def tell_boss(play: Play) -> None:
    boss = play.world.trip.boss
    if (met := play.world.met.get(boss)) and not met.beaten:
        tell(play, "boss-again", boss, place=met.place)
    else:
        tell(play, "boss", boss)


def tell_boss_beaten(play: Play) -> None:
    trip = play.world.trip
    slayer_lives = any(one.name == trip.slayer for one in play.world.living)
    if slayer_lives:
        tell_deaths(play)
    tell(play, "boss-beaten", trip.boss, hero=trip.slayer)
    if victim := _victim(play.world):
        tell(play, "avenged", hero=victim.name, place=victim.place, follows=True)
        play.world = evolve(play.world, avenged=play.world.avenged + 1)
    if not slayer_lives:
        tell_deaths(play)


def end_trip(play: Play, *, lost: bool = False) -> None:
    """Finish the tale of the trip, and remember how it went."""
    trip = play.world.trip
    outcome: Outcome = (
        "lost" if lost else "won" if trip.won else "fled" if trip.fled else "turned-back"
    )
    if lost or trip.fled:
        tell_deaths(play)
    # A reason that the players typed is not the one that the passages settle.
    settled = "" if trip.reason else trip.suggested_reason
    tell(play, outcome, settled if outcome == "won" else trip.legs[-1].stage)
    fallen = [grave for grave in _dead(play.world) if grave.trip == trip.number]
    if outcome == "won" and fallen:
        tell(play, "toast", "" if fallen[1:] else "one", hero=fallen[0].name, follows=True)
    party, met = play.world.on_trip(away=False), play.world.met
    if any(leg.stage == "boss" for leg in trip.legs):
        before = met.get(trip.boss)
        since = before.since if before and not before.beaten else trip.number
        met = {**met, trip.boss: Meeting(since, trip.place, trip.won)}
    play.world = evolve(party, met=met, outcomes=(*party.outcomes, outcome)[:MOST_OUTCOMES])
