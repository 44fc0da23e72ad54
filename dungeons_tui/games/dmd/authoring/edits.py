"""These functions edit an adventure. Each returns new records, or refuses with the reason."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from math import dist
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.authoring.addresses import Address, appended, with_part, without_part
from dungeons_tui.games.dmd.authoring.validation import GROUND
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import (
    NOWHERE,
    Adventure,
    Cache,
    Exit,
    Location,
    Lock,
    Note,
    Placed,
    Structure,
    Trap,
)
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import Cell, between, distance

MapObject: TypeAlias = Placed | Structure | Cache | Exit | Trap | Lock | Note

# The field of a location that holds each kind of thing, the most prominent kind first.
FIELDS: dict[type, str] = {
    Placed: "creature",
    Structure: "structure",
    Cache: "cache",
    Exit: "exit",
    Trap: "trap",
    Lock: "lock",
    Note: "note",
}
DOORS = (tiles.DOOR, tiles.LOCKED, tiles.SECRET, tiles.OPEN)
_LONGEST_ID = 40
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


class Edit(NamedTuple):
    """An edit is a changed location, and a message about any side effects."""

    location: Location
    told: Text = ""


def new_id(name: Localized, taken: Collection[str]) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", name.spellings("en").lower()))
    base = "-".join(words)[:_LONGEST_ID].strip("-") or "x"
    return next(key for n in count(1) if (key := base if n == 1 else f"{base}-{n}") not in taken)


def versions(words: Localized) -> dict[str, str]:
    """Returns a text by language. A file does not name the language of a text that has only one."""
    if not words.ru and _CYRILLIC.search(words.en):
        return {"en": "", "ru": words.en}
    return {"en": words.en, "ru": words.ru}


def other_language(language: str) -> str:
    return "en" if language == "ru" else "ru"


def language_shown(words: Localized, reader: str) -> str:
    """Returns the language in which somebody reads a text."""
    written = versions(words)
    return other_language(reader) if any(written.values()) and not written[reader] else reader


def with_text(words: Localized, language: str, typed: str) -> Localized:
    """Replaces a text in one language. A text in only one is stored with no language."""
    new = versions(words) | {language: typed}
    return Localized(**new) if all(new.values()) else Localized(new["en"] or new["ru"])


def validated(
    compendium: Compendium, adventure: Adventure, before: Adventure | None = None
) -> Adventure:
    """Returns the adventure if its file would open, and otherwise refuses."""
    compendium = compendium.without(adventure)
    problem = next(validation.problems(compendium, adventure), None)
    if problem is None:
        return adventure
    book = compendium.extended(adventure)
    for scene in adventure.scene:
        unchanged = before and scene in before.scene
        if unchanged and any(validation.scene_problems(book, adventure, scene)):
            raise RefusedError(
                _("The scene “{id}” depends on it. Change or delete that scene first.", id=scene.id)
            )
    raise RefusedError(_("That would break the adventure: {cause}.", cause=problem))


# Maps


def size_of(here: Location) -> tuple[int, int]:
    return (len(here.rows[0]), len(here.rows)) if here.rows else (0, 0)


def sign_at(here: Location, cell: Cell) -> str:
    """Returns the sign of a cell, or an empty string outside the map."""
    (x, y), (width, height) = cell, size_of(here)
    return here.rows[y][x] if 0 <= x < width and 0 <= y < height else ""


def as_map(rows: Iterable[Iterable[str]]) -> str:
    return "".join("".join(row) + "\n" for row in rows)


def _spliced(row: str, left: int, signs: str) -> str:
    return row[:left] + signs + row[left + len(signs) :]


def _repainted(here: Location, rows: list[str]) -> Edit:
    """Applies new rows, sparing cells whose things could not stay. A lock goes with its door."""
    needs = [(one.at, GROUND[type(one)]) for one in things(here) if not isinstance(one, Lock)]
    spared = {
        (x, y)
        for (x, y), ground in (*needs, (here.entrance, tiles.STANDABLE))
        if (x, y) != NOWHERE and rows[y][x] not in ground
    }
    for x, y in spared:
        rows[y] = _spliced(rows[y], x, here.rows[y][x])
    locks = tuple(one for one in here.lock if rows[one.at[1]][one.at[0]] == tiles.LOCKED)
    told = (
        n_(
            "{n} cell is left as it was: something is on it.",
            "{n} cells are left as they were: something is on them.",
            len(spared),
        )
        if spared
        else "",
        _("The lock is gone with its door.") if locks != here.lock else "",
    )
    if tuple(rows) != here.rows:
        here = evolve(here, map=as_map(rows), lock=locks)
    return Edit(here, join(told, " ") if any(told) else "")


def paint(here: Location, corner: Cell, opposite: Cell, sign: str) -> Edit:
    """Fills a rectangle, which may be a line or a single cell."""
    (across, down), rows = between(corner, opposite), list(here.rows)
    for y in down:
        rows[y] = _spliced(rows[y], across.start, sign * len(across))
    return _repainted(here, rows)


def room(here: Location, corner: Cell, opposite: Cell) -> Edit:
    """Draws floor with a wall around it. Doors that are in the line of the wall stay."""
    (across, down), rows = between(corner, opposite), list(here.rows)
    for y in down:
        was = rows[y][across.start : across.stop]
        signs = "".join(sign if sign in DOORS else tiles.WALL for sign in was)
        if y not in (down[0], down[-1]) and len(signs) > 2:
            signs = signs[0] + tiles.FLOOR * (len(signs) - 2) + signs[-1]
        rows[y] = _spliced(rows[y], across.start, signs)
    return _repainted(here, rows)


def next_door(here: Location, cell: Cell) -> Edit:
    """Makes a cell a door or, if it is one, the next kind of door."""
    was = sign_at(here, cell)
    sign = DOORS[(DOORS.index(was) + 1) % len(DOORS)] if was in DOORS else DOORS[0]
    return paint(here, cell, cell, sign)


def check_size(width: int, height: int) -> None:
    if not all(1 <= side <= tiles.MOST_CELLS for side in (width, height)):
        raise RefusedError(_("A map has from 1 to {most} cells a side.", most=tiles.MOST_CELLS))


def cutting_off(cell: Cell) -> RefusedError:
    return RefusedError(
        _("That would cut off what is at {cell}. Move it first.", cell=join(cell, ","))
    )


def resize(here: Location, width: int, height: int) -> Location:
    """Moves the right and bottom edges. New cells are like most of the bottom row.

    An entrance that would be cut off goes to the nearest free cell.
    """
    check_size(width, height)
    entrance, taken = here.entrance, {one.at for one in things(here)}
    if entrance[0] >= width or entrance[1] >= height:
        kept = ((x, y) for y in range(height) for x in range(width))
        free = (at for at in kept if sign_at(here, at) in tiles.WALKABLE and at not in taken)
        entrance = min(free, key=lambda cell: dist(cell, here.entrance), default=entrance)
    for x, y in (entrance, *(one.at for one in things(here))):
        if x >= width or y >= height:
            raise cutting_off((x, y))
    filler = max(tiles.TILES, key=here.rows[-1].count)
    rows = (*here.rows, *[""] * height)[:height]
    drawn = as_map(row.ljust(width, filler)[:width] for row in rows)
    return evolve(here, map=drawn, entrance=entrance)


# Things


def things(here: Location) -> Iterator[MapObject]:
    for field in FIELDS.values():
        yield from getattr(here, field)


def things_at(here: Location, cell: Cell) -> list[MapObject]:
    """Lists the things on a cell or, in a side view, all of them."""
    return [one for one in things(here) if one.at == cell or not here.rows]


def _blocks(thing: MapObject) -> bool:
    return isinstance(thing, Placed) or (isinstance(thing, Structure) and thing.solid)


def _clash(one: MapObject, another: MapObject) -> bool:
    return (_blocks(one) and _blocks(another)) or type(one) is type(another) is not Note


def refusal(here: Location, thing: MapObject) -> Text | None:
    """Says why the thing cannot be added at its cell."""
    if isinstance(thing, Trap) and not here.rows:
        return _("A side view has no cells to put a trap on.")
    if not here.rows or (isinstance(thing, Note) and thing.at == NOWHERE):
        return None
    if wrong := _wrong_ground(here, thing.at, GROUND[type(thing)]):
        return wrong
    if _blocks(thing) and thing.at == here.entrance:
        return _("The heroes arrive on this cell.")
    if any(_clash(thing, other) for other in things_at(here, thing.at)):
        return _("This cell is taken.")
    return None


def _wrong_ground(here: Location, cell: Cell, ground: Collection[str]) -> Text | None:
    sign = sign_at(here, cell)
    if not sign:
        return _("That is outside the map.")
    name = tiles.TILES[sign].name
    return None if sign in ground else _("It cannot be put on this cell: {terrain}.", terrain=name)


def index_of(here: Location, thing: MapObject) -> int:
    """Finds this very record among its kind, since a side view may hold equal ones."""
    return [one is thing for one in getattr(here, FIELDS[type(thing)])].index(True)


def _address(here: Location, thing: MapObject) -> Address:
    return FIELDS[type(thing)], index_of(here, thing)


def _added(here: Location, thing: MapObject) -> Location:
    return appended(here, (FIELDS[type(thing)],), thing)[0]


def place(here: Location, thing: MapObject) -> Location:
    if why := refusal(here, thing):
        raise RefusedError(why)
    return _added(here, thing)


def erase(here: Location, thing: MapObject) -> Location:
    return without_part(here, _address(here, thing))


def alter(here: Location, thing: MapObject, **changes: Any) -> Location:
    """Changes a thing, which keeps its place in the list. Changing `at` moves it."""
    new = evolve(thing, **changes)
    shifted = (new.at, _blocks(new)) != (thing.at, _blocks(thing))
    if shifted and (why := refusal(erase(here, thing), new)):
        raise RefusedError(why)
    return with_part(here, _address(here, thing), new)


def drop(here: Location, cell: Cell, items: Sequence[str] = (), coins: int = 0) -> Location:
    """Adds goods to those that lie on the cell already."""
    for one in things_at(here, cell):
        if isinstance(one, Cache):
            return alter(here, one, items=(*one.items, *items), coins=one.coins + coins)
    return place(here, Cache(cell, tuple(items), coins))


def set_entrance(here: Location, cell: Cell) -> Location:
    if why := _wrong_ground(here, cell, tiles.STANDABLE):
        raise RefusedError(why)
    if any(map(_blocks, things_at(here, cell))):
        raise RefusedError(_("This cell is taken."))
    return evolve(here, entrance=cell)


def around(cell: Cell) -> list[Cell]:
    return [(cell[0] + x, cell[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


class _FreeCells:
    """Hands out the cells that can be stood on and hold nothing, those near the entrance first."""

    def __init__(self, here: Location) -> None:
        self._name, self._entrance = here.name, here.entrance
        self._open = {
            (x, y)
            for y, row in enumerate(here.rows)
            for x, sign in enumerate(row)
            if sign in tiles.STANDABLE
        } - {one.at for one in things(here)}
        self._order = sorted(self._open, key=lambda cell: (distance(cell, here.entrance), cell))

    def take(self, thing: MapObject) -> Cell:
        """Hands out a cell. What blocks one gets room to walk round it, if there is any."""
        cells = (cell for cell in self._order if cell in self._open)
        if _blocks(thing):
            roomy = filter(self._is_roomy, self._order)
            cells = (cell for cell in chain(roomy, cells) if cell != self._entrance)
        if (cell := next(cells, None)) is None:
            raise RefusedError(_("{name} has no free cell for it.", name=self._name))
        self._open.remove(cell)
        return cell

    def _is_roomy(self, cell: Cell) -> bool:
        return cell in self._open and self._open.issuperset(around(cell))


def with_new_map(here: Location, fresh: Location) -> Edit:
    """Gives the location the map of `fresh`, which is none for a side view.

    What it held moves to free cells near the entrance. If `fresh` is stocked, that stock takes
    the place of goods and of creatures that have neither a name nor a tag.
    """
    stocked = bool(fresh.creature or fresh.cache)

    def stays(thing: MapObject) -> bool:
        if isinstance(thing, Placed):
            return bool(not stocked or thing.tag or thing.name != Localized())
        if isinstance(thing, Trap):
            return bool(fresh.rows)
        return not isinstance(thing, Lock) and not (stocked and isinstance(thing, Cache))

    had = list(things(here))
    kept = list(filter(stays, had))
    stock: dict[str, Any] = {field: getattr(fresh, field) for field in FIELDS.values()}
    new = evolve(here, map=fresh.map, entrance=fresh.entrance, **stock)
    free = _FreeCells(new)
    for thing in kept:
        adrift = not fresh.rows or (here.rows and thing.at == NOWHERE)
        new = _added(new, evolve(thing, at=NOWHERE if adrift else free.take(thing)))
    moved = _("Creatures and things moved near the entrance: {n}.", n=len(kept))
    told = (
        moved if kept and fresh.rows else "",
        _("Removed with the old map: {n}.", n=len(had) - len(kept)) if kept != had else "",
    )
    return Edit(new, join(told, " ") if any(told) else "")


# Locations


def with_location(adventure: Adventure, here: Location) -> Adventure:
    """Replaces the location that has this one's id, or else adds it at the end."""
    places = {one.id: one for one in (*adventure.location, here)}
    return evolve(adventure, location=tuple(places.values()))


