"""This makes a revision of an adventure's file, so that it fits into a campaign under way."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from attrs import evolve, fields_dict

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.adventures import merging, references, revisions, table_edits
from dungeons_tui.games.dmd.adventures.pairing import paired
from dungeons_tui.games.dmd.adventures.references import named_entries
from dungeons_tui.games.dmd.adventures.revisions import Origin, Table
from dungeons_tui.games.dmd.model.adventure import Adventure, Location
from dungeons_tui.games.dmd.model.compendium import Entries, Recipe
from dungeons_tui.games.dmd.model.world import World

_LONGEST_STEM = 55  # of an id that is given a number


def table(game: AnyGame, revision: int) -> Table:
    return revisions.table_of(game.adventure or {}, game.revisions, revision)


def revision(
    game: AnyGame,
    world: World,
    given: Table,
    *,
    changes: int | None,
    at_the_table: bool,
    shown: str = "",
) -> str | None:
    """Returns the text of the next revision, or None if it would change nothing."""
    new = PLAIN.read(given, Adventure)
    if changes is None:
        new, renamed = _with_free_ids(new, _taken(game, None), (), {})
        return revisions.written(PLAIN.write(new), Origin(renamed=renamed), {})
    earlier, was = table(game, changes), revisions.origin_of(game.revisions, changes)
    old = PLAIN.read(earlier, Adventure)
    own = {one.id for one in named_entries(old)}
    taken = _taken(game, changes)
    new, renamed = _with_free_ids(new, taken, own, {} if at_the_table else was.renamed)
    new = _with_old_location_ids(old, new, was)
    if at_the_table:
        renamed, edited = was.renamed, table_edits.noted(was.edited, old, new)
    else:
        new, edited = table_edits.kept(was.edited, old, new)
    used = merging.places_played_in(world, changes, old)
    kept = tuple(one for one in old.location if one.id in used and one.id not in new.locations)
    new = _with_entries_in_use(old, _with_locations(new, kept), world)
    origin = Origin(changes, renamed, edited, tuple(one.id for one in kept), shown)
    if new == old and {*origin.kept} <= {*was.kept}:
        return None
    return revisions.written(PLAIN.write(new), origin, earlier)


def _taken(game: AnyGame, but: int | None) -> dict[str, object]:
    """Returns the entries of the compendium and of the campaign's other adventures, by id."""
    others = (revisions.entries_of(table(game, one)) for one in game.in_use if one != but)
    book = (game.before_adventure or game).content.book
    return {one.id: one for entries in (book, *others) for one in named_entries(entries)}


def _with_free_ids(
    new: Adventure, taken: Mapping[str, object], own: Collection[str], earlier: Mapping[str, str]
) -> tuple[Adventure, dict[str, str]]:
    """Renames the entries whose ids mean something else in the campaign, as `key` to `key-2`.

    So an id means one thing in a hero's pack and in the log. An exact copy of an entry keeps its
    id, which is how a sequel knows an item from before.
    """
    entries, names, foreign = list(named_entries(new)), dict(earlier), taken.keys() - own
    used = {*taken, *own, *earlier.values(), *(one.id for one in entries)}
    while True:  # an entry is no longer a copy once something that it names has been renamed
        ids = {(type(one), one.id): names[one.id] for one in entries if one.id in names}
        unnamed = [one for one in entries if one.id not in names]
        clashing = [
            one.id
            for one in unnamed
            if one.id in earlier.values()
            or (one.id in foreign and references.renamed(one, ids) != taken[one.id])
        ]
        if not clashing:
            return references.renamed(new, ids), names
        for key in dict.fromkeys(clashing):
            numbered = (f"{key[:_LONGEST_STEM]}-{number}" for number in count(2))
            names[key] = next(one for one in numbered if one not in used)
            used.add(names[key])


def _with_old_location_ids(old: Adventure, new: Adventure, origin: Origin) -> Adventure:
    """Gives a location that only has a new id its old one back, with all that was played there."""
    # One that was made at the table was never in the file, so it has not gone from there.
    removed = (one for one in old.location if one.id not in new.locations)
    gone = [one for one in removed if origin.edited.get(f"location {one.id}") != table_edits.ABSENT]
    come = [one for one in new.location if one.id not in old.locations]

    def but_for_its_name(one: Location) -> str:
        return repr(evolve(one, id="", name=Localized(), exit=(), battle_map=""))

    pairs = paired(gone, come, lambda one: one.name, but_for_its_name)
    return references.renamed(new, {(Location, come[n].id): gone[o].id for n, o in pairs.items()})


def _with_locations(new: Adventure, kept: tuple[Location, ...]) -> Adventure:
    """Adds removed locations, without what they named of the rest that was removed."""
    places = {**new.locations, **{one.id: one for one in kept}}
    grids = {key for key, one in places.items() if one.rows}

    def opened(conditions: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(one for one in conditions if not one.startswith(("played:", "down:")))

    def mended(here: Location) -> Location:
        exits = tuple(
            evolve(way, needs=opened(way.needs), unless=opened(way.unless))
            for way in here.exit
            if way.to in places
        )
        field = here.battle_map if here.battle_map in grids else ""
        return evolve(here, exit=exits, battle_map=field)

    return evolve(new, location=(*new.location, *map(mended, kept)))


def _with_entries_in_use(old: Adventure, new: Adventure, world: World) -> Adventure:
    """Adds the removed items, powers and the like that the world or the adventure still names."""
    present = {one.id for one in named_entries(new)}
    removed = [one for one in named_entries(old) if one.id not in present]
    if not removed:
        return new
    # Every quoted word, in the texts of the adventures that the party has left too.
    words = re.split(r'\\?"', json.dumps(PLAIN.write(world), ensure_ascii=False))
    named = {*words} | references.ids_in(new)
    while more := {k for one in removed if one.id in named for k in references.ids_in(one)} - named:
        named |= more
    needed = named - present
    lists: dict[str, Any] = {
        name: tuple(o for o in getattr(old, name) if not isinstance(o, Recipe) and o.id in needed)
        for name in fields_dict(Entries)
    }
    return revisions.with_entries(new, [Entries(**lists)])
