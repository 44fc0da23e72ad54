"""Takes the balance lab's measures of a game of Delve."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.state import State
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Group, Hero, Play, View, World
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.text.events import Fell, Hurt

CLOCK = _("rooms explored")
DEATHS_TITLE = _("What heroes die of")


def sample(content: Content, world: World) -> tuple[int, int, int, int]:
    heroes = world.heroes
    most = sum(max_hp(content, one) for one in heroes)
    hp, gold = sum(one.hp for one in heroes if one.up), sum(one.gold for one in heroes)
    return world.explored, hp, most, gold


def death_places(before: World, play: Play) -> Iterator[str]:
    """Name the last thing that hurt anybody. A petrifying gaze counts as the room's monster."""
    cause = ""
    for event in play.events:
        if isinstance(event, Hurt):
            cause = event.source
        elif isinstance(event, Fell):
            rooms = (world.room for world in (play.world, before) if world.group.at)
            yield cause or next(filter(None, (room.monster for room in rooms)), "")


def place_name(content: Content, place: str) -> Text:
    return content.names.get(place) or _("Something else")


def rested_party(view: View) -> tuple[Hero, ...]:
    content = view.content
    return tuple(
        evolve(one, hp=max_hp(content, one), mana=max_mana(content, one), buffs=(), lit="")
        for one in view.world.heroes
        if one.up
    )


def with_party(state: State[World], party: tuple[Hero, ...]) -> State[World]:
    ids = tuple(one.id for one in party)
    world = evolve(
        state.world, heroes=party, group=Group(ids), last_recruit=max(ids), party=len(ids)
    )
    return evolve(state, world=world)
