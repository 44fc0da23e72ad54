"""This describes a location in words, from where one creature stands."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.directions import describe_direction
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.gm.hazards import describe_hazard
from dungeons_tui.games.dmd.gm.rulings import describe_waiting
from dungeons_tui.games.dmd.map import tiles, traps
from dungeons_tui.games.dmd.map.grid import MapGrid, grid_of
from dungeons_tui.games.dmd.map.movement import exit_name
from dungeons_tui.games.dmd.model.enums import SIDES, Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, View, key_of, own_heroes
from dungeons_tui.games.dmd.text.describe import stage_summary
from dungeons_tui.games.dmd.text.events import list_goods
from dungeons_tui.games.dmd.text.summary import conditions, health

_MOST = 30  # things; the nearest
_DOORS = (tiles.DOOR, tiles.OPEN, tiles.LOCKED, tiles.TRIED, tiles.SECRET)
_DOORS_WITHIN = 12


def _observer(view: View) -> Creature | None:
    world = view.world
    there = (one for one in (*own_heroes(view), *world.heroes) if one.place == world.stage)
    return world.find(world.fight.turn) or next(there, None)


def _open_ways(grid: MapGrid, at: Cell) -> Iterator[Text]:
    for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        metres, cell = 0, (at[0] + right, at[1] + down)
        while grid.standable(cell):
            metres, cell = metres + 1, (cell[0] + right, cell[1] + down)
        end = tiles.IN_PLAY[grid[cell]].name if cell in grid else _("the edge of the map")
        what = _("a structure") if cell in grid.solid else end
        yield join((what, describe_direction(-down * (metres + 1), right * (metres + 1))))


def _things(view: View, place: str, observer: Creature | None) -> Iterator[tuple[Cell, Text, Text]]:
    """Yields each thing in a location: its cell, its name, and what more there is to say."""
    here, site = view.content.location(place), view.world.site(place)
    for one in view.world.inside(place):
        if one is not observer:
            side = "" if one.hero and one.side == "allies" else SIDES[one.side]
            yield one.at, one.label, join((side, health(view, one), *conditions(view, one)))
    yield from ((one.at, one.name, "") for one in here.structure)
    yield from ((w.at, _("Exit: {place}", place=exit_name(view, w)), "") for w in here.exit)
    yield from ((p.at, list_goods(view.content, p.items, p.coins), "") for p in site.piles)
    yield from ((t.at, traps.label(view, place, t), "") for t in traps.armed(view, place))
    yield from ((note.at, _("A private note"), note.text) for note in here.note)
    for number, note in enumerate(view.world.notes_on(place), 1):
        yield note.at, join((_("A private note"), number), " "), note.text


def _gm_notes(view: View, place: str) -> Iterator[Text]:
    """Yields the stages and the stat block's own text, once for each kind of creature there."""
    book = view.content.book
    there = dict.fromkeys(one.kind for one in view.world.inside(place) if not one.hero)
    for kind in filter(None, map(book.kinds.get, there)):
        yield from (join((kind.name, stage_summary(book, one)), ": ") for one in kind.stage)
        yield from (join((join((kind.name, one.name)), one.text), ": ") for one in kind.feature)


def describe(view: View) -> Iterator[Text]:
    observer = _observer(view)
    place = observer.place if observer else view.world.stage
    here, things = view.content.location(place), list(_things(view, place, observer))
    yield from describe_waiting(view)
    yield from (
        _("A hazard in the order: {hazard}.", hazard=describe_hazard(one))
        for one in view.world.fight.hazards
    )
    if view.seat.role == "gm":
        yield from _gm_notes(view, place)
    if not here.rows:
        yield here.about
        yield from (join((name, more), ": ") if more else name for _at, name, more in things)
        return
    grid, (x, y) = grid_of(view, place), observer.at if observer else here.entrance
    yield _(
        "From {name} at {cell}. In straight lines: {ways}.",
        name=observer.label if observer else here.name,
        cell=key_of((x, y)),
        ways=join(_open_ways(grid, (x, y)), "; "),
    )
    span = range(-_DOORS_WITHIN, _DOORS_WITHIN + 1)
    near = ((x + right, y + down) for down in span for right in span)
    things += ((c, tiles.IN_PLAY[grid[c]].name, "") for c in near if grid[c] in _DOORS)
    for at, name, more in sorted(things, key=lambda thing: distance(thing[0], (x, y)))[:_MOST]:
        direction = describe_direction(y - at[1], at[0] - x)
        where = join((direction, f"({key_of(at)})"), " ") if min(at) >= 0 else ""
        yield join((join((name, where)), more), ": ")
