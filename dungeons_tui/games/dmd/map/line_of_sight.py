"""Sight is found by symmetric shadowcasting: if one floor cell sees another, it is seen by it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeAlias

from dungeons_tui.games.dmd.map.tiles import OPAQUE, WALL
from dungeons_tui.games.dmd.model.enums import Cell, between

Mask: TypeAlias = dict[int, int]  # for each row, a bit for each cell

_OPAQUE = bytes(chr(code) in OPAQUE for code in range(256))
_CLEAR_RUN = re.compile(b"\0+")
_UNSEEN = ord("0")


def field_of_view(rows: Sequence[str], eye: Cell, radius: int) -> Mask:
    """Returns the cells that an eye sees. It works on a square of bytes around the eye."""
    (x, y), size, width = eye, 2 * radius + 1, len(rows[0])
    left, right, top = max(0, x - radius), min(width, x + radius + 1), max(0, y - radius)
    before, after = WALL * (left - x + radius), WALL * (x + radius + 1 - right)
    inside = [row[left:right] for row in rows[top : y + radius + 1]]
    square = WALL * size * (top - y + radius) + before + (after + before).join(inside)
    walls = square.ljust(size * size, WALL).encode().translate(_OPAQUE)
    seen = bytearray(b"0") * len(walls)
    seen[len(walls) // 2] = ord("1")
    for away, aside in ((-size, 1), (size, 1), (1, size), (-1, size)):
        _cast(walls, seen, radius, away, aside)
    # Read from its end, the square has each row as a binary number, and the last row first.
    digits, first = seen[::-1], len(walls) - size * (top - y + radius) - len(before)
    ends = range(first, first - size * len(inside), -size)
    return {top + n: int(digits[end - right + left : end], 2) << left for n, end in enumerate(ends)}


def _cast(walls: bytes, seen: bytearray, radius: int, away: int, aside: int) -> None:
    """Lights one quarter of the view. `away` and `aside` are what each step adds to an index."""
    # A beam is a depth and two slopes, each a fraction kept as two whole numbers.
    beams, lit = [(1, -1, 1, 1, 1)], b"1" * (2 * radius + 1)
    while beams:
        depth, low, low_by, high, high_by = beams.pop()
        axis = len(walls) // 2 + depth * away
        first = (2 * depth * low + low_by) // (2 * low_by)
        last = -((high_by - 2 * depth * high) // (2 * high_by))
        if first > last:
            continue
        line = walls[axis + first * aside : axis + last * aside + 1 : aside]
        # A wall is seen if the beam touches it, and any other cell if it holds its centre.
        start = first + (not line[0] and first * low_by < depth * low)
        end = last - (not line[-1] and last * high_by > depth * high)
        if start <= end:
            seen[axis + start * aside : axis + end * aside + 1 : aside] = lit[: end - start + 1]
        for run in _CLEAR_RUN.finditer(line):
            start, end = first + run.start(), first + run.end() - 1
            # A cell behind two walls that touch at a corner is unseen, and stops the beam.
            if start > 0 and walls[(at := axis + start * aside) - aside] and walls[at - away]:
                seen[at], start = _UNSEEN, start + 1
            if end < 0 and walls[(at := axis + end * aside) + aside] and walls[at - away]:
                seen[at], end = _UNSEEN, end - 1
            if start <= end and depth < radius:
                lower = (low, low_by) if start == first else (2 * start - 1, 2 * depth)
                upper = (high, high_by) if end == last else (2 * end + 1, 2 * depth)
                beams.append((depth + 1, *lower, *upper))


def holds(mask: Mask, cell: Cell) -> bool:
    return cell[0] >= 0 and bool(mask.get(cell[1], 0) >> cell[0] & 1)


def rectangle(one: Cell, another: Cell) -> Mask:
    across, down = between(one, another)
    return dict.fromkeys(down, (1 << across.stop) - (1 << across.start))
