"""This fits what play has made of a location to a new version of its map and its caches."""

from __future__ import annotations

from collections import Counter

import attrs

from dungeons_tui.games.dmd.adventures.pairing import paired
from dungeons_tui.games.dmd.adventures.stocking import pile_of
from dungeons_tui.games.dmd.authoring.edits import sign_at, size_of
from dungeons_tui.games.dmd.map import fog, tiles
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Location
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Pile, Site, cell_of, key_of


def redrawn_cells(old: Location, new: Location) -> set[Cell]:
    """Returns the cells of both maps that have other terrain, or another thing in plain sight."""
    rows = enumerate(zip(old.rows, new.rows, strict=False))
    cells = {
        (x, y)
        for y, (was, now) in rows
        if was != now
        for x, signs in enumerate(zip(was, now, strict=False))
        if signs[0] != signs[1]
    }
    before, after = (
        {(way.at, way.to) for way in one.exit}
        | {(s.at, s.id) for s in one.structure}
        | {(trap.at, "") for trap in one.trap if not trap.hidden}
        for one in (old, new)
    )
    return cells | {at for at, _id in after - before if sign_at(old, at) and sign_at(new, at)}


def contested_cells(site: Site, old: Location, new: Location) -> list[Cell]:
    """Lists the cells whose terrain both play and the new version have changed, differently."""
    return [
        cell
        for key, sign in site.cells.items()
        if sign != tiles.TRIED
        and sign_at(new, cell := cell_of(key)) not in ("", sign, sign_at(old, cell))
    ]


def merged_site(site: Site, old: Location, new: Location) -> Site:
    """Keeps the fog and the cells that play has changed, as far as the new map reaches."""
    width, height = size_of(new)

    def cropped(mask: tuple[str, ...]) -> tuple[str, ...]:
        rows = (f"{int(row, 16) & (1 << width) - 1:x}" for row in mask[:height])
        return (*rows, *["0"] * (height - len(mask))) if mask else ()

    def on_the_map(signs: dict[str, str]) -> dict[str, str]:
        return {key: sign for key, sign in signs.items() if sign_at(new, cell_of(key))}

    # The party remembers a cell as it was, until it sees it again.
    remembered = {
        key_of(cell): sign_at(old, cell)
        for cell in sorted(redrawn_cells(old, new))
        if fog.has(site.seen, cell)
    }
    cells = {
        key: sign
        for key, sign in on_the_map(site.cells).items()
        if sign != tiles.TRIED or sign_at(new, cell_of(key)) == tiles.LOCKED
    }
    return attrs.evolve(
        site,
        seen=cropped(site.seen),
        lit=cropped(site.lit),
        dark=cropped(site.dark),
        cells=cells,
        recalled=remembered | on_the_map(site.recalled),
        piles=_merged_piles(site.piles, old, new),
        notes=tuple(n if sign_at(new, n.at) else attrs.evolve(n, at=NOWHERE) for n in site.notes),
    )


def _merged_piles(piles: tuple[Pile, ...], old: Location, new: Location) -> tuple[Pile, ...]:
    """Merge a location's piles.

    An untouched cache follows the new version. Of one that was opened, only more arrives.
    """
    before, after = ([pile_of(one, cache) for cache in one.cache] for one in (old, new))
    pairs = paired(before, after, lambda one: (one.items, one.coins), lambda one: one.at)
    lying = list(piles)

    def take_away(untouched: Pile) -> bool:
        found = next((one for one in lying if attrs.evolve(one, seen=False) == untouched), None)
        if found:
            lying.remove(found)
        return found is not None

    for at in sorted({*range(len(before))} - {*pairs.values()}):
        take_away(before[at])
    for at, now in enumerate(after):
        was = before[pairs[at]] if at in pairs else None
        if was is None or (was != now and take_away(was)):
            lying.append(now)
            continue
        items = tuple((Counter(now.items) - Counter(was.items)).elements())
        if items or now.coins > was.coins:
            lying.append(Pile(now.at, items, max(0, now.coins - was.coins)))
    return tuple(lying)
