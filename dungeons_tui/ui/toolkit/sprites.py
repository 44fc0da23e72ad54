"""Pixel pictures, drawn two pixels to a cell with half blocks."""

from __future__ import annotations

from itertools import groupby
from typing import TypeAlias

from dungeons_tui.ui.toolkit.lines import Line, Span

# Rows of colours; "" is transparent.
Sprite: TypeAlias = tuple[tuple[str, ...], ...]


class Canvas:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.pixels = [[""] * columns for _ in range(2 * rows)]

    def stand(self, picture: Sprite, left: int, tone: str = "") -> None:
        """Put a sprite on the bottom edge; with a tone, as a silhouette."""
        for row, colours in zip(reversed(self.pixels), reversed(picture), strict=False):
            for x, colour in enumerate(colours, left):
                if colour and 0 <= x < self.columns:
                    row[x] = tone or colour

    def lines(self, solid: bool) -> list[Line]:
        """With `solid` no cell has two colours, so the shapes survive without any."""
        lines = []
        for upper, lower in zip(self.pixels[::2], self.pixels[1::2], strict=True):
            cells = (_cell(top, bottom, solid) for top, bottom in zip(upper, lower, strict=True))
            runs = groupby(cells, key=lambda cell: cell[1])
            lines.append([("".join([text for text, _ in run]), tone) for tone, run in runs])
        return lines


def _cell(top: str, bottom: str, solid: bool) -> Span:
    if not bottom:
        return ("▀", top) if top else (" ", "plain")
    if not top:
        return ("▄", bottom)
    return ("█", top) if solid or top == bottom else ("▀", f"{top}/{bottom}")
