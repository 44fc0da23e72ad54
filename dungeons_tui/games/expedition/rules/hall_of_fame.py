"""Says what the hall of fame keeps of an ended campaign: its classes, its feats and its trips."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.content.feats import earned
from dungeons_tui.engine.reports import Standing
from dungeons_tui.games.expedition.model.world import View

_MARKS = {"won": "✓", "fled": "•", "turned-back": "•", "lost": "†"}
_MOST_MARKS = 30


class Counts(NamedTuple):
    """Holds what a feat may ask about."""

    victory: int
    trips: int
    bosses: int
    factions: int  # with a Boss who lies beaten
    setbacks: int  # trips that were not won
    avenged: int
    deaths: int
    heroes: int
    founders: int  # living heroes who were there from the start
    warriors: int
    companions: int
    coins: int


def standing(view: View) -> Standing:
    party, content = view.world, view.content
    beaten = {boss for boss, meeting in party.met.items() if meeting.beaten}
    counts = Counts(
        victory=view.phase.ending == "victory",
        trips=party.trip.number,
        bosses=party.bosses,
        factions=sum(any(boss.id in beaten for boss in one.bosses) for one in content.faction),
        setbacks=party.trip.number - party.bosses,
        avenged=party.avenged,
        # An older campaign has no graves.
        deaths=max(len(party.graves), len(party.fallen) + sum(not h.alive for h in party.heroes)),
        heroes=len(party.heroes),
        founders=sum(hero.id <= len(party.heroes) for hero in party.living_heroes),
        warriors=sum(one.hero_class == "warrior" for one in party.characters),
        companions=sum(one.role != "hero" for one in party.living),
        coins=sum(hero.coins for hero in party.living_heroes),
    )
    marks = "".join(_MARKS[outcome] for outcome in party.outcomes[:_MOST_MARKS])
    return Standing(
        classes=tuple(hero.hero_class for hero in party.heroes),
        feats=earned(content.feat, counts._asdict()),
        marks=marks + "…" * (len(party.outcomes) > _MOST_MARKS),
    )
