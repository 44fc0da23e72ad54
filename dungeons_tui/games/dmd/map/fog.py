"""The fog of war tracks what the party sees now, and what it has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import Narration
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.state import WATCHERS
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of, has_grid
from dungeons_tui.games.dmd.map.line_of_sight import Mask, holds
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Pile,
    Play,
    PlayOrView,
    Site,
    World,
    cell_of,
)
from dungeons_tui.games.dmd.text.events import Note, Told


def marked(rows: tuple[str, ...], mask: Mask, height: int, on: bool = True) -> tuple[str, ...]:
    """Returns a site's mask with these cells set or cleared: the same object if none changes."""
    edited = list(rows or ("0",) * height)
    for y, bits in mask.items():
        old = int(edited[y], 16)
        if (new := old | bits if on else old & ~bits) != old:
            edited[y] = f"{new:x}"
    return rows if (result := tuple(edited)) == (rows or ("0",) * height) else result


def has(rows: tuple[str, ...], cell: Cell) -> bool:
    return bool(rows) and cell[0] >= 0 and bool(int(rows[cell[1]], 16) >> cell[0] & 1)


@lru_cache(maxsize=16)
def _shared(
    grid: MapGrid, eyes: tuple[Cell, ...], lit: tuple[str, ...], dark: tuple[str, ...]
) -> Mask:
    mask = {y: int(row, 16) for y, row in enumerate(lit) if row != "0"}
    for eye in eyes:
        for y, bits in grid.sight(eye).items():
            mask[y] = mask.get(y, 0) | bits
    return {y: bits & ~int(dark[y], 16) for y, bits in mask.items()} if dark else mask


def in_sight(now: PlayOrView, place: str) -> Mask:
    """Returns the cells of a top view that the party sees now."""
    world, site = now.world, now.world.site(place)
    eyes = tuple(one.at for one in world.party if one.place == place and not one.fled)
    return _shared(grid_of(now, place), eyes, site.lit, site.dark)


def watched(world: World, place: str) -> bool:
    return any(one.place == place for one in world.heroes)


def visible(now: PlayOrView, place: str, hidden_too: bool = False) -> list[Creature]:
    """Lists the NPCs in a location that the party sees."""
    if not watched(now.world, place):
        return []
    mask = in_sight(now, place) if has_grid(now, place) else None
    npcs = _npcs_within(now.world, place, mask)
    return [one for one in npcs if hidden_too or not one.hidden]


@per_record
def _npcs_within(world: World, place: str, mask: Mask | None) -> list[Creature]:
    there = world.inside(place)
    if mask is not None:
        there = [one for one in there if one.at[1] in mask and holds(mask, one.at)]
    return [one for one in there if not one.hero]


def is_seen(now: PlayOrView, one: Creature) -> bool:
    if one.hero:
        return True
    if one.hidden or one.fled or not watched(now.world, one.place):
        return False
    return not has_grid(now, one.place) or holds(in_sight(now, one.place), one.at)


def witnesses(world: World, place: str) -> tuple[int, ...] | None:
    """Returns the audience of an event there: everyone, unless the party is split."""
    there = tuple(one.id for one in world.heroes if one.place == place)
    if not there:
        return ()
    return None if all(one.id in there for one in world.party) else (*there, WATCHERS)


def report(play: Play, event: Told, who: Creature, whom: Creature | None = None) -> None:
    """Tell of what a creature does. Players hear no name of one that they do not see."""
    hides_who, hides_whom = not is_seen(play, who), bool(whom and not is_seen(play, whom))
    secret = event.audience == () or (hides_who and (hides_whom or not whom))
    told = evolve(
        event,
        who=who.label if hides_who else who.open_label,
        whom=(whom.label if hides_whom else whom.open_label) if whom else event.whom,
        hides_who=hides_who,
        hides_whom=hides_whom,
        audience=() if secret else witnesses(play.world, who.place),
    )
    play.emit(told)


def narrate(play: Play, text: Localized, place: str) -> None:
    """Tells an adventure's text, if it has one, to those who are in a location."""
    if text != NO_TEXT:
        play.emit(Narration(text, audience=witnesses(play.world, place)))


def _remembered(play: Play, place: str) -> Site:
    site = play.world.site(place)
    mask = in_sight(play, place) if has_grid(play, place) else None
    if any(not pile.seen and (mask is None or holds(mask, pile.at)) for pile in site.piles):
        piles = (
            Pile(p.at, p.items, p.coins, p.thrown, p.seen or mask is None or holds(mask, p.at))
            for p in site.piles
        )
        site = evolve(site, piles=tuple(piles))
    if mask is None:
        return site
    if (seen := marked(site.seen, mask, grid_of(play, place).height)) is not site.seen:
        site = evolve(site, seen=seen)
    if site.recalled != site.cells:
        news = {key: sign for key, sign in site.cells.items() if holds(mask, cell_of(key))}
        if not news.items() <= site.recalled.items():
            site = evolve(site, recalled={**site.recalled, **news})
        revised = site.recalled.keys() - site.cells.keys()  # by a new version of the adventure
        if noticed := {key for key in revised if holds(mask, cell_of(key))}:
            rest = {key: sign for key, sign in site.recalled.items() if key not in noticed}
            site = evolve(site, recalled=rest)
    return site


def _meet(play: Play, strangers: list[Creature]) -> list[Creature]:
    """Numbers newly seen creatures in the order of meeting, which tells nothing of the unseen."""
    if not strangers:
        return []
    world, last, met = play.world, Counter[Hashable](), {}
    for one in world.creatures:
        if one.number and one.place == strangers[0].place:
            last[one.name, one.nameless] = max(last[one.name, one.nameless], one.number)
    next_alias = world.next_alias
    for one in strangers:
        last[one.name, one.nameless] += 1
        met[one.id] = evolve(one, met=True, number=last[one.name, one.nameless])
        if one.alias == 0:
            met[one.id], next_alias = evolve(met[one.id], alias=next_alias), next_alias + 1
    creatures = tuple(met.get(one.id, one) for one in world.creatures)
    play.world = evolve(world, creatures=creatures, next_alias=next_alias)
    return list(met.values())


def update_fog(play: Play) -> bool:
    """Bring the party's knowledge up to date. True if an enemy has come into sight."""
    foe_sighted = False
    for place in dict.fromkeys(one.place for one in play.world.heroes):
        if (site := _remembered(play, place)) is not play.world.site(place):
            play.world = play.world.with_site(place, site)
        met = _meet(play, [one for one in visible(play, place) if not one.met])
        if foes := tuple(one.label for one in met if one.side == "enemies" and one.hp):
            play.emit(Note("sighted", names=foes, audience=witnesses(play.world, place)))
            foe_sighted = True
    return foe_sighted
