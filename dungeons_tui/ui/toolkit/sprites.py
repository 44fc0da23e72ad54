"""Draws pictures, two pixels to a cell with half blocks."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from dungeons_tui.ui.toolkit.lines import Line, Span

# Rows of colours; "" is transparent.
Sprite: TypeAlias = tuple[tuple[str, ...], ...]


class Canvas:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.pixels = [[""] * columns for _ in range(2 * rows)]

    def fill(self, left: int, top: int, width: int, height: int, colour: str) -> None:
        for row in self.pixels[top : top + height]:
            row[left : left + width] = [colour] * width

    def stand(self, picture: Sprite, left: int, tone: str = "", above: int = 0) -> None:
        """Put a sprite on the bottom edge, or some pixels above; with a tone, as a silhouette."""
        for row, colours in zip(self.pixels[::-1][above:], reversed(picture), strict=False):
            for x, colour in enumerate(colours, left):
                if colour and 0 <= x < self.columns:
                    row[x] = tone or colour

    def cells(self, solid: bool) -> list[Line]:
        """Draw the picture as lines of half blocks.

        With `solid` no cell has two colours, so the shapes survive without any.
        """
        return [
            [half_block(top, bottom, solid) for top, bottom in zip(upper, lower, strict=True)]
            for upper, lower in zip(self.pixels[::2], self.pixels[1::2], strict=True)
        ]

    def lines(self, solid: bool) -> list[Line]:
        return list(map(joined, self.cells(solid)))


def joined(cells: list[Span]) -> Line:
    """Make one span of each run of cells that have the same tone."""
    runs = groupby(cells, key=itemgetter(1))
    return [("".join([sign for sign, _tone in run]), tone) for tone, run in runs]


def half_block(top: str, bottom: str, solid: bool) -> Span:
    if not bottom:
        return ("▀", top) if top else (" ", "plain")
    if not top:
        return ("▄", bottom)
    return ("█", top) if solid or top == bottom else ("▀", f"{top}/{bottom}")


@lru_cache(maxsize=64)
def lines_of(picture: Sprite, solid: bool, tone: str = "") -> list[Line]:
    canvas = Canvas(len(picture[0]), (len(picture) + 1) // 2)
    canvas.stand(picture, 0, tone)
    return canvas.lines(solid)


@lru_cache(maxsize=64)
def doubled(picture: Sprite) -> Sprite:
    """Enlarge a sprite with the Scale2x rule, which rounds its steps and adds no colour."""

    def at(x: int, y: int) -> str:
        return picture[y][x] if 0 <= y < len(picture) and 0 <= x < len(picture[0]) else ""

    def corner(x: int, y: int, right: int, down: int) -> str:
        beside, over = at(x + right, y), at(x, y + down)
        rounded = beside == over and beside != at(x - right, y) and over != at(x, y - down)
        return beside if rounded and beside else picture[y][x]

    return tuple(
        tuple(corner(x, y, right, down) for x in range(len(row)) for right in (-1, 1))
        for y, row in enumerate(picture)
        for down in (-1, 1)
    )
