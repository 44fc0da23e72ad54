"""A top view, two columns a cell so that cells are square. Play and the editor both draw it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.ui.toolkit.lines import Line, Span, clip

LOOKS: dict[str, Span] = {
    tiles.FLOOR: ("· ", "quiet"),
    tiles.WALL: ("██", "quiet"),
    tiles.DOOR: ("++", "title"),
    tiles.OPEN: ("/ ", "gold"),
    tiles.LOCKED: ("+#", "grave"),
    tiles.TRIED: ("+#", "grave"),
    tiles.SECRET: ("S█", "magic"),
    tiles.UNKNOWN: ("  ", "quiet"),
    ",": (", ", "moss"),
    ":": (": ", "wood"),
    "~": ("~ ", "water"),
    "W": ("≈≈", "water"),
    "_": ("░░", "frame"),
    "T": ("♣♠", "moss"),
    "O": ("()", "strong"),
    "=": ("══", "wood"),
    "<": ("▲ ", "plain"),
    ">": ("▼ ", "plain"),
}
# Out of sight a cell is dimmed, and walls change their sign too, for screens without colour.
_RECALLED = {sign: (text.replace("█", "▒"), "frame") for sign, (text, _tone) in LOOKS.items()}
EXIT: Span = ("»»", "good")
GOODS: Span = ("! ", "title")
NOTE: Span = ("§ ", "magic")

_MARGIN = 3  # cells between the focus and the edge, inside which the map stays still
_TALL = 12  # rows of large cells, with fewer of which a map is never enlarged
_ALL = -1


def token(text: str, tone: str) -> Span:
    return (clip(text, 2) if len(text) < 2 or text.isascii() else _two_cells(text), tone)


def _two_cells(text: str) -> str:
    return text[:2] if clip(text[:2], 2) == text[:2] else clip(text[0], 2)


@lru_cache(maxsize=128)
def _line(signs: str, lit: int, marks: tuple[tuple[int, Span], ...], indent: int) -> Line:
    cells = [(LOOKS if lit >> x & 1 else _RECALLED)[sign] for x, sign in enumerate(signs)]
    for x, mark in marks:
        cells[x] = mark
    return _merged(cells, indent)


@lru_cache(maxsize=64)
def _large_lines(
    signs: str, lit: int, marks: tuple[tuple[int, Span], ...], indent: int
) -> tuple[Line, Line]:
    """Four columns and two lines a cell. A sign that fills its cell is repeated."""
    looks = [(LOOKS if lit >> x & 1 else _RECALLED)[sign] for x, sign in enumerate(signs)]
    upper = [(f" {text} " if " " in text else text * 2, tone) for text, tone in looks]
    lower = [("    " if " " in text else text * 2, tone) for text, tone in looks]
    for x, (text, tone) in marks:
        upper[x], lower[x] = (f" {text} ", tone), ("    ", tone)
    return _merged(upper, indent), _merged(lower, indent)


def _merged(cells: list[Span], indent: int) -> Line:
    line = [(text * len(list(run)), tone) for (text, tone), run in groupby(cells)]
    return [(" " * indent, "plain"), *line]


def _scrolled(first: int, focus: int, shown: int, whole: int) -> int:
    margin = min(_MARGIN, (shown - 1) // 3)
    if not first + margin <= focus < first + shown - margin:
        first = focus - shown // 2
    return max(0, min(first, whole - shown))


class TopView:
    """Remembers how far it is scrolled, and scrolls only when the focus nears an edge."""

    def __init__(self) -> None:
        self._left = self._top = 0

    def draw(
        self,
        rows: Sequence[str],
        marks: Mapping[Cell, Span],
        focus: Cell,
        room: tuple[int, int],
        *,
        lit: Mapping[int, int] | None = None,
        cursor: bool = False,
    ) -> list[Line]:
        """`room` is in columns and lines. `lit` has, for each row, a bit for each cell in sight."""
        # A map that all but fits at twice the size is drawn so.
        zoom = 1 + (len(rows[0]) <= room[0] // 4 + _MARGIN and len(rows) <= room[1] // 2 >= _TALL)
        across, down = min(room[0] // 2 // zoom, len(rows[0])), min(room[1] // zoom, len(rows))
        left = self._left = _scrolled(self._left, focus[0], across, len(rows[0]))
        top = self._top = _scrolled(self._top, focus[1], down, len(rows))
        if cursor:
            under = marks.get(focus, LOOKS[rows[focus[1]][focus[0]]])[0]
            marks = {**marks, focus: (under if focus in marks else _pointed(under), "cursor")}
        by_row: dict[int, list[tuple[int, Span]]] = {}
        for (x, y), mark in marks.items():
            if left <= x < left + across:
                by_row.setdefault(y, []).append((x - left, mark))
        window, indent = (1 << across) - 1, (room[0] - 2 * zoom * across) // 2
        lines: list[Line] = [[]] * ((room[1] - zoom * down) // 2)
        for y in range(top, top + down):
            bits = (_ALL if lit is None else lit.get(y, 0)) >> left & window
            row = (rows[y][left : left + across], bits, tuple(by_row.get(y, ())), indent)
            lines += _large_lines(*row) if zoom > 1 else [_line(*row)]
        return lines


def _pointed(look: str) -> str:
    """A full block would hide the cursor's colour."""
    return "[]" if "█" in look or look[1] == " " else look
