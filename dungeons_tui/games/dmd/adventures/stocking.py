"""These functions put an adventure's creatures and caches into the world as it begins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Cache, Location, Placed
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import Content, Creature, Pile, Site, World
from dungeons_tui.games.dmd.rules import characters


def placed_in(adventure: Adventure) -> Iterator[tuple[Location, Placed]]:
    return ((here, placed) for here in adventure.location for placed in here.creature)


def cast_of(adventure: Adventure, heroes: int, first_id: int) -> tuple[int, ...]:
    """Returns an id for each placed creature, or 0 if it is not there for such a party."""
    ids = count(first_id)
    return tuple(next(ids) if one.is_there_for(heroes) else 0 for _, one in placed_in(adventure))


def npc_of(book: Compendium, here: Location, placed: Placed, who: int) -> Creature:
    placed = placed if here.rows else evolve(placed, at=NOWHERE)
    return evolve(characters.new_npc(book, placed, who, here.id), alias=0)


def pile_of(here: Location, cache: Cache) -> Pile:
    return Pile(cache.at if here.rows else NOWHERE, cache.items, cache.coins)


def first_world(content: Content, heroes: Sequence[Creature], place: str) -> World:
    """Returns the world of a new campaign, whose heroes have yet to arrive."""
    after = len(heroes) + 1
    world = World(tuple(heroes), {}, place, after, next_alias=after)
    return stocked(world, content, cast_of(content.adventure, len(heroes), after))


def stocked(world: World, content: Content, cast: tuple[int, ...]) -> World:
    """Returns a world that has no sites yet, with the adventure's creatures and caches."""
    placed = zip(placed_in(content.adventure), cast, strict=True)
    npcs = [npc_of(content.book, here, one, who) for (here, one), who in placed if who]
    sites = {
        here.id: Site(piles=tuple(pile_of(here, cache) for cache in here.cache))
        for here in content.adventure.location
        if here.cache
    }
    creatures = (*world.creatures, *npcs)
    return evolve(world, creatures=creatures, sites=sites, next_id=world.next_id + len(npcs))
