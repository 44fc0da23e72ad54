"""Draws heroes and monsters as large as the room allows, alone or with a text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from dungeons_tui.ui.art import in_a_row
from dungeons_tui.ui.toolkit.lines import Line, centre, side_by_side
from dungeons_tui.ui.toolkit.sprites import Sprite, doubled, lines_of

Figure: TypeAlias = Callable[[bool], Sprite]  # gives its large picture, or its small one
Writer: TypeAlias = Callable[[int], list[Line]]  # gives lines of this width

_NARROWEST, _WIDEST = 44, 96  # of a text beside a figure
_LOWEST = 22  # lines; a lower pane needs its width for the text
_GAP = 3
_OVERLAP = 0.88  # of its width is enough for a figure in a row, whose edges are mostly empty


def _sizes(figure: Figure) -> Iterator[Sprite]:
    """Yield a figure's four sizes, the smallest first, so that none is made for nothing."""
    yield figure(False)
    yield (large := figure(True))
    yield (twice := doubled(large))
    yield doubled(twice)


def _lines(picture: Sprite) -> int:
    return (len(picture) + 1) // 2


def largest(figure: Figure, width: int, height: int) -> Sprite:
    """Return the largest size that fits so many columns and lines, or else the smallest."""
    best = figure(False)
    for picture in _sizes(figure):
        if len(picture[0]) > width or _lines(picture) > height:
            break
        best = picture
    return best


def centred_figure(figure: Figure, width: int, height: int, solid: bool) -> list[Line]:
    return [centre(line, width) for line in lines_of(largest(figure, width, height), solid)]


def line_up(figures: Sequence[Figure], width: int, height: int, solid: bool) -> list[Line]:
    """Draw a party in a row, all at the largest size that fits."""
    best = [figure(False) for figure in figures]
    for pictures in zip(*map(_sizes, figures), strict=True):
        if sum(len(one[0]) for one in pictures) * _OVERLAP > width:
            break
        if max(map(_lines, pictures)) > height:
            break
        best = list(pictures)
    rows = max(map(_lines, best), default=0)
    return list(in_a_row(tuple((one, "") for one in best), width, rows, solid))


def line_up_if_room(figures: Sequence[Figure], width: int, spare: int, solid: bool) -> list[Line]:
    """Draw a party and an empty line under it, unless there are too few lines to spare."""
    row = line_up(figures, width, spare - 1, solid) if figures else []
    return [*row, []] if 0 < len(row) < spare else []


def illustrated(
    figure: Figure | None, facts: Writer, body: Writer, size: tuple[int, int], solid: bool
) -> list[Line]:
    """Draw a sheet. An enlarged figure stands beside all of it, and a smaller one by the facts."""
    width, height = size
    if figure is None:
        return [*facts(min(width, _WIDEST)), *body(min(width, _WIDEST))]
    picture = largest(figure, min(width - _NARROWEST - _GAP, width // 2 + _GAP), height)
    if height >= _LOWEST and len(picture) > len(figure(True)):
        indent = len(picture[0]) + _GAP
        column = min(width - indent, _WIDEST)
        return side_by_side(lines_of(picture, solid), [*facts(column), [], *body(column)], indent)
    large, width = height > 30, min(width, _WIDEST)
    indent = len(figure(large)[0]) + 2
    beside: list[Line] = [[]] * (2 * large) + facts(width - indent)
    return [*side_by_side(lines_of(figure(large), solid), beside, indent), *body(width)]
