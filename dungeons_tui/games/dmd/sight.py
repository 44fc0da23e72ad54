"""Line of sight, by symmetric shadowcasting: if one floor cell sees another, it is seen by it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from dungeons_tui.games.dmd.terms import Cell
from dungeons_tui.games.dmd.terrain import OPAQUE, WALL

Mask: TypeAlias = dict[int, int]  # for each row, a bit for each cell

# For each quarter: what a step away from the eye, and a step sideways, add to x and y.
_QUARTERS = ((0, -1, 1, 0), (0, 1, 1, 0), (1, 0, 0, 1), (-1, 0, 0, 1))


def field_of_view(rows: Sequence[str], eye: Cell, radius: int) -> Mask:
    (left, top), width, height = eye, len(rows[0]), len(rows)
    seen = dict.fromkeys(range(max(0, top - radius), min(height, top + radius + 1)), 0)
    seen[top] = 1 << left
    for away_x, away_y, aside_x, aside_y in _QUARTERS:
        # A beam is a depth and two slopes, each a fraction kept as two whole numbers.
        beams = [(1, -1, 1, 1, 1)]
        while beams:
            depth, low, low_by, high, high_by = beams.pop()
            first = (2 * depth * low + low_by) // (2 * low_by)
            last = -((high_by - 2 * depth * high) // (2 * high_by))
            was_opaque = None
            for column in range(first, last + 1):
                x = left + depth * away_x + column * aside_x
                y = top + depth * away_y + column * aside_y
                inside = 0 <= x < width and 0 <= y < height
                opaque = (rows[y][x] if inside else WALL) in OPAQUE
                if inside and (
                    opaque or (column * low_by >= depth * low and column * high_by <= depth * high)
                ):
                    seen[y] |= 1 << x
                if was_opaque and not opaque:
                    low, low_by = 2 * column - 1, 2 * depth
                elif opaque and was_opaque is False and depth < radius:
                    beams.append((depth + 1, low, low_by, 2 * column - 1, 2 * depth))
                was_opaque = opaque
            if was_opaque is False and depth < radius:
                beams.append((depth + 1, low, low_by, high, high_by))
    return seen


def holds(mask: Mask, cell: Cell) -> bool:
    return cell[0] >= 0 and bool(mask.get(cell[1], 0) >> cell[0] & 1)


def rectangle(one: Cell, another: Cell) -> Mask:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, another, strict=True))
    return dict.fromkeys(range(top, bottom + 1), (1 << right + 1) - (1 << left))
