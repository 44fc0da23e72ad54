"""This tells the chronicle where chapters and battles begin, and draws a top view as text."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from string import ascii_lowercase
from typing import Any, Literal

from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.model.world import Content, View
from dungeons_tui.games.dmd.text.events import Narration, Note
from dungeons_tui.games.dmd.text.notes import NoteId

MAPS_BATTLES = True
_BATTLE: NoteId = "battle"
_EVENING: NoteId = "evening"

_OBVIOUS = (tiles.FLOOR, tiles.UNKNOWN)


def opens(event: Mapping[str, Any]) -> Literal["", "chapter", "battle"]:
    if event.get("kind") == Narration.kind and event.get("heading"):
        return "chapter"
    if event.get("kind") == Note.kind and event.get("what") == _EVENING:
        return "chapter"
    return "battle" if event.get("kind") == Note.kind and event.get("what") == _BATTLE else ""


def title(_event: Event, _number: int, _content: Content) -> Text:
    return ""


def text_map(view: View, say: Callable[[Text], str]) -> tuple[list[str], Text]:
    """Draws the map with digits for heroes and letters for NPCs, and returns it with its key."""
    place = view.world.stage
    if not has_grid(view, place):
        return [], ""
    here, grid = view.content.location(place), grid_of(view, place)
    cells = {
        (x, y): sign
        for y, row in enumerate(grid.rows)
        for x, sign in enumerate(row)
        if sign != tiles.UNKNOWN
    }
    cells |= {way.at: "%" for way in here.exit} | {one.at: "&" for one in here.structure}
    bearers: dict[str, list[Text]] = {}
    digits, letters = iter("123456789"), iter(ascii_lowercase)
    for one in (one for one in view.world.inside(place) if one.hp):
        cells[one.at] = sign = next(digits, "@") if one.hero else next(letters, "*")
        bearers.setdefault(sign, []).append(one.label)
    names: dict[str, Text] = {sign: join(labels, " / ") for sign, labels in bearers.items()}
    names |= {"%": _("Exit"), "&": join((one.name for one in here.structure), " / ")}
    names |= {sign: one.name for sign, one in tiles.IN_PLAY.items() if sign not in _OBVIOUS}
    if not cells:
        return [], ""
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    rows = [" ".join(cells.get((x, y), " ") for x in across) for y in down]
    used = {*cells.values()}
    key = join(join((sign, name), " ") for sign, name in names.items() if sign in used)
    return rows, join((here.name, key), ": ")
