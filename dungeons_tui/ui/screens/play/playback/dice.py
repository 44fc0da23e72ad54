"""Draws pictures of dice, each with the shape of its kind."""

from __future__ import annotations

from functools import lru_cache

from dungeons_tui.engine.text import _
from dungeons_tui.ui.screens.play.playback.cues import Roll
from dungeons_tui.ui.toolkit.lines import Line, centre, fit, overwritten, side_by_side
from dungeons_tui.ui.toolkit.sprites import Canvas

LETTER = _("d{sides}", sides="")  # the d of "d6"
_SMALL, _LARGE = 8, 16  # columns for one die, with the gap before it
_LARGE_FROM = 8  # lines

# The number takes the place of the ### in the middle.
_OUTLINES = {
    4: ("  ▄█▄  ", " ▄###▄ ", "███████"),
    6: ("███████", "██###██", "███████"),
    8: ("  ▄█▄  ", " █###█ ", "  ▀█▀  "),
    10: (" ▄███▄ ", "▀█###█▀", "  ▀█▀  "),
    12: (" ▄▄█▄▄ ", "██###██", " █████ "),
    20: ("▄█████▄", "██###██", "▀█████▀"),
}
# The width of each row of pixels of a large die, from the top.
_WIDTHS = {
    4: (1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 15, 15),
    6: (13, *[15] * 12, 13),
    8: (1, 3, 5, 7, 9, 11, 15, 15, 11, 9, 7, 5, 3, 1),
    10: (1, 3, 7, 9, 11, 13, 15, 15, 15, 15, 13, 9, 5, 1),
    12: (5, 9, 11, 13, 13, 15, 15, 15, 15, 13, 13, 11, 9, 5),
    20: (3, 7, 11, *[15] * 8, 11, 7, 3),
}
_PIPS = ("4", "08", "048", "0268", "02468", "023568")  # places in a grid of three by three
_DIGITS = {  # five rows of three pixels, as octal numbers
    "0": "75557", "1": "26227", "2": "71747", "3": "71317", "4": "55711",
    "5": "74717", "6": "74757", "7": "71222", "8": "75757", "9": "75717",
}  # fmt: skip


def room_for(width: int, height: int) -> int:
    """Return the columns that dice get beside a log of this size."""
    if height < len(_OUTLINES[6]):
        return 0
    return (_LARGE if height >= _LARGE_FROM else _SMALL) * (2 if width >= 140 else 1)


@lru_cache(maxsize=64)
def drawn(roll: Roll, columns: int, height: int, solid: bool, letter: str) -> list[Line]:
    """Draw a roll in the room that `room_for` gave. Dice that do not fit are shown as their sum.

    `letter` is `LETTER` in the reader's language.
    """
    each = _LARGE if height >= _LARGE_FROM else _SMALL
    rolled = zip(roll.sides, roll.faces, strict=True)
    dice = [(sides, face, f"{letter}{sides}") for sides, face in rolled]
    if len(dice) * each > columns:
        alike = len(set(roll.sides)) == 1
        name = f"{len(dice)}{dice[0][2]}" if alike else "+".join(one[2] for one in dice)
        dice = [(max(roll.sides), sum(roll.faces), name)]
    lines: list[Line] = []
    for at, (sides, face, name) in enumerate(dice):
        shape, pips = sides if sides in _OUTLINES else 12, name == f"{letter}6"
        if each == _LARGE:
            die = _large(shape, face, roll.tone, pips, solid)
        else:
            die = _small(shape, face, roll.tone, pips, solid)
        die.append(centre([(name, "quiet")], each - 1))
        lines = side_by_side(lines, die, columns - (len(dice) - at) * each + 1)
    return [fit(line, columns) for line in lines[:height]]


def _small(shape: int, face: int, tone: str, pips: bool, solid: bool) -> list[Line]:
    if solid:
        return [[("╭─────╮", tone)], [(f"│{face:^5}│", tone)], [("╰─────╯", tone)]]
    if pips:
        places = ["●" if str(place) in _PIPS[face - 1] else " " for place in range(9)]
        return [[(f" {' '.join(places[at : at + 3])} ", f"paper/{tone}")] for at in (0, 3, 6)]
    top, middle, bottom = _OUTLINES[shape]
    left, right = middle.split("###")
    return [
        [(top, tone)],
        [(left, tone), (f"{face:^3}", f"paper/{tone}"), (right, tone)],
        [(bottom, tone)],
    ]


def _large(shape: int, face: int, tone: str, pips: bool, solid: bool) -> list[Line]:
    """Draw pips and digits as holes. ASCII would blur them, so with `solid` the face is text."""
    size = _LARGE - 1
    canvas = Canvas(size, len(_WIDTHS[shape]) // 2)
    for row, width in zip(canvas.pixels, _WIDTHS[shape], strict=True):
        row[(size - width) // 2 : (size + width) // 2] = [tone] * width
    if solid:
        lines, middle = canvas.lines(solid), 4 if shape == 4 else 3
        lines[middle] = overwritten(lines[middle], (size - 5) // 2, (f"{face:^5}", "strong"))
        return lines
    if pips:
        corners = ((2 + place % 3 * 4, 2 + place // 3 * 4) for place in map(int, _PIPS[face - 1]))
        holes = [(x + right, y + down) for x, y in corners for right in range(3) for down in (0, 1)]
    else:
        digits = str(min(face, 999))
        left, top = (size - 4 * len(digits) + 1) // 2, 7 if shape == 4 else 4
        holes = [
            (left + 4 * at + x, top + y)
            for at, digit in enumerate(digits)
            for y, bits in enumerate(_DIGITS[digit])
            for x in range(3)
            if int(bits) >> (2 - x) & 1
        ]
    for x, y in holes:
        canvas.pixels[y][x] = ""
    return canvas.lines(solid)
