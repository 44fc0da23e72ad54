"""Draws a side view's picture: text art, or an image in half blocks."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from dungeons_tui.content import images
from dungeons_tui.content.files import read_data
from dungeons_tui.engine.text import printable
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.notebook import Page
from dungeons_tui.ui.toolkit.lines import Line, cell_len, is_narrow, width_of
from dungeons_tui.ui.toolkit.sprites import Canvas, joined

_ZOOM = 3  # cells across and down for one sign of enlarged text art
_WIDE = 80  # columns; in a narrower pane even small art stays as it was typed
_ARMS = {  # of a frame's sign: left, top, width and height in pixels
    "UP": (1, 0, 1, 3),
    "DOWN": (1, 2, 1, 4),
    "VERTICAL": (1, 0, 1, 6),
    "LEFT": (0, 2, 2, 1),
    "RIGHT": (1, 2, 2, 1),
    "HORIZONTAL": (0, 2, 3, 1),
}


def half_blocks(pixels: Iterable[Iterable[str]], solid: bool) -> list[Line]:
    picture = tuple(map(tuple, pixels))
    if not picture:
        return []
    canvas = Canvas(len(picture[0]), (len(picture) + 1) // 2)
    canvas.stand(picture, 0)
    return canvas.lines(solid)


@cache
def _large_signs() -> dict[str, str]:
    return read_data("dmd/large-signs.toml")


def _patches(sign: str) -> list[tuple[int, int, int, int]]:
    """Return the rectangles of pixels that make up an enlarged sign, if it has any."""
    words = unicodedata.name(sign, "").split()
    if words[:1] == ["BOX"] and "DIAGONAL" not in words:
        return [_ARMS[word] for word in words if word in _ARMS]
    rows = _large_signs().get(sign, "").split()
    return [(x, y, 1, 1) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"]


@lru_cache(maxsize=4)
def _enlarged(rows: tuple[str, ...], colours: tuple[tuple[str, str], ...]) -> list[Line]:
    """Redraw text art in pixels. Words, and signs with no large form, stay letters."""
    canvas, tones = Canvas(_ZOOM * max(map(len, rows)), _ZOOM * len(rows)), dict(colours)
    letters = []
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            run = next((w[0] for w in re.finditer(r"[^\W_]+", row) if w.start() <= x < w.end()), "")
            patches = [] if len(set(run)) > 1 else _patches(sign)
            for left, top, width, height in patches:
                canvas.fill(
                    _ZOOM * x + left, 2 * _ZOOM * y + top, width, height, tones.get(sign, "plain")
                )
            if not patches and sign != " ":
                letters.append((x, y, sign))
    cells = canvas.cells(solid=False)
    for x, y, sign in letters:
        cells[_ZOOM * y + 1][_ZOOM * x + 1] = (printable(sign), tones.get(sign, "plain"))
    return list(map(joined, cells))


def side_view(here: Location | Page, width: int, height: int, solid: bool) -> list[Line]:
    if here.image:
        return half_blocks(images.pixels(here.image, max(1, width), 2 * max(1, height)), solid)
    tones = {sign: tone for signs, tone in here.colours.items() for sign in signs}
    rows = tuple(here.picture.splitlines())
    roomy = 0 < _ZOOM * len(rows) <= height and _ZOOM * max(map(cell_len, rows)) <= width
    if roomy and width >= _WIDE and not solid and all(map(is_narrow, rows)):
        return _enlarged(rows, tuple(tones.items()))
    return [
        [
            (printable("".join(run)), tone)
            for tone, run in groupby(row, key=lambda sign: tones.get(sign, "plain"))
        ]
        for row in rows[:height]
    ]


def centred(block: list[Line], width: int) -> list[Line]:
    """Centre a block as a whole, so that its lines stay aligned with each other."""
    margin = " " * max(0, (width - max(map(width_of, block), default=0)) // 2)
    return [[(margin, "plain"), *line] for line in block]
