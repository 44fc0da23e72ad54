"""A side view's picture: text art, or an image in half blocks."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from dungeons_tui.content import images
from dungeons_tui.engine.text import printable
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.notebook import Page
from dungeons_tui.ui.toolkit.lines import Line, width_of
from dungeons_tui.ui.toolkit.sprites import Canvas


def half_blocks(pixels: Iterable[Iterable[str]], solid: bool) -> list[Line]:
    picture = tuple(map(tuple, pixels))
    if not picture:
        return []
    canvas = Canvas(len(picture[0]), (len(picture) + 1) // 2)
    canvas.stand(picture, 0)
    return canvas.lines(solid)


def side_view(here: Location | Page, width: int, height: int, solid: bool) -> list[Line]:
    if here.image:
        return half_blocks(images.pixels(here.image, max(1, width), 2 * max(1, height)), solid)
    tones = {sign: tone for signs, tone in here.colours.items() for sign in signs}
    return [
        [
            (printable("".join(run)), tone)
            for tone, run in groupby(row, key=lambda sign: tones.get(sign, "plain"))
        ]
        for row in here.picture.splitlines()[:height]
    ]


def centred(block: list[Line], width: int) -> list[Line]:
    """As a whole, so that its lines stay aligned with each other."""
    margin = " " * max(0, (width - max(map(width_of, block), default=0)) // 2)
    return [[(margin, "plain"), *line] for line in block]
