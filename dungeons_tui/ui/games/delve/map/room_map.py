"""Shows the map of the rooms that are known, with its zoom and how far it is scrolled."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dungeons_tui.content.language import Translator
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import Spot, View, World
from dungeons_tui.ui.games.delve.map import in_colour, in_signs
from dungeons_tui.ui.games.delve.map.looks import NOTHING, RELIC, Look, Tint, look_of
from dungeons_tui.ui.games.delve.map.scales import DOTS, SCALES, SMALL, Scale
from dungeons_tui.ui.toolkit.lines import Line, Span
from dungeons_tui.ui.toolkit.sprites import half_block, joined

_ROOMS_IN_SIGHT = (6, 5)  # across and down, at least, at the scale that the map begins with


class Window(NamedTuple):
    """Represents the part of the map in sight. Room (0, 0) begins at column 0 and pixel 0."""

    scale: Scale = SMALL
    left: int = 0
    top: int = 0  # in pixels, and even
    width: int = 0
    height: int = 0  # in lines


class _Axis(NamedTuple):
    """Represents one direction of the map, in columns or pixels."""

    step: int  # of a room
    room: int  # of the pane
    low: int  # the first and the last room that there is to see
    high: int

    @property
    def fits(self) -> bool:
        return (self.high - self.low + 1) * self.step <= self.room

    def centred(self, focus: int) -> int:
        """Put the focus in the middle, but show no emptiness while rooms are out of sight."""
        middle = (self.low + self.high) / 2 if self.fits else focus
        first = int((middle + 0.5) * self.step - self.room / 2)
        last = (self.high + 1) * self.step - self.room
        return first if self.fits else max(self.low * self.step, min(first, last))

    def keeping(self, first: int, focus: int) -> int:
        """Stay still for as long as the rooms on both sides of the focus can be made out."""
        middle = focus * self.step + self.step // 2 - first
        return first if self.step <= middle < self.room - self.step else self.centred(focus)

    def within(self, first: int) -> int:
        """Let no more than half of the pane go past the last room."""
        half = self.room // 2
        return max(self.low * self.step - half, min(first, (self.high + 1) * self.step - half))


def _bounds(world: World) -> tuple[int, int, int, int]:
    """Return the westmost, eastmost, northmost and southmost place to show. North is negative."""
    spots = (*world.rooms, *world.unseen)
    xs, ys = zip(*map(grid.coordinates, spots), strict=True)
    return min(xs) - 1, max(xs) + 1, -max(ys) - 1, -min(ys) + 1


def _axes(scale: Scale, size: tuple[int, int], bounds: tuple[int, ...]) -> tuple[_Axis, _Axis]:
    return _Axis(scale.across, size[0], *bounds[:2]), _Axis(scale.down, 2 * size[1], *bounds[2:])


class RoomMap:
    """Draws the map of rooms: call `follow`, and then `draw`."""

    def __init__(self) -> None:
        self.window = Window()
        self._zoom: Scale | None = None  # with none, it suits the pane
        self._whole = DOTS  # the largest scale that shows everything, and so the smallest offered
        self._followed: tuple[World | None, Spot] = (None, "")
        self._bounds = (0, 0, 0, 0)

    def follow(self, world: World, focus: Spot, width: int, height: int) -> None:
        """Scroll if the focus has moved near an edge."""
        (before, followed), self._followed = self._followed, (world, focus)
        if before is None or before.rooms is not world.rooms or before.unseen != world.unseen:
            self._bounds = _bounds(world)
        size, (x, y) = (width, height), grid.coordinates(world.lair or focus)
        west, east, north, south = self._bounds
        with_the_lair = (min(west, x), max(east, x), min(north, -y), max(south, -y))
        fitting = (s for s in SCALES if all(one.fits for one in _axes(s, size, with_the_lair)))
        self._whole = max(fitting, default=DOTS)
        roomy = (
            s
            for s in SCALES
            if width >= _ROOMS_IN_SIGHT[0] * s.across and height >= _ROOMS_IN_SIGHT[1] * s.lines
        )
        scale = self._zoom or max((SMALL, *roomy))
        across, down = _axes(scale, size, with_the_lair)
        # The lair is given room only if everything else fits beside it.
        whole = across.fits and down.fits
        wide, tall = (across, down) if whole else _axes(scale, size, self._bounds)
        (x, y), old = grid.coordinates(focus), self.window
        left, top = old.left, old.top
        if (scale, width, height) != (old.scale, old.width, old.height):
            left, top = wide.centred(x), tall.centred(-y)
        elif focus != followed:
            left, top = wide.keeping(left, x), tall.keeping(top, -y)
        self.window = Window(scale, across.within(left), down.within(top) // 2 * 2, width, height)

    def zoom(self, step: int) -> None:
        """Change the scale. Zooming out ends at the scale that shows the whole dungeon."""
        now = self.window.scale
        wanted = SCALES[max(0, min(SCALES.index(now) + step, len(SCALES) - 1))]
        self._zoom = max(wanted, min(now, self._whole))

    def pan(self, right: int, down: int) -> None:
        """Look this many rooms further, until the focus next moves."""
        scale, left, top, *_size = self.window
        self.window = self.window._replace(
            left=left + right * scale.across, top=top + down * 2 * scale.lines
        )

    def spot_at(self, column: int, line: int) -> Spot:
        scale, left, top, *_size = self.window
        return grid.spot_at((left + column) // scale.across, -((top + 2 * line) // scale.down))

    def draw(
        self, say: Translator, view: View, tints: Mapping[Spot, Tint], *, colourful: bool
    ) -> list[Line]:
        scale, left, top, width, height = self.window
        columns = range(left // scale.across, (left + width - 1) // scale.across + 1)
        rows = range(top // scale.down, (top + 2 * height - 1) // scale.down + 1)
        west, east, north, south = self._bounds
        lair = view.world.lair

        def look(x: int, row: int) -> Look:
            spot = grid.spot_at(x, -row)
            near = west <= x <= east and north <= row <= south
            plain = look_of(say, view, spot) if near or spot == lair else NOTHING
            return plain._replace(tint=tints[spot]) if spot in tints else plain

        bands = [tuple([look(x, row) for x in columns]) for row in rows]
        if scale == DOTS:
            return [_dots(*pair, colourful) for pair in zip(bands[::2], bands[1::2], strict=True)]
        cut = left % scale.across
        lines = [line for band in bands for line in _band(band, scale, cut, width, colourful)]
        return lines[top % scale.down // 2 :][:height]


@lru_cache(maxsize=96)
def _band(
    looks: tuple[Look, ...], scale: Scale, cut: int, width: int, colourful: bool
) -> list[Line]:
    """Draw a row of rooms. A step changes only one or two."""
    tiles = [(in_colour if colourful else in_signs).tile(look, scale) for look in looks]
    return [
        joined([cell for tile in tiles for cell in tile[line]][cut : cut + width])
        for line in range(scale.lines)
    ]


@lru_cache(maxsize=64)
def _dots(upper: tuple[Look, ...], lower: tuple[Look, ...], colourful: bool) -> Line:
    """Draw two rows of rooms in one line. The cursor, the party and the relic keep their signs."""

    def cell(*pair: Look) -> Span:
        for look in pair:
            if look.tint in ("cursor", "ping", "here") or RELIC in (t.sign for t in look.things):
                return in_signs.tile(look, DOTS)[0][0]
        top, bottom = (
            in_colour.dot(look) if colourful else look.colour * bool(look.place) for look in pair
        )
        return half_block(top, bottom, solid=not colourful)

    return joined(list(map(cell, upper, lower)))
