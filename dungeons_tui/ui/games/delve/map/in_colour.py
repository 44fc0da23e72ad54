"""Draws one room in colour, from `data/delve/map.toml`."""

from __future__ import annotations

from functools import cache, lru_cache

from textual.color import Color

from dungeons_tui.games.delve.map import grid
from dungeons_tui.ui.art import FIGURES, has_sprite, sprite
from dungeons_tui.ui.games.delve.map.in_signs import BLANK, Cells, word_lines, write
from dungeons_tui.ui.games.delve.map.looks import ART, NOTHING, Look, art_sheet, furniture_of
from dungeons_tui.ui.games.delve.map.scales import LARGE, MEDIUM, STRIPS, Scale
from dungeons_tui.ui.toolkit.lines import Span
from dungeons_tui.ui.toolkit.sprites import Canvas, Sprite
from dungeons_tui.ui.toolkit.theme import ink_on_dark

_FIGURE = 6  # pixels across a hero, a thing or a piece of furniture


def _colours(look: Look) -> tuple[str, str]:
    """Return the colours of the walls and the floor. A room that nobody has entered is grey."""
    colours = art_sheet()["colours"]
    wall, floor = colours[look.colour if look.visited else "foreseen" if look.place else "unknown"]
    if not look.visited and look.colour != NOTHING.colour:
        wall = _blend(wall, colours[look.colour][0], 0.3)
    return art_sheet()["tints"].get(look.tint, wall), floor


@cache
def _blend(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex6.lower()


def dot(look: Look) -> str:
    """Return the one colour of a room at the smallest scale."""
    if look == NOTHING:
        return ""
    pressing = look.place and look.things and not look.tint
    return ink_on_dark(look.things[0].sign[1]) if pressing else _colours(look)[0]


def _signs(look: Look, floor: str) -> list[Span]:
    """Draw a room's signs. A danger is white on red, so that it shows on any floor."""
    return [
        (sign, "#ffffff/#c02a22" if tone == "bad" else f"{ink_on_dark(tone)}/{floor}")
        for (sign, tone), _picture in look.things
    ]


@lru_cache(maxsize=512)
def tile(look: Look, scale: Scale) -> Cells:
    if look == NOTHING:
        cells = [[BLANK] * scale.across for _ in range(scale.lines)]
        if scale == LARGE:  # squared paper, so that a young map is not lost in a large pane
            cells[0][0] = ("┼", "frame")
        return cells
    return _room(look, scale) if scale.walled else _strip(look, scale)


def _strip(look: Look, scale: Scale) -> Cells:
    """Draw a room without walls, as a patch of its floor or of its tint."""
    wall, floor = _colours(look)
    patch = wall if look.tint else _blend(floor, wall, 0.25)
    cells = [[BLANK] * scale.across for _ in range(scale.lines)]
    write(cells, 0, 0, " " * min(scale.across, 3), f"{wall}/{patch}")
    column = int(scale == STRIPS)
    if look.things:
        dark = look.things[0].sign[0], f"{'paper' if look.tint == 'path' else '#14161d'}/{patch}"
        cells[0][column] = dark if look.tint else _signs(look, patch)[0]
    elif scale == STRIPS:
        cells[0][column] = furniture_of(look)[1], f"{floor if look.tint else wall}/{patch}"
    for door, x, y, passage in ((look.doors[1], 3, 0, "─"), (look.doors[2], 1, 1, "│")):
        if door != grid.WALL and scale == STRIPS:
            cells[y][x] = ("#", "bad") if door == grid.LOCKED else (passage, "quiet")
    return cells


def _room(look: Look, scale: Scale) -> Cells:
    wall, floor = _colours(look)
    canvas, left, inside = Canvas(scale.across, scale.lines), scale.left, scale.inside
    canvas.fill(left, 1, inside + 2, scale.down - 2, wall)
    canvas.fill(left + 1, 2, inside, scale.down - 4, floor)
    _doors(canvas, look, scale, floor)
    pictured = scale == LARGE and _furnish(canvas, look)
    cells = canvas.cells(solid=False)
    signs = _signs(look, floor)
    if scale == LARGE and not pictured:
        for line, text in enumerate(word_lines(look.words, inside, 3), 3):
            write(cells, left + 1, line, text.center(inside), f"#c9c4b5/{floor}")
        if signs:  # the cursor may be on bare rock
            cells[2 if look.words else 3][scale.across // 2] = signs[0]
    elif scale == LARGE:
        cells[1][scale.right - len(signs) : scale.right] = signs
    else:
        if look.place:
            furniture = furniture_of(look)[1]
            first = f" {furniture}  {furniture} " if scale == MEDIUM else f" {furniture} "
            write(cells, left + 1, 1, first, f"{wall}/{floor}")
        shown = signs[:inside]
        start = left + 1 + (inside - len(shown) + 1) // 2
        cells[scale.lines - 2][start : start + len(shown)] = shown
    return cells


def _doors(canvas: Canvas, look: Look, scale: Scale, floor: str) -> None:
    """Draw this room's half of each passage. Only a large room has gaps in its walls."""
    gap = {LARGE: 4, MEDIUM: 2}.get(scale, 1)
    high = max(2, gap)
    x, y = scale.left + 1 + (scale.inside - gap) // 2, (scale.down - high) // 2
    colours = art_sheet()["doors"]
    for door, passage, doorway in zip(
        look.doors,
        ((x, 0, gap, 1), (scale.right + 1, y, 1, high), (x, scale.down - 1, gap, 1),
         (0, y, scale.left, high)),
        ((x, 1, gap, 1), (scale.right, y, 1, high), (x, scale.down - 2, gap, 1),
         (scale.left, y, 1, high)),
        strict=True,
    ):  # fmt: skip
        locked = door == grid.LOCKED
        if door != grid.WALL and scale == LARGE:
            canvas.fill(*passage, colours["passage"])
            canvas.fill(*doorway, colours["locked"] if locked else floor)
        elif door != grid.WALL:
            canvas.fill(*passage, colours["locked" if locked else "passage"])


def _picture(name: str) -> Sprite:
    return sprite(ART if has_sprite(ART, name) else FIGURES, name, False)


def _furnish(canvas: Canvas, look: Look) -> bool:
    """Stand the furniture and the first thing side by side. A monster takes the whole floor."""
    pictures = [_picture(thing.picture) for thing in look.things if thing.picture][:1]
    kind = furniture_of(look)[0] or "pillar"
    if look.place and not (pictures and len(pictures[0][0]) > _FIGURE):
        pictures.insert(0, _picture(kind))
    left = LARGE.left + 1 + (LARGE.inside - sum(len(one[0]) for one in pictures)) // 2
    for picture in pictures:
        canvas.stand(picture, left, above=2)
        left += len(picture[0])
    return bool(pictures)
