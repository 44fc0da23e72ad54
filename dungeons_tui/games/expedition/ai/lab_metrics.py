"""Takes the balance lab's measures of a game of Expedition."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import FRESH, Character, Party, Play, View
from dungeons_tui.games.expedition.rules.stats import stats_of
from dungeons_tui.games.expedition.text.describe import STAGE_NAMES
from dungeons_tui.games.expedition.text.events import Died

CLOCK = _("stages reached")
DEATHS_TITLE = _("Where heroes die")


def sample(content: Content, party: Party) -> tuple[int, int, int, int]:
    heroes = party.heroes
    most = sum(stats_of(content, one).max_hp for one in heroes)
    gold = sum(one.coins for one in heroes)
    return len(party.trip.legs), sum(one.hp for one in heroes), most, gold


def death_places(before: Party, play: Play) -> Iterator[str]:
    for event in play.events:
        if isinstance(event, Died) and any(one.name == event.name for one in before.heroes):
            yield before.trip.legs[-1].stage if before.trip.away else "town"


def place_name(content: Content, place: str) -> Text:
    return next((name for stage, name in STAGE_NAMES.items() if stage == place), _("Town"))


def rested_party(view: View) -> tuple[Character, ...]:
    return tuple(
        evolve(one, hp=stats_of(view.content, one).max_hp, spent=FRESH, spells=(), haul=0)
        for one in view.world.living
        if view.world[one.payer].alive
    )


def with_party(state: State[Party], party: tuple[Character, ...]) -> State[Party]:
    last_id = max(one.id for one in party)
    return evolve(state, world=evolve(state.world, characters=party, last_id=last_id))
