"""Draws a character's picture, composed of the picture of a class and the layers of a race."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from dungeons_tui.content.files import read_data
from dungeons_tui.games.expedition.model.world import Character
from dungeons_tui.ui.art import has_sprite, palette, sprite
from dungeons_tui.ui.portraits import Figure
from dungeons_tui.ui.toolkit.sprites import Sprite

ART = "expedition/art.toml"

_MARGIN = 2  # pixels left of a large figure, for wings and tails
_SKIN, _FUR, _CLEAR = "t", "n", "_"


@cache
def _layers() -> dict[str, Any]:
    return read_data("expedition/race-art.toml")


def figure(one: Character) -> Figure:
    return partial(composed, one.race, (one.hero_class or "pet") if one.alive else "grave")


@cache
def composed(race: str, body: str, large: bool) -> Sprite:
    """Draw a hero by race and class.

    A race from a pack looks human, and a class from a pack is a hooded stranger.
    """
    races, colours, size = _layers()["race"], palette(ART), "large" if large else "small"
    layers = races.get(race, races["human"])
    pixels = [[""] * _MARGIN * large + list(row) for row in sprite(ART, body, large)]
    if body == "pet" and layers["skin"] != _SKIN:
        return _recoloured(pixels, colours[_FUR], colours[layers["skin"]])
    if body in ("pet", "grave") or not has_sprite(ART, body):
        return tuple(map(tuple, pixels))
    for side in ("behind", "front"):
        for y, row in enumerate(layers[size].get(side, "").split()):
            for x, letter in enumerate(row):
                if letter != "." and not (side == "behind" and pixels[y][x]):
                    pixels[y][x] = "" if letter == _CLEAR else colours[letter]
    for build in layers.get("build", ()):
        pixels = _stretched(pixels, _layers()["builds"][size].get(build, {}))
    return _recoloured(pixels, colours[_SKIN], colours[layers["skin"]])


def _stretched(pixels: list[list[str]], build: dict[str, Any]) -> list[list[str]]:
    """Widen a figure. A broad figure grows into its margin, so that all figures have one width."""
    if column := build.get("twice_column"):
        pixels = [[*row[1 : column + 1], *row[column:]] for row in pixels]
    return [
        row
        for y, row in enumerate(pixels)
        for _time in range(2 if y in build.get("twice_rows", ()) else 1)
        if y not in build.get("without_rows", ())
    ]


def _recoloured(pixels: list[list[str]], old: str, new: str) -> Sprite:
    return tuple(tuple(new if pixel == old else pixel for pixel in row) for row in pixels)