def link(adventure: Adventure, origin: str, cell: Cell, target: str) -> Adventure:
    """Adds an exit on the cell, and one back near the other's entrance unless it has one."""
    if origin == target:
        raise RefusedError(_("An exit leads to another location."))
    here, there = adventure.locations[origin], adventure.locations[target]
    adventure = with_location(adventure, place(here, Exit(target, cell)))
    if any(way.to == origin for way in there.exit):
        return adventure
    back = _FreeCells(there).take(Exit(origin)) if there.rows else NOWHERE
    return with_location(adventure, place(there, Exit(origin, back)))


def _redirected(adventure: Adventure, old: str, new: str) -> Adventure:
    """Points exits and battle maps at a new id. With no new id, it drops them."""

    def mended(here: Location) -> Location:
        ways = (evolve(way, to=new) if way.to == old else way for way in here.exit)
        battle_map = new if here.battle_map == old else here.battle_map
        return evolve(here, exit=tuple(way for way in ways if way.to), battle_map=battle_map)

    return evolve(adventure, location=tuple(map(mended, adventure.location)))


def rename(adventure: Adventure, key: str, name: Localized) -> Adventure:
    """Renames a location. An id made from the name follows it, until a scene mentions it."""
    here, others = adventure.locations[key], adventure.locations.keys() - {key}
    mentioned = any(key in (scene.location, scene.go) for scene in adventure.scene)
    new = key if mentioned or key != new_id(here.name, others) else new_id(name, others)
    places = (evolve(one, id=new, name=name) if one is here else one for one in adventure.location)
    return _redirected(evolve(adventure, location=tuple(places)), key, new)


def delete_location(adventure: Adventure, key: str) -> Adventure:
    """Deletes a location, and the exits that lead to it."""
    left = tuple(one for one in adventure.location if one.id != key)
    if not left:
        raise RefusedError(_("The only location cannot be deleted."))
    return _redirected(evolve(adventure, location=left), key, "")


def begin_in(adventure: Adventure, key: str) -> Adventure:
    places = sorted(adventure.location, key=lambda one: one.id != key)
    return evolve(adventure, location=tuple(places))
