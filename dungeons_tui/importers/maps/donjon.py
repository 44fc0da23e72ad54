"""Reads donjon's random dungeons: a grid of bit masks, with prose for the rooms."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.map.tiles import DOOR, FLOOR, LOCKED, SECRET
from dungeons_tui.games.dmd.model.adventure import Lock
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.importers import limits
from dungeons_tui.importers.json_document import Node
from dungeons_tui.importers.maps.convert import (
    DOWN,
    UP,
    ParsedMap,
    beside,
    check_size,
    middle,
    outline,
)
from dungeons_tui.importers.report import Report

_DOORS = {
    "secret": SECRET,
    "locked": LOCKED,
    "trapped": DOOR,
    "portcullis": DOOR,
    "door": DOOR,
    "arch": FLOOR,
}
_SIGNS = {"stair_up": UP, "stair_down": DOWN, **_DOORS, "room": FLOOR, "corridor": FLOOR}
_ROOM_ID = 0xFFC0
_PADDING = 16  # donjon may leave empty cells around a map
_FASTENED = re.compile(r"\b(?:locked|stuck|barred)\b")
_TO_FORCE = re.compile(r"(?:dc (?=\d+ to (?:open|break|unlock))|(?:lock|break) dc )(\d{1,2})\b")
_PARTS: dict[str, Text] = {
    "monster": _("Monster"),
    "trap": _("Trap"),
    "hidden_treasure": _("Hidden treasure"),
}


def _prose(node: Node) -> str:
    if isinstance(node.value, dict):
        parts = ((key, _prose(one)) for key, one in node.fields().items())
        return "; ".join(f"{key}: {text}" for key, text in parts if text)
    if isinstance(node.value, list):
        return "; ".join(text for text in map(_prose, node.each()) if text not in ("", "--"))
    return node.text()


def _cell(node: Node, bleed: int) -> Cell:
    return node.field("col").whole() + bleed, node.field("row").whole() + bleed


def _grid(cells: Node) -> Iterator[tuple[Cell, int]]:
    rows = cells.each()
    width = len(rows[0].each()) if rows else 0
    if max(width, len(rows)) > limits.SQUARES + _PADDING:
        check_size(cells, width, len(rows))
    for y, row in enumerate(rows):
        if len(found := row.each()) != width:
            cause = _(
                "this row has {found} cells, and the first {width}", found=len(found), width=width
            )
            raise row.refusal(cause)
        yield from (((x, y), cell.whole()) for x, cell in enumerate(found))


def _room_note(room: Node) -> Text | None:
    detail = room.field("contents").field("detail")
    parts = detail.fields() if isinstance(detail.value, dict) else {"": detail}
    said = [
        join((_PARTS.get(key, ""), text), ": ") for key in parts if (text := _prose(parts[key]))
    ]
    if "monster" in parts:
        said.sort(key=lambda part: part.parts[0] != _PARTS["monster"])
    return join((room.field("id").text(), *said), ". ") if said else None


def _doors(rooms: list[Node], bleed: int) -> dict[Cell, list[str]]:
    """Collects what is said of each door. A door between two rooms is listed by both."""
    said: dict[Cell, list[str]] = {}
    for room in rooms:
        for side in room.field("doors").fields().values():
            for door in side.each():
                texts = said.setdefault(_cell(door, bleed), [])
                more = (_prose(door.field(key)) for key in ("desc", "trap", "secret"))
                texts += [text for text in more if text and text not in texts]
    return said


def _other_notes(root: Node) -> Iterator[tuple[Cell | None, Text]]:
    for feature in root.field("corridor_features").fields().values():
        marks: list[Cell | None]
        marks = [_cell(mark, 0) for mark in feature.field("marks").each()]  # already padded
        text = _prose(feature.field("detail"))
        yield from ((cell, text) for cell in marks or [None] if text)
    if details := _prose(root.field("details")):
        yield None, details
    if wanderers := _prose(root.field("wandering_monsters")):
        yield None, join((_("Wandering monsters"), wanderers), ". ")


def read(root: Node, report: Report) -> ParsedMap:
    given, settings = root.field("cell_bit").fields(), root.field("settings")
    masks = {key: root.field("cell_bit").field(key).whole() for key in ("room", "corridor")}
    masks |= {key: given[key].whole() for key in (*_SIGNS, "room_id") if key in given}
    room_id, floor = masks.get("room_id") or _ROOM_ID, masks["room"] | masks["corridor"]
    bleed = settings.field("bleed").whole() if settings.field("bleed").value else 0
    kinds: dict[Cell, str] = {}
    inside: dict[int, list[Cell]] = {}
    for cell, bits in _grid(root.field("cells")):
        if bits & floor:
            kinds[cell] = next(key for key in _SIGNS if bits & masks.get(key, 0))
            inside.setdefault((bits & room_id) // (room_id & -room_id), []).append(cell)
    signs = {cell: _SIGNS[kind] for cell, kind in kinds.items()}
    corners, figures = outline(signs, root.field("cells"))

    rooms = [room for room in root.field("rooms").each() if room.value is not None]
    middles = {number: middle(cells) for number, cells in inside.items() if number}
    notes: list[tuple[Cell | None, Text]] = []
    for room in rooms:
        if note := _room_note(room):
            notes.append((middles.get(room.field("id").whole()), note))
        if room.field("shape").text() in ("circle", "polygon"):
            report.add("approximated", _("A round room fills its whole square"))
    figures |= {"notes": len(notes), "doors": sum(kind in _DOORS for kind in kinds.values())}
    locks = []
    for cell, texts in _doors(rooms, bleed).items():
        kind, said = kinds.get(cell, "arch"), " ".join(texts[:1]).lower()
        fastened = _FASTENED.search(said)
        if texts and kind in _DOORS and kind != "arch" and (fastened or kind != "door"):
            # Beside the door, whose own sign the note would cover.
            step = next((at for at in beside(cell) if kinds.get(at) == "room"), cell)
            notes.append((step, join(texts, ". ")))
        if fastened and kind == "secret":
            report.add("approximated", _("A secret door's lock is only a note"))
        elif kind == "locked" or (fastened and kind in ("door", "trapped")):
            signs[cell] = LOCKED
            if fastened and fastened[0] != "locked":
                report.add("approximated", _("A stuck or barred door is a locked one"))
            if difficulties := [int(number) for number in _TO_FORCE.findall(said)]:
                locks.append(Lock(cell, difficulty=max(1, min(difficulties) - 1)))  # a tie fails
    notes += _other_notes(root)

    if any("monster" in str(room.field("contents").value) for room in rooms):
        report.add("approximated", _("Monsters have no numbers in the file, so they are notes"))
    if "portcullis" in kinds.values():
        report.add("approximated", _("A portcullis is a plain door"))
    if "trapped" in kinds.values():
        report.add("approximated", _("A door's trap is a note, for the GM to spring"))
    if sum(sign == LOCKED for sign in signs.values()) > len(locks):
        report.add("defaulted", _("Locks are forced at the usual difficulty"))
    if settings.field("grid").text().lower() in ("hex", "vertical hex", "vexhex"):
        report.add("approximated", _("The hex grid is a square one, as the file stores it"))
    up, down = ([at for at in signs if signs[at] == sign] for sign in (UP, DOWN))
    ways_out = (_cell(way, bleed) for way in root.field("egress").each())
    entrances = [*up, *(cell for cell in ways_out if cell in signs), *down]
    name = settings.field("name").text()
    return ParsedMap(signs, corners, entrances, notes, figures, name, locks=tuple(locks))
