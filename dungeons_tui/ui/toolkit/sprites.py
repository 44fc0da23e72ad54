"""Pixel pictures, drawn two pixels to a cell with half blocks."""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import groupby
from typing import TypeAlias

from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.ui.toolkit.lines import Line, Span

# Rows of colours; "" is transparent.
Sprite: TypeAlias = tuple[tuple[str, ...], ...]


@cache
def _sheet(file: str) -> dict[str, dict[str, str]]:
    return read_toml(DATA / file)


@cache
def sprite(file: str, name: str, large: bool) -> Sprite:
    sheet = _sheet(file)
    pictures = sheet["large" if large else "small"]
    if name not in pictures:  # something from a pack
        name = sheet.get("stand_in", {}).get(name.partition("-")[0], "stranger")
    rows = pictures[name].split()
    return tuple(tuple(sheet["palette"].get(letter, "") for letter in row) for row in rows)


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


@cache
def drawn(file: str, name: str, large: bool, solid: bool) -> list[Line]:
    picture = sprite(file, name, large)
    canvas = Canvas(len(picture[0]), len(picture) // 2)
    canvas.stand(picture, 0)
    return canvas.lines(solid)


@lru_cache(maxsize=16)
def row_of(
    file: str,
    names: tuple[tuple[str, str], ...],
    width: int,
    rows: int,
    large: bool,
    solid: bool,
    step: int = 0,
) -> list[Line]:
    """Sprites, each with a tone or "", side by side and centred; `step` apart, or as they fit."""
    canvas = Canvas(width, rows)
    if names:
        size = len(sprite(file, names[0][0], large)[0])
        step = step or max(1, min(size + 1, (width - size) // max(1, len(names) - 1)))
        left = (width - step * (len(names) - 1) - size) // 2
        for at, (name, tone) in enumerate(names):
            canvas.stand(sprite(file, name, large), left + at * step, tone)
    return canvas.lines(solid)
