"""Shows a map on which a cell, or the two corners of an area, are chosen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from textual.app import ComposeResult

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.enums import Cell, between
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.games.dmd.keys import DIAGONAL, JUMP, WAYS
from dungeons_tui.ui.games.dmd.map.marks import Tint
from dungeons_tui.ui.games.dmd.map.top_view import TopView, nearest_cell
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel


def cells_between(corner: Cell, opposite: Cell) -> list[Cell]:
    return list(product(*between(corner, opposite)))


class CellPicker(Page):
    KEYS = (common.CHOOSE, keys.STEP, DIAGONAL, JUMP, common.BACK)
    HEADING = _("Choose on the map")
    ABOUT = _("Go to a cell and press Enter. An area takes two opposite corners.")

    def __init__(
        self,
        draft: Draft,
        here: Location,
        title: Text,
        take: Callable[[tuple[Cell, ...]], None],
        chosen: Sequence[Cell] = (),
        *,
        corners: bool = False,
    ) -> None:
        """Make the picker. `take` is given one cell or two corners, and may refuse them."""
        super().__init__()
        self._draft, self._here, self._title, self._take = draft, here, title, take
        self._corners, self._top_view = corners, TopView()
        self._old = cells_between(*chosen) if corners and chosen else chosen
        self._cursor = (
            chosen[0] if chosen else draft.cursor if draft.key == here.id else here.entrance
        )
        self._first: Cell | None = None

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield Pane(self._map, id="map", classes="boxed", scroller=self._fit_map)

    def titles(self) -> tuple[Text, Text]:
        step = _("The opposite corner") if self._first else _("One corner of the area")
        return self._title, step if self._corners else self.HEADING

    def _fit_map(self, width: int, height: int) -> None:
        self._top_view.follow(self._here.rows, self._cursor, (width, height))

    def _map(self, _width: int, _height: int) -> Panel:
        here, say, cursor = self._here, self.app.say, self._cursor
        cells = cells_between(self._first, cursor) if self._first else self._old
        tints: dict[Cell, Tint] = {**dict.fromkeys(cells, "path"), cursor: "cursor"}
        marks = map_marks.marks_of(self._draft, say, here)
        lines = self._top_view.draw(here.rows, marks, tints, colourful=self.app.colourful)
        caption = join((tiles.TILES[edits.sign_at(here, cursor)].name, join(cursor, ",")), " ")
        return Panel(lines, say(here.name), say(caption), True)

    def action_step(self, key: str) -> None:
        (x, y), (right, down) = self._cursor, WAYS[key]
        self._cursor = nearest_cell(self._here.rows, x + right, y + down)

    def on_pane_pointed(self, click: Pane.Pointed) -> None:
        if click.pane.id == "map" and (cell := self._top_view.cell_at(click.column, click.line)):
            self._cursor = cell
            self.app.simulate_key("enter")

    async def action_choose(self) -> None:
        def finish() -> None:
            self._take((self._first, self._cursor) if self._first else (self._cursor,))
            self.close()

        if self._corners and not self._first:
            self._first = self._cursor
        else:
            await self.attempt(finish)
