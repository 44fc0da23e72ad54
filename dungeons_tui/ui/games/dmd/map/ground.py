"""Draws the ground of one cell: in colour from `data/dmd/tiles.toml`, or in signs."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any, NamedTuple

from textual.color import Color

from dungeons_tui.content.files import read_data
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.ui.games.dmd.map.marks import Tint
from dungeons_tui.ui.toolkit.lines import Line, Span

VARIANTS = 60  # a multiple of the number of pictures of every tile

SIGNS: dict[str, Span] = {
    tiles.FLOOR: ("· ", "quiet"),
    tiles.WALL: ("██", "quiet"),
    tiles.DOOR: ("++", "title"),
    tiles.OPEN: ("/ ", "gold"),
    tiles.LOCKED: ("+#", "grave"),
    tiles.TRIED: ("+#", "grave"),
    tiles.SECRET: ("S█", "magic"),
    tiles.UNKNOWN: ("  ", "quiet"),
    ",": (", ", "moss"),
    ":": (": ", "plain"),  # brown would be red in 16 colours
    "~": ("~ ", "water"),
    "W": ("≈≈", "water"),
    "_": ("░░", "frame"),
    "T": ("♣♠", "good"),
    "O": ("()", "strong"),
    "=": ("══", "wood"),
    "<": ("▲ ", "plain"),
    ">": ("▼ ", "plain"),
}
_TINTS: dict[Tint, tuple[str, float]] = {  # the colour, and how much of it
    "reach": ("#00e8ff", 0.26),  # a paler one is grey in 256 colours
    "path": ("#ffd75e", 0.45),
    "area": ("#ff4530", 0.5),
    "ping": ("#62c4f0", 0.8),
    "cursor": ("#ffffff", 0.6),
}
_UNSEEN = "#14161d"  # under a tint


class Ground(NamedTuple):
    lines: tuple[Line, ...]  # as many as the scale, each of twice as many columns
    colour: str  # behind whatever stands on it


@cache
def _pictures() -> dict[str, Any]:
    return read_data("dmd/tiles.toml")


@cache
def _shaded(colour: str, lit: bool, tint: Tint | None) -> str:
    """Return a colour as it is seen or remembered.

    What is only remembered is a dark grey, which stays grey in 256 colours.
    """
    shade = Color.parse(colour)
    if not lit:
        grey = int(18 + shade.brightness * 110)
        shade = Color(grey, grey, grey + 4)
    if tint:
        shade = shade.blend(Color.parse(_TINTS[tint][0]), _TINTS[tint][1])
    return shade.hex6.lower()


def in_colour(sign: str, variant: int, scale: int, lit: bool, tint: Tint | None) -> Ground:
    if sign == tiles.UNKNOWN:
        colour = _shaded(_UNSEEN, True, tint) if tint else "paper"
        return Ground(([(" " * 2 * scale, f"quiet/{colour}")],) * scale, colour)
    tile = tiles.IN_PLAY[sign].id
    pictures = _pictures()[tile][("small", "medium", "large")[scale - 1]]
    return _painted(tile, pictures[variant % len(pictures)], scale, lit, tint)


@lru_cache(maxsize=1024)
def _painted(tile: str, picture: str, scale: int, lit: bool, tint: Tint | None) -> Ground:
    colours = {key: _shaded(one, lit, tint) for key, one in _pictures()[tile]["colours"].items()}
    ground = colours["."]
    if scale == 1:
        return Ground(([(picture, f"{colours['a']}/{ground}")],), ground)

    def cell(top: str, bottom: str) -> Span:
        """Draw a cell in colour.

        Nearly every cell has the same two colours, so that runs of them cost no escape codes.
        """
        if top == bottom:
            return (
                (" ", f"{colours['a']}/{ground}")
                if top == "."
                else ("█", f"{colours[top]}/{ground}")
            )
        if top == ".":
            return "▄", f"{colours[bottom]}/{ground}"
        return "▀", f"{colours[top]}/{colours[bottom]}"

    rows = picture.split()
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return Ground(tuple(list(map(cell, upper, lower)) for upper, lower in pairs), ground)


@lru_cache(maxsize=256)
def in_signs(sign: str, scale: int, lit: bool) -> Ground:
    """Draw a cell in signs alone.

    Out of sight a cell is dimmed, and walls change their sign too, for want of colour.
    """
    text, tone = SIGNS[sign]
    if not lit:
        text, tone = text.replace("█", "▒"), "frame"
    if " " not in text:  # it fills its cell
        return Ground(([(text * scale, tone)],) * scale, "paper")
    rows = (
        text.center(2 * scale) if y == (scale - 1) // 2 else " " * 2 * scale for y in range(scale)
    )
    return Ground(tuple([(row, tone)] for row in rows), "paper")
