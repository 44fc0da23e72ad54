"""Reads Watabou's One Page Dungeon: rectangles of floor, of which some are doors."""

from __future__ import annotations

from itertools import product
from math import floor

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.map.tiles import DOOR, FLOOR, LOCKED, SECRET
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.maps.convert import DOWN, UP, WATER, ParsedMap, check_size, outline
from dungeons_tui.importers.report import Report

_SIGNS = {
    0: FLOOR,
    1: DOOR,
    2: FLOOR,
    3: UP,
    4: DOOR,
    5: LOCKED,
    6: SECRET,
    7: DOOR,
    8: DOWN,
    9: FLOOR,
}
_NEAREST = {
    4: _("A portcullis is a plain door"),
    5: _("A special door is a locked one, forced at the usual difficulty"),
    7: _("A barred or steel door is a plain door"),
    9: _("Steps inside the dungeon are plain floor"),
}
_MAIN_ENTRANCE = (0, 0)


def _cell(node: Node) -> Cell:
    x, y = node.point()
    return floor(x), floor(y)


def _floor(rects: Node, report: Report) -> dict[Cell, str]:
    signs: dict[Cell, str] = {}
    drawn = 0
    for rect in rects.each():
        x, y, width, height = (rect.field(key).whole() for key in "xywh")
        if min(width, height) < 1:
            raise rect.refusal(_("a room is at least one square wide and high"))
        check_size(rect, width, height)
        if (drawn := drawn + width * height) > limits.DRAWN_CELLS:
            raise rect.refusal(_("it draws more than {most} cells", most=limits.DRAWN_CELLS))
        signs.update(dict.fromkeys(product(range(x, x + width), range(y, y + height)), FLOOR))
        if rect.field("rotunda").value:
            report.add("approximated", _("A round room fills its whole square"))
    return signs


def read(root: Node, report: Report) -> ParsedMap:
    signs = _floor(root.field("rects"), report)
    for cell in map(_cell, root.field("water").each()):
        if cell in signs:
            signs[cell] = WATER
        else:
            report.add("skipped", _("Water outside the rooms"))
    doors = root.field("doors").each()
    for door in doors:
        kind = door.field("type").whole()
        signs[_cell(door)] = _SIGNS.get(kind, DOOR)
        if kind in _NEAREST:
            report.add("approximated", _NEAREST[kind])
        elif kind not in _SIGNS:
            report.add("defaulted", _("A door of an unknown type is a plain door"), kind)
    if root.field("columns").each():
        report.add("skipped", _("Columns, which stand between squares"))
    notes: list[tuple[Cell | None, Text]] = []
    for note in sorted(root.field("notes").each(), key=lambda n: n.field("ref").text().zfill(9)):
        text = join((note.field("ref").text(), note.field("text").text()), ". ")
        notes.append((_cell(note.field("pos")), text))
    corners, figures = outline(signs, root.field("rects"))
    stairs = sorted((at for at in signs if signs[at] == UP), key=lambda at: at != _MAIN_ENTRANCE)
    figures |= {"notes": len(notes), "doors": len(doors)}
    name, story = root.field("title").text(), root.field("story").text()
    return ParsedMap(signs, corners, stairs, notes, figures, name, story)
