"""Converts a map that has been read into a DmD adventure."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from attrs import evolve

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.language import in_both_languages
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import FORMAT, Adventure, Exit, Location, Lock, Note
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.report import Imported, Report

UP, DOWN, WATER, PILLAR = "<>~O"

_LONGEST_NAME = 80
_OVERLAP = 20  # of neighbouring parts, in cells


class ParsedMap(NamedTuple):
    """Represents a map as every format's reader returns it."""

    signs: dict[Cell, str]  # in the source's own coordinates; any other cell is a wall
    corners: tuple[Cell, Cell]  # of what is drawn, outer walls included
    entrances: list[Cell]  # the best first
    notes: list[tuple[Cell | None, Text]]
    figures: dict[str, int]
    name: str = ""
    about: str = ""
    locks: tuple[Lock, ...] = ()  # those that have a difficulty of their own


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def regions(cells: Collection[Cell]) -> list[list[Cell]]:
    """Groups the cells that are joined by edges, as no corner may be cut. The largest is first."""
    left, found = set(cells), []
    for start in cells:
        if start in left:
            left.remove(start)
            found.append(region := [start])
            for cell in region:
                for step in beside(cell):
                    if step in left:
                        left.remove(step)
                        region.append(step)
    return sorted(found, key=len, reverse=True)


def middle(cells: Collection[Cell]) -> Cell:
    x, y = (sum(along) / len(cells) for along in zip(*cells, strict=True))
    return min(cells, key=lambda cell: ((cell[0] - x) ** 2 + (cell[1] - y) ** 2, cell))


def check_size(source: Node, width: int, height: int) -> None:
    if max(width, height) > limits.SQUARES:
        cause = _("the map is {width}×{height} squares, and the limit is {most}×{most}")
        raise source.refusal(cause.filled(width=width, height=height, most=limits.SQUARES))


def outline(signs: Mapping[Cell, str], source: Node) -> tuple[tuple[Cell, Cell], dict[str, int]]:
    """Returns the corners, with a wall around, and the figures of a map whose squares are cells."""
    if not signs:
        raise source.refusal(_("the map has no floor"))
    xs, ys = zip(*signs, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    check_size(source, width, height)
    figures = {"width": width, "height": height, "walkable": len(signs)}
    return ((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1)), figures


def _spans(first: int, last: int) -> list[range]:
    """Cuts a side that is too long for one location into equal parts that overlap."""
    if last - first + 1 > tiles.MOST_CELLS:  # beyond a map's edge is a wall anyway
        first, last = first + 1, last - 1
    length = last - first + 1
    parts = max(1, -(-(length - _OVERLAP) // (tiles.MOST_CELLS - _OVERLAP)))
    starts = [first + (length - _OVERLAP) * n // parts for n in range(parts + 1)]
    return [range(starts[n], starts[n + 1] + _OVERLAP) for n in range(parts)]


class _Part:
    """Represents a rectangle of the map that becomes one location."""

    def __init__(self, plan: ParsedMap, across: range, down: range) -> None:
        self.across, self.down = across, down
        self.rows = ["".join(plan.signs.get((x, y), tiles.WALL) for x in across) for y in down]
        signs = {cell: sign for cell, sign in plan.signs.items() if cell in self}
        self.ground = {cell for cell, sign in signs.items() if sign in tiles.STANDABLE}
        self.regions = regions([cell for cell, sign in signs.items() if sign != PILLAR])

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.across and cell[1] in self.down

    def local(self, cell: Cell) -> Cell:
        return cell[0] - self.across[0], cell[1] - self.down[0]

    def entrance(self, wanted: list[Cell]) -> Cell:
        marked = (cell for cell in wanted if cell in self.ground)
        largest = (middle(some) for one in self.regions if (some := self.ground.intersection(one)))
        return next(marked, None) or next(largest)

    def crossing(self, other: _Part, wanted: Collection[Cell]) -> Cell | None:
        """Finds the one exit to a neighbour: a party arrives by the first exit that leads back."""
        if self.across != other.across and self.down != other.down:
            return None
        shared = ([at for at in one if at in other.ground and at in wanted] for one in self.regions)
        return next((middle(cells) for cells in shared if cells), None)


def _locations(plan: ParsedMap, name: str, report: Report) -> Iterator[Location]:
    (left, top), (right, bottom) = plan.corners
    cut = (_Part(plan, xs, ys) for ys in _spans(top, bottom) for xs in _spans(left, right))
    parts = [part for part in cut if part.ground]
    if not parts:
        raise InvalidError(_("the map has no floor"))
    start = next((cell for cell in plan.entrances if any(cell in p.ground for p in parts)), None)
    parts.sort(key=lambda part: start not in part.ground)
    areas = regions([cell for cell, sign in plan.signs.items() if sign != PILLAR])
    reached = set(next((area for area in areas if start in area), areas[0]))
    if cut_off := len(areas) - 1:
        text = n_(
            "{n} area has no way to the entrance, and is kept as it is",
            "{n} areas have no way to the entrance, and are kept as they are",
            cut_off,
        )
        report.add("approximated", text)
    ids = {part: f"map-{n}" if len(parts) > 1 else "map" for n, part in enumerate(parts, 1)}
    exits: dict[_Part, list[Exit]] = {part: [] for part in parts}
    for one, other in combinations(parts, 2):
        if cell := one.crossing(other, reached):
            exits[one].append(Exit(ids[other], one.local(cell)))
            exits[other].append(Exit(ids[one], other.local(cell)))
    if len(parts) > 1:
        cause = _(
            "A location has at most {most}×{most} cells, so the map is cut into parts: {number}. "
            "Neighbours are joined by one exit; the GM moves the party across elsewhere",
            most=tiles.MOST_CELLS,
            number=len(parts),
        )
        report.add("approximated", cause)
    notes = [(cell, in_both_languages(text)) for cell, text in plan.notes]
    loose = [Note(text) for at, text in notes if not (at and any(at in part for part in parts))]
    for n, part in enumerate(parts, 1):
        pinned = [Note(text, part.local(at)) for at, text in notes if at and at in part]
        yield Location(
            ids[part],
            Localized(f"{name} {n}" if len(parts) > 1 else name),
            map="".join(row + "\n" for row in part.rows),
            entrance=part.local(part.entrance(plan.entrances)),
            exit=tuple(exits[part]),
            lock=tuple(evolve(one, at=part.local(one.at)) for one in plan.locks if one.at in part),
            note=(*(loose if n == 1 else ()), *pinned),
        )


def as_adventure(form: str, plan: ParsedMap, name: str, report: Report) -> Imported:
    name = (plan.name or name)[:_LONGEST_NAME]
    if not plan.entrances:
        report.add("defaulted", _("The map marks no way in; the party begins in its main part"))
    locations = tuple(_locations(plan, name, report))
    adventure = Adventure(FORMAT, Localized(name), locations, Localized(plan.about))
    size = _("{width}×{height} squares", width=plan.figures["width"], height=plan.figures["height"])
    notes = n_("{n} note", "{n} notes", len(plan.notes)) if plan.notes else ""
    toml = readable_toml(PLAIN.write(adventure))
    summary = join((form, size, notes), " · ")
    return Imported(form, name, summary, plan.figures, report.remarks, toml, locations)
