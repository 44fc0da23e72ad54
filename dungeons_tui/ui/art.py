"""Reading the pictures in `data/`, and drawing them alone or in a row."""

from __future__ import annotations

from functools import cache, lru_cache

from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.sprites import Canvas, Sprite, doubled, lines_of

FIGURES = "figures.toml"  # the heroes and monsters that several games share


@cache
def _sheet(file: str) -> dict[str, dict[str, str]]:
    return read_toml(DATA / file)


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


def largest(file: str, name: str, width: int, height: int) -> Sprite:
    """Return a picture at the largest of three sizes that fits so many columns and lines."""
    large = sprite(file, name, True)
    if 2 * len(large[0]) <= width and len(large) <= height:
        return doubled(large)
    return (
        large if len(large[0]) <= width and len(large) <= 2 * height else sprite(file, name, False)
    )


def drawn(file: str, name: str, large: bool, solid: bool) -> list[Line]:
    return lines_of(sprite(file, name, large), solid)


@lru_cache(maxsize=16)
def in_a_row(
    pictures: tuple[tuple[Sprite, str], ...], width: int, rows: int, solid: bool, step: int = 0
) -> list[Line]:
    """Sprites, each with a tone or "", side by side and centred; `step` apart, or as they fit."""
    canvas = Canvas(width, rows)
    if pictures:
        size = len(pictures[0][0][0])
        step = step or max(1, min(size + 1, (width - size) // max(1, len(pictures) - 1)))
        left = (width - step * (len(pictures) - 1) - size) // 2
        for at, (picture, tone) in enumerate(pictures):
            canvas.stand(picture, left + at * step, tone)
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
