"""Draws a map from above, with rulers. Play, the editor and the import preview all draw it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.ui.games.dmd.map.cells import cell_lines
from dungeons_tui.ui.games.dmd.map.ground import VARIANTS
from dungeons_tui.ui.games.dmd.map.marks import Mark, Tint, is_creature
from dungeons_tui.ui.toolkit.lines import Line, fit

SCALES = (1, 2, 3)  # lines of a cell, which has twice as many columns and so is square
_MARGIN = 3  # cells between the focus and the edge, inside which the map stays still
_NEARLY_ALL = 0.8  # of a map's width and of its height
_ENOUGH = (18, 12)  # cells in sight, across and down, to fight a battle in
_ALL = -1


class Window(NamedTuple):
    """Represents the cells in sight, and where in the pane the first of them begins."""

    left: int = 0
    top: int = 0
    across: int = 0
    down: int = 0
    scale: int = 1
    column: int = 0
    line: int = 0


def nearest_cell(rows: Sequence[str], x: int, y: int) -> Cell:
    """Keep a cursor on the map."""
    return max(0, min(x, len(rows[0]) - 1)), max(0, min(y, len(rows) - 1))


def _scrolled(first: int, focus: int, shown: int) -> int:
    margin = min(_MARGIN, (shown - 1) // 3)
    if not first + margin <= focus < first + shown - margin:
        first = focus - shown // 2
    return first


def _best_scale(size: tuple[int, int], columns: int, lines: int) -> int:
    """Return the largest that all but fits, or the next if that one leaves the room half empty."""
    width, height = size
    fitting = (
        s for s in SCALES if min(columns // (2 * s) / width, lines // s / height) >= _NEARLY_ALL
    )
    scale = max(fitting, default=1)
    filled = min(2 * scale * width, columns) * min(scale * height, lines)
    across, down = columns // (2 * scale + 2), lines // (scale + 1)
    roomy = across >= _ENOUGH[0] and down >= _ENOUGH[1]
    return scale + (scale < SCALES[-1] and roomy and 2 * filled < columns * lines)


class TopView:
    """Draws a map, and remembers its zoom and scrolling. Call `follow`, and then `draw`."""

    def __init__(self, *, rulers: bool = True) -> None:
        self.window = Window()
        self._rulers = rulers
        self._zoom: int | None = None  # with none, the largest scale that fits
        self._followed: object = None
        self._size = (0, 0)

    def follow(self, rows: Sequence[str], focus: Cell, room: tuple[int, int]) -> None:
        """Scroll if the focus has moved near an edge. `room` is in columns and lines."""
        width, height = size = len(rows[0]), len(rows)
        if size != self._size:  # another map
            self._size, self._zoom = size, None
        ruler = len(str(height - 1)) + 1 if self._rulers else 0
        columns, lines = room[0] - ruler, room[1] - self._rulers
        scale = self._zoom or _best_scale(size, columns, lines)
        across = max(0, min(columns // (2 * scale), width))
        down = max(0, min(lines // scale, height))
        left, top = self.window[:2]
        if self._followed != (followed := (focus, across, down, size)):
            self._followed = followed
            left, top = _scrolled(left, focus[0], across), _scrolled(top, focus[1], down)
        self.window = Window(
            max(0, min(left, width - across)),
            max(0, min(top, height - down)),
            across,
            down,
            scale,
            ruler + (columns - 2 * scale * across) // 2,
            self._rulers + (lines - scale * down) // 2,
        )

    def zoom(self, step: int) -> None:
        self._zoom = max(SCALES[0], min(self.window.scale + step, SCALES[-1]))

    def pan(self, right: int, down: int) -> None:
        """Look elsewhere, until the focus next moves."""
        self.window = self.window._replace(
            left=self.window.left + right, top=self.window.top + down
        )

    def cell_at(self, column: int, line: int) -> Cell | None:
        window = self.window
        x, y = (column - window.column) // (2 * window.scale), (line - window.line) // window.scale
        inside = 0 <= x < window.across and 0 <= y < window.down
        return (window.left + x, window.top + y) if inside else None

    def draw(
        self,
        rows: Sequence[str],
        marks: Mapping[Cell, Mark],
        tints: Mapping[Cell, Tint],
        *,
        colourful: bool,
        lit: Mapping[int, int] | None = None,
    ) -> list[Line]:
        """Draw the cells in the window.

        `lit` has, for each row, a bit for each cell in sight. With none, all are.
        """
        left, top, across, down, scale, column, line = self.window
        by_row: dict[int, dict[int, tuple[Mark | None, Tint | None]]] = {}
        for x, y in (*marks, *tints):
            if left <= x < left + across and top <= y < top + down:
                by_row.setdefault(y, {})[x] = (marks.get((x, y)), tints.get((x, y)))
        lines: list[Line] = [[]] * line
        if self._rulers and line:
            lines[-1] = _top_ruler(left, across, scale, column)
        for y in range(top, top + down):
            bits = (_ALL if lit is None else lit.get(y, 0)) >> left & ((1 << across) - 1)
            signs, on_it = rows[y][left : left + across], tuple(by_row.get(y, {}).items())
            for at, drawn in enumerate(_row(signs, (left, y), bits, on_it, scale, colourful)):
                number = f"{y} " if self._rulers and at == (scale - 1) // 2 else ""
                lines.append([(number.rjust(column), "frame"), *drawn])
        return lines


@lru_cache(maxsize=256)
def _row(
    signs: str,
    first: Cell,
    lit: int,
    on_it: tuple[tuple[int, tuple[Mark | None, Tint | None]], ...],
    scale: int,
    colourful: bool,
) -> list[Line]:
    (left, y), things, cells = first, dict(on_it), []
    for x, sign in enumerate(signs, left):
        mark, tint = things.get(x, (None, None))
        crowded = is_creature(mark) and is_creature(things.get(x + 1, (None,))[0])
        variant = (x * 31 + y * 17 + x * x * y * 7) // 3 % VARIANTS if colourful else 0
        seen = bool(lit >> (x - left) & 1)
        cells.append(cell_lines(sign, variant, scale, seen, mark, tint, crowded, colourful))
    return [
        [
            ("".join([text for text, _tone in run]), tone)
            for tone, run in groupby(spans, itemgetter(1))
        ]
        for spans in ([span for cell in cells for span in cell[at]] for at in range(scale))
    ]


@lru_cache(maxsize=16)
def _top_ruler(left: int, across: int, scale: int, column: int) -> Line:
    """Number the columns: every one, or every second or fifth if there is no room."""
    every = 1 if scale > 1 else 2 if left + across <= 100 else 5
    ruler = ""
    for x in range(left + -left % every, left + across, every):
        ruler = ruler.ljust((x - left) * 2 * scale + scale - 1) + str(x)
    return [
        (" " * column, "frame"),
        *fit([(ruler[: across * 2 * scale], "frame")], across * 2 * scale),
    ]
