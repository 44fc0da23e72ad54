"""The balance lab takes these measures of a game of DmD."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.refusals import party_limit
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.ai.lab_encounter import ARENA, rested
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.world import Content, Creature, Play, View, World
from dungeons_tui.games.dmd.text.events import Note

CLOCK = _("rounds of battle")
DEATHS_TITLE = _("Where heroes are knocked out")


def sample(content: Content, world: World) -> tuple[int, int, int, int]:
    heroes = world.heroes
    most, gold = sum(one.max_hp for one in heroes), sum(one.coins for one in heroes)
    return world.fight.round, sum(one.hp for one in heroes), most, gold


def death_places(before: World, play: Play) -> Iterator[str]:
    """Yields where each hero was knocked out or, in a single encounter, who it was."""
    for event in play.events:
        if isinstance(event, Note) and event.what == "knocked-out":
            for hero in (one for one in before.heroes if one.label == event.who):
                place = before.fight.origin or before.fight.place or play.world[hero.id].place
                yield f"#{hero.name.en}" if place == ARENA else place


def place_name(content: Content, place: str) -> Text:
    return place[1:] if place.startswith("#") else content.location(place).name


def rested_party(view: View) -> tuple[Creature, ...]:
    return tuple(evolve(rested(one), side="allies", at=NOWHERE) for one in view.world.party)


def with_party(state: State[World], party: tuple[Creature, ...]) -> State[World]:
    """Puts these heroes in the places of as many new ones."""
    world = state.world
    if len(party) > (limit := len(world.heroes)):
        raise InvalidError(party_limit(limit))
    for new, hero in zip(world.heroes, party, strict=True):
        world = world.put(evolve(hero, id=new.id, place=new.place, at=new.at))
    return evolve(state, world=world)
