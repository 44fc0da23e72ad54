"""Reads Universal VTT, whose walls are lines between squares, so a square is two cells wide.

One of the two is the middle of the square, and the other the grid line beside it.
"""

from __future__ import annotations

from itertools import pairwise
from math import ceil, cos, dist, sin

from dungeons_tui.engine.text import _, n_
from dungeons_tui.games.dmd.map.tiles import DOOR, FLOOR
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.maps.convert import PILLAR, ParsedMap, check_size, middle, regions
from dungeons_tui.importers.maps.raster import Point, Raster, Segment
from dungeons_tui.importers.report import Report

_CELLS = 2
_WIDEST_OBJECT = 6 * _CELLS  # a larger outline may have rooms inside it, so it is a wall
_SLIVER = 4  # cells of a pocket that rounding has left between walls


class _Canvas(Raster):
    """Draws the file's own points and portals on a raster."""

    def __init__(self, resolution: Node) -> None:
        origin, size = resolution.field("map_origin"), resolution.field("map_size")
        self._origin = origin.point() if origin.value else (0.0, 0.0)
        self._extent = size.point()
        self.width, self.height = (ceil(round(side, 2)) for side in self._extent)
        if min(self.width, self.height) < 1:
            raise size.refusal(_("the map has no floor"))
        check_size(size, self.width, self.height)
        super().__init__(_CELLS * self.width + 1, _CELLS * self.height + 1)

    def point(self, node: Node) -> Point:
        if self.drawn > limits.DRAWN_CELLS:
            raise node.refusal(_("it draws more than {most} cells", most=limits.DRAWN_CELLS))
        x, y = node.point()
        return round(_CELLS * (x - self._origin[0]), 3), round(_CELLS * (y - self._origin[1]), 3)

    def holds(self, point: Point) -> bool:
        return all(0 <= at <= _CELLS * side for at, side in zip(point, self._extent, strict=True))

    def ends(self, portal: Node) -> Segment:
        ends = [self.point(end) for end in portal.field("bounds").each()]
        if len(ends) == 2 and (dist(*ends) or not portal.field("position").value):
            return ends[0], ends[1]
        (x, y), rotation = self.point(portal.field("position")), portal.field("rotation")
        turn = rotation.number() if rotation.value else 0
        return (x - cos(turn), y - sin(turn)), (x + cos(turn), y + sin(turn))

    def centre(self, portal: Node) -> Point:
        if portal.field("position").value:
            return self.point(portal.field("position"))
        (x, y), (to_x, to_y) = self.ends(portal)
        return (x + to_x) / 2, (y + to_y) / 2

    def trace(self, line: Node) -> None:
        for segment in pairwise(map(self.point, line.each())):
            self.wall(segment)

    def start(self) -> Cell | None:
        """Picks where the party begins. No floor is marked, but rooms have walls and doors."""
        found = regions([cell for cell, sign in self.signs.items() if sign != PILLAR])
        right, bottom = self.size[0] - 1, self.size[1] - 1

        def likelihood(region: list[Cell]) -> tuple[int, bool, int]:
            outside = any(x in (0, right) or y in (0, bottom) for x, y in region)
            roomy = 20 * len(region) > len(found[0])
            doors = sum(self.signs[cell] == DOOR for cell in region)
            return doors, roomy and not outside, len(region)

        main = max(found, key=likelihood, default=[])
        rooms = regions([cell for cell in main if self.signs[cell] == FLOOR])
        for pocket in found:
            if pocket is not main and len(pocket) <= _SLIVER and not likelihood(pocket)[0]:
                self._fill_pocket(pocket)
        return middle(rooms[0]) if rooms else None

    def _fill_pocket(self, pocket: list[Cell]) -> None:
        """Turns a pocket into wall, unless it has the middle of a square, which is real floor."""
        if not any(x % _CELLS and y % _CELLS for x, y in pocket):
            for cell in pocket:
                del self.signs[cell]


def _objects(canvas: _Canvas, outlines: Node) -> list[Node]:
    """Draws the large ones, and returns the rest."""
    small = []
    for outline in outlines.each():
        points = [canvas.point(one) for one in outline.each()]
        if any(max(along) - min(along) > _WIDEST_OBJECT for along in zip(*points, strict=True)):
            canvas.trace(outline)
            canvas.wall((points[-1], points[0]))
        elif points:
            small.append(outline)
    return small


def read(root: Node, report: Report) -> ParsedMap:
    canvas, portals = _Canvas(root.field("resolution")), root.field("portals").each()
    for line in root.field("line_of_sight").each():
        canvas.trace(line)
    objects = _objects(canvas, root.field("objects_line_of_sight"))
    for portal in portals:
        canvas.block(canvas.ends(portal))
    canvas.widen()
    inside = [portal for portal in portals if canvas.holds(canvas.centre(portal))]
    blind = sum(not canvas.door(canvas.ends(portal)) for portal in inside)
    canvas.seal()
    for outline in objects:
        canvas.pillar([canvas.point(one) for one in outline.each()])

    if beyond := len(portals) - len(inside):
        text = n_("{n} door beyond the map's edge", "{n} doors beyond the map's edge", beyond)
        report.add("skipped", text)
    if root.field("image").value or root.field("lights").value:
        report.add("skipped", _("The picture and the lights"))
    if inside:
        report.add("approximated", _("Windows cannot be told from doors, so all are shut doors"))
    if unshut := sum(portal.field("closed").value is False for portal in inside):
        text = n_(
            "{n} open door or window is a shut door",
            "{n} open doors or windows are shut doors",
            unshut,
        )
        report.add("approximated", text)
    if blind:
        text = n_("{n} door has no floor behind it", "{n} doors have no floor behind them", blind)
        report.add("approximated", text)
    if objects:
        report.add("approximated", _("Objects are pillars, wherever that bars no way"))
    if len(canvas.signs) == canvas.size[0] * canvas.size[1]:
        report.add("defaulted", _("The map has no walls, so it is open floor"))
    if start := canvas.start():
        report.add("defaulted", _("The map marks no way in; the party begins in its main part"))
    figures = {
        "width": canvas.width,
        "height": canvas.height,
        "portals": len(portals),
        "portals_inside": len(inside),
    }
    corners = ((0, 0), (canvas.size[0] - 1, canvas.size[1] - 1))
    return ParsedMap(canvas.signs, corners, [start] if start else [], [], figures)
