"""Shows the brushes: a list with their names where there is room, and otherwise rows of samples."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.ui.games.dmd.map.cells import cell_lines
from dungeons_tui.ui.toolkit.lines import Line, fit
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_SIGNS = list(tiles.TILES)
_NAMED_FROM = 8  # lines


class Brushes(Pane):
    def __init__(self) -> None:
        super().__init__(id="palette", classes="boxed")
        self.brush = tiles.WALL
        self.active = False
        self._columns = len(_SIGNS)

    def turn(self, step: int) -> None:
        self.brush = _SIGNS[(_SIGNS.index(self.brush) + step) % len(_SIGNS)]

    def step(self, way: Cell) -> None:
        self.turn(way[0] + way[1] * self._columns)

    def clamp_scroll(self, width: int, height: int) -> None:
        self._columns = -(-len(_SIGNS) // max(1, height))

    def paint(self, width: int, height: int) -> Panel:
        say, named = self.app.say, height >= _NAMED_FROM
        columns = self._columns
        lines: list[Line] = [[] for _row in range(max(1, height))]
        for at, sign in enumerate(_SIGNS):
            chosen = sign == self.brush
            tone = "plain" if not chosen else "cursor" if self.active else "title"
            look = cell_lines(sign, 0, 1, True, None, None, False, self.app.colourful)[0]
            sample: Line = [("▸" if chosen else " ", tone), *look]
            if named:
                sample += [(" ", "plain"), (say(tiles.TILES[sign].name), tone)]
            lines[at // columns] += fit(sample, width // columns)
        title = _("Brush: {name}", name=tiles.TILES[self.brush].name)
        fits = len(say(title)) <= width
        return Panel(lines, say(title if fits else tiles.TILES[self.brush].name), "", self.active)
