"""Reads the pictures in `data/`, and draws them alone or in a row."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial

from dungeons_tui.content.files import read_data
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.sprites import Canvas, Sprite, lines_of

FIGURES = "figures.toml"  # the heroes and monsters that several games share


@cache
def _sheet(file: str) -> dict[str, dict[str, str]]:
    return read_data(file)


def palette(file: str) -> dict[str, str]:
    return _sheet(file)["palette"]


def has_sprite(file: str, name: str) -> bool:
    return name in _sheet(file)["small"]


@cache
def sprite(file: str, name: str, large: bool) -> Sprite:
    sheet = _sheet(file)
    pictures = sheet["large" if large else "small"]
    if name not in pictures:  # something from a pack
        name = sheet.get("stand_in", {}).get(name.partition("-")[0], "stranger")
    rows = pictures[name].split()
    return tuple(tuple(sheet["palette"].get(letter, "") for letter in row) for row in rows)


def figure_of(file: str, name: str) -> Callable[[bool], Sprite]:
    return partial(sprite, file, name)


def drawn(file: str, name: str, large: bool, solid: bool) -> list[Line]:
    return lines_of(sprite(file, name, large), solid)


def places_in_a_row(count: int, size: int, width: int, step: int = 0) -> range:
    """Return the left edges of sprites of one size, centred; `step` apart, or as they fit."""
    step = step or max(1, min(size + 1, (width - size) // max(1, count - 1)))
    left = (width - step * (count - 1) - size) // 2
    return range(left, left + count * step, step)


@lru_cache(maxsize=16)
def in_a_row(
    pictures: tuple[tuple[Sprite, str], ...], width: int, rows: int, solid: bool, step: int = 0
) -> list[Line]:
    """Draw sprites side by side, each with a tone or ""."""
    canvas = Canvas(width, rows)
    if pictures:
        places = places_in_a_row(len(pictures), len(pictures[0][0][0]), width, step)
        for left, (picture, tone) in zip(places, pictures, strict=True):
            canvas.stand(picture, left, tone)
    return canvas.lines(solid)


def row_of(
    file: str,
    names: tuple[tuple[str, str], ...],
    width: int,
    rows: int,
    large: bool,
    solid: bool,
    step: int = 0,
) -> list[Line]:
    """Draw sprites of one file in a row, by their names."""
    pictures = tuple((sprite(file, name, large), tone) for name, tone in names)
    return in_a_row(pictures, width, rows, solid, step)
