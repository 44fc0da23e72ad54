"""Draws one room in lines and signs, for a terminal with few colours or none."""

from __future__ import annotations

from functools import lru_cache
from textwrap import wrap

from dungeons_tui.games.delve.map import grid
from dungeons_tui.ui.games.delve.map.looks import NOTHING, Look, furniture_of
from dungeons_tui.ui.games.delve.map.scales import STRIPS, Scale
from dungeons_tui.ui.toolkit.lines import Line, Span, is_narrow

BLANK: Span = (" ", "plain")
LOCK: Span = ("#", "bad")
_PATH: Span = ("◆", "gold")
_TINTS = {"here": "title", "path": "gold", "ping": "ping", "cursor": "cursor"}

Cells = list[Line]  # each span is one cell


def write(cells: Cells, column: int, line: int, text: str, tone: str) -> None:
    cells[line][column : column + len(text)] = [(sign, tone) for sign in text]


def word_lines(words: str, width: int, most: int) -> list[str]:
    """Wrap a name for a room. One in wide letters would push the map's columns apart."""
    lines = wrap(words, width) if is_narrow(words) else []
    return lines[:most]


@lru_cache(maxsize=512)
def tile(look: Look, scale: Scale) -> Cells:
    cells = [[BLANK] * scale.across for _ in range(scale.lines)]
    if look == NOTHING:
        return cells
    tone = _TINTS.get(look.tint) or (look.colour if look.visited else "frame")
    signs = [thing.sign for thing in look.things] or [_PATH] * (look.tint == "path")
    if scale.walled:
        _box(cells, look, scale, tone, signs)
    elif scale == STRIPS:
        _strip(cells, look, tone, signs)
    elif look.tint in ("cursor", "ping"):
        cells[0][0] = ("×", tone)
    else:
        cells[0][0] = signs[0] if signs else ("·", tone)
        if scale.across > 1 and look.doors[1] == grid.OPEN:
            cells[0][1] = ("─", "frame")
    return cells


def _strip(cells: Cells, look: Look, tone: str, signs: list[Span]) -> None:
    pointed = look.tint in ("cursor", "ping")
    write(cells, 0, 0, "> <" if pointed else "[ ]" if look.place else "   ", tone)
    cells[0][1] = signs[0] if signs else BLANK
    for door, column, line, passage in ((look.doors[1], 3, 0, "─"), (look.doors[2], 1, 1, "│")):
        if door != grid.WALL:
            cells[line][column] = LOCK if door == grid.LOCKED else (passage, "frame")


def _box(cells: Cells, look: Look, scale: Scale, tone: str, signs: list[Span]) -> None:
    left, right, inside, last = scale.left, scale.right, scale.inside, scale.lines - 1
    pointed = look.tint in ("cursor", "ping")
    frame = ("╔═╗", "║ ║", "╚═╝") if pointed else ("┌─┐", "│ │", "└─┘")
    tone = "strong" if look.tint == "cursor" else tone
    middle, centre = last // 2, (left + right) // 2
    if look.place or pointed:
        for line in range(scale.lines):
            part = frame[0 if line == 0 else 2 if line == last else 1]
            write(cells, left, line, part[0] + part[1] * inside + part[2], tone)
    walls = "┴├┬┤" if look.place else "│─│─"
    for door, column, line, text, lock in (
        (look.doors[0], centre, 0, walls[0], centre),
        (look.doors[1], right, middle, walls[1] + "─", right),
        (look.doors[2], centre, last, walls[2], centre),
        (look.doors[3], 0, middle, "─" * left + walls[3], left),
    ):
        if door != grid.WALL:
            write(cells, column, line, text, tone)
        if door == grid.LOCKED:
            cells[line][lock] = LOCK
    if last > 3:
        for line, text in enumerate(word_lines(look.words, inside, last - 3), 2):
            write(cells, left + 1, line, text.center(inside), "quiet")
    elif look.place and (last > 2 or not signs):
        # Furniture comes in a pair, by the walls, so that it cannot pass for a thing.
        furniture = furniture_of(look)[1]
        write(cells, left + 1, last - 1, furniture + " " * (inside - 2) + furniture, "quiet")
    shown = signs[:inside]
    first = left + 1 + (inside - len(shown)) // 2
    cells[1][first : first + len(shown)] = shown
