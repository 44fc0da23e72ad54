"""Reading the pictures in `data/`, and drawing them alone or in a row."""

from __future__ import annotations

from functools import cache, lru_cache

from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.sprites import Canvas, Sprite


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
