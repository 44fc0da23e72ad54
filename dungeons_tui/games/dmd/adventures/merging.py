"""This brings a new version of an adventure into the world. What play has changed stays.

Each thing is compared three ways: as the old version made it, as the new one would, and as it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import attrs

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.adventures import merging_places, shifting, stocking
from dungeons_tui.games.dmd.adventures.pairing import paired
from dungeons_tui.games.dmd.adventures.refitting import Ground, free_cell, is_cut_off, is_spoilt
from dungeons_tui.games.dmd.adventures.switching import LeftBehind
from dungeons_tui.games.dmd.authoring.edits import sign_at, size_of
from dungeons_tui.games.dmd.authoring.validation import GROUND
from dungeons_tui.games.dmd.map import traps
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Cache, Location, Placed
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.world import AdventureState, Content, Creature, World, key_of
from dungeons_tui.games.dmd.story import triggers
from dungeons_tui.games.dmd.text.events import Note
from dungeons_tui.games.dmd.text.notes import NoteId

_Placing = tuple[Location, Placed]
_KNOWLEDGE = ("alias", "met", "number")  # being seen does not change a creature
_MERGED_APART = ("place", "at", "hp", "mana")
_GOODS = ("pack", "sells", "powers", "traits")


def state_at(world: World, revision: int, adventure: Adventure) -> AdventureState:
    """Returns the state of the adventure that has this revision in use, with its cast."""
    found = next((o for o in world.adventures if o.revision == revision), AdventureState(0))
    if found.heroes:
        return found
    # A campaign begins with its heroes, and then the first adventure's creatures, in their order.
    heroes = sum(one.id == place for place, one in enumerate(world.heroes, 1)) or 1
    return evolve(found, heroes=heroes, cast=stocking.cast_of(adventure, heroes, heroes + 1))


def world_of(world: World, adventure: AdventureState) -> World:
    """Returns the world as far as it concerns one adventure, whether or not that is in play."""
    if not adventure.left:
        return world
    left = LeftBehind.read(adventure.left)
    return World(
        left.creatures,
        left.sites,
        left.stage,
        world.next_id,
        played=left.played,
        notes=world.notes,
        adventure=adventure.id,
    )


def _cast(adventure: Adventure, cast: tuple[int, ...]) -> dict[int, _Placing]:
    return {who: one for who, one in zip(cast, stocking.placed_in(adventure), strict=False) if who}


def places_played_in(whole: World, revision: int, adventure: Adventure) -> set[str]:
    """Returns the locations whose removal would lose something that came about in play."""
    standing = state_at(whole, revision, adventure)
    world, cast = world_of(whole, standing), _cast(adventure, standing.cast)
    came = (o for o in world.creatures if o.id not in cast or cast[o.id][0].id != o.place)
    return {one.place for one in came} | {
        here.id
        for here in adventure.location
        if (site := world.site(here.id)).visits
        or site.seen
        or site.cells
        or site.piles != tuple(stocking.pile_of(here, cache) for cache in here.cache)
        or world.notes_on(here.id)
    }


def _merged_creature(was: Creature, now: Creature, ours: Creature, *, may_move: bool) -> Creature:
    """Takes from `now` each field that play has left as it `was`. Wounds and losses stay."""
    fields: dict[str, Any] = {}
    before, after, present = (attrs.asdict(one, recurse=False) for one in (was, now, ours))
    for name in (n for n in before if before[n] != after[n] and n not in _MERGED_APART):
        if present[name] == before[name]:
            fields[name] = after[name]
        elif name in _GOODS:
            old, new = Counter(before[name]), Counter(after[name])
            fields[name] = tuple((Counter(present[name]) + (new - old) - (old - new)).elements())
    if may_move and (ours.place, ours.at) == (was.place, was.at):
        fields |= {"place": now.place, "at": now.at}
    one = evolve(ours, **fields)
    hp = ours.hp and max(1, ours.hp + one.max_hp - ours.max_hp)
    return evolve(one, hp=hp, mana=max(0, ours.mana + one.max_mana - ours.max_mana))


class Merge:
    """One merge. Once it is made, `world`, `cast` and the `notes` for the GM are its result."""

    def __init__(self, world: World, standing: AdventureState, old: Content, new: Content) -> None:
        self.world, self.notes = world, list[Note]()
        self._old, self._new = old, new
        self._arrivals: set[int] = set()  # creatures that the new version has put on their cells
        self._check()
        world, shifted = shifting.aligned(world, old.adventure, new.adventure)
        self.world, self._old = world, evolve(old, adventure=shifted)
        known = old.adventure.locations
        if added := tuple(one.name for one in new.adventure.location if one.id not in known):
            self._note("new-places", names=added)
        self.cast = self._merge_cast(standing)
        self._merge_others(standing)
        self._merge_locations(world)
        self.world = evolve(self.world, played=tuple(self._played()))

    def _note(self, what: NoteId, thing: Localized = NO_TEXT, **fields: Any) -> None:
        self.notes.append(Note(what, thing, audience=(), **fields))

    def _check(self) -> None:
        fight, places = self.world.fight, self._new.adventure.locations
        for place in filter(None, (fight.place, fight.origin)):
            old = self._old.location(place)
            if place not in places or size_of(places[place]) != size_of(old):
                raise RefusedError(
                    _("Finish the battle first: the new version resizes or removes its location.")
                )
        if any(one.hero and one.place not in places for one in self.world.creatures):
            raise RefusedError(STALE)  # it was made before the hero came there

    def _merge_cast(self, standing: AdventureState) -> tuple[int, ...]:
        before = _cast(self._old.adventure, standing.cast)
        placed = list(stocking.placed_in(self._new.adventure))
        there = [at for at, (_here, one) in enumerate(placed) if one.is_there_for(standing.heroes)]
        pairs = paired(
            [(here.id, one) for here, one in before.values()],
            [(placed[at][0].id, placed[at][1]) for at in there],
            lambda one: (one[0], one[1].kind, one[1].name, one[1].at),
            lambda one: (one[0], one[1].kind, one[1].name, one[1].tag),
            lambda one: one[1].name != NO_TEXT and one[1].name,
            lambda one: one[1].tag and (one[1].kind, one[1].tag),
            lambda one: (one[0], one[1].kind, one[1].at),
        )
        ids, cast, added = list(before), [0] * len(placed), []
        for number, at in enumerate(there):
            who = cast[at] = ids[pairs[number]] if number in pairs else self.world.next_id
            if who in before:
                self._merge_creature(who, before[who], placed[at])
                continue
            added.append(stocking.npc_of(self._new.book, *placed[at], who))
            self._arrivals.add(who)
            self.world = evolve(self.world, next_id=who + 1)
        self.world = evolve(self.world, creatures=(*self.world.creatures, *added))
        if added:
            self._note("new-creatures", names=tuple(dict.fromkeys(one.name for one in added)))
        for who in sorted(before.keys() - {*cast}):
            self._remove(who, before[who])
        return tuple(cast)

    def _merge_creature(self, who: int, before: _Placing, after: _Placing) -> None:
        if (ours := self.world.find(who)) is None:  # play has removed it, or taken it elsewhere
            return
        was = stocking.npc_of(self._old.book, *before, who)
        now = stocking.npc_of(self._new.book, *after, who)
        if was != now:
            may_move = bool(ours.hp) and not ours.follows and who not in self.world.fight.order
            merged = _merged_creature(was, now, ours, may_move=may_move)
            self.world = self.world.put(merged)
            if (merged.place, merged.at) != (ours.place, ours.at):
                self._arrivals.add(who)

    def _merge_others(self, standing: AdventureState) -> None:
        """Gives the creatures that the GM has added the new numbers of their kinds."""
        old, new, placed = self._old.book.kinds, self._new.book.kinds, {*standing.cast, *self.cast}
        for one in self.world.creatures:
            known = not one.hero and one.id not in placed and one.kind in old and one.kind in new
            if known and old[one.kind] != new[one.kind]:
                placing = (Location("", NO_TEXT), Placed(one.kind))
                self._merge_creature(one.id, placing, placing)

    def _remove(self, who: int, placing: _Placing) -> None:
        if (ours := self.world.find(who)) is None:
            return
        was = stocking.npc_of(self._old.book, *placing, who)
        changed = ours != evolve(was, **{name: getattr(ours, name) for name in _KNOWLEDGE})
        busy = who in self.world.fight.order or any(r.whom == who for r in self.world.requests)
        if (changed or busy) and ours.place in self._new.adventure.locations:
            self._note("keeps-creature", ours.label)
        else:
            rest = tuple(one for one in self.world.creatures if one.id != who)
            self.world = evolve(self.world, creatures=rest)

    def _merge_locations(self, before: World) -> None:
        old, new, world = self._old.adventure.locations, self._new.adventure.locations, self.world
        stage = world.stage if world.stage in new else self._new.adventure.location[0].id
        self.world = evolve(
            world,
            sites={place: site for place, site in world.sites.items() if place in new},
            stage=stage,
            came_from=world.came_from if world.came_from in new else "",
        )
        arrived_in = {self.world[who].place for who in self._arrivals}
        for here in new.values():
            was = old.get(here.id) or Location(here.id, here.name)
            if was != here or here.id in arrived_in:
                self._merge_location(was, here, before)

    def _merge_location(self, was: Location, here: Location, before: World) -> None:
        site = self.world.site(here.id)
        if cells := merging_places.contested_cells(site, was, here):
            self._note("keeps-cells", here.name, text=" ".join(map(key_of, cells)))
        site = merging_places.merged_site(site, was, here)
        self.world = self.world.with_site(here.id, site)
        there = [one for one in self.world.creatures if one.place == here.id]
        if not here.rows:
            piles = tuple(evolve(one, at=NOWHERE) for one in site.piles)
            self.world = self.world.put(*(evolve(one, at=NOWHERE) for one in there))
        else:
            old = Ground(self._old, before, here.id) if was.rows else None
            new = Ground(self._new, self.world, here.id)
            self._make_room(old, new, there)
            piles = tuple(
                evolve(one, at=free_cell(old, new, one.at, ()))
                if is_spoilt(old, new, one.at) and sign_at(here, one.at) not in GROUND[Cache]
                else one
                for one in site.piles
            )
        self.world = self.world.with_site(here.id, evolve(site, piles=piles))

    def _make_room(self, old: Ground | None, new: Ground, there: list[Creature]) -> None:
        """Moves creatures off cells that cannot hold them. Those who were there first stay."""
        movable = self._arrivals | {one.id for one in there if is_spoilt(old, new, one.at)}
        taken = {one.at for one in there if one.up and one.id not in movable}
        for one in there:
            cell = one.at
            if one.id in movable:
                if cell in taken or not new.grid.standable(cell):
                    cell = free_cell(old, new, cell, taken)
                    self.world = self.world.put(evolve(one, at=cell))
                    self._note("moved-aside", new.here.name, who=one.label, text=key_of(cell))
                taken.add(cell)
            if one.hero and is_cut_off(old, new, one.at, cell):
                self._note("cut-off", new.here.name, who=one.label)

    def _played(self) -> Iterator[str]:
        """Yield what play has remembered of an adventure.

        An option is remembered by its place in its scene, and a trap by its cell.
        """
        before, after = (
            {key for here in one.adventure.location for key in traps.keys_of(here)}
            for one in (self._old, self._new)
        )
        moved = dict.fromkeys(before - after, "")
        for key, was in self._old.adventure.scenes.items():
            now = self._new.adventure.scenes.get(key, was)
            if was.option != now.option:
                pairs = paired(was.option, now.option, attrgetter("text"), attrgetter("scene"))
                moved |= {triggers.option_key(key, at): "" for at in range(len(was.option))}
                moved |= {
                    triggers.option_key(key, old): triggers.option_key(key, new)
                    for new, old in pairs.items()
                }
        return filter(None, (moved.get(key, key) for key in self.world.played))
