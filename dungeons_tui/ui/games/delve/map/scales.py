"""Holds the sizes at which a room is drawn."""

from __future__ import annotations

from typing import NamedTuple


class Scale(NamedTuple):
    """Sizes a room with its share of the passages, in columns and in pixels, two to a line."""

    across: int
    down: int

    @property
    def lines(self) -> int:
        return max(1, self.down // 2)

    @property
    def walled(self) -> bool:
        return self.down >= SMALL.down

    @property
    def left(self) -> int:
        """Return the column of the west wall."""
        return int(self.across > SMALL.across)

    @property
    def right(self) -> int:
        return self.across - 2

    @property
    def inside(self) -> int:
        """Return the columns between the walls."""
        return self.right - self.left - 1


DOTS, CELLS, STRIPS = Scale(1, 1), Scale(2, 2), Scale(4, 4)
SMALL, MEDIUM, LARGE = Scale(6, 6), Scale(10, 8), Scale(16, 14)
SCALES = (DOTS, CELLS, STRIPS, SMALL, MEDIUM, LARGE)
