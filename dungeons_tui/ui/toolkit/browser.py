"""Shows a list on the left and, on the right, whatever is highlighted in it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import Line, centre_vertically, heading, prose
from dungeons_tui.ui.toolkit.menu import Menu, Row
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane

_TALL = 30  # lines
_BACKDROP_TENTHS = (6, 4, 3)  # of the pane; with few sizes, it seldom moves as the text changes


class Browser(Page):
    RUNS_ON: ClassVar[bool] = False  # whether a tall pane goes on with the other rows

    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self.reader: ScrollPane = ScrollPane(self._detail, id="detail", classes="boxed")
        self._explained: object = None  # the key of the row that the reader shows

    def explain(self, row: Row, width: int, height: int) -> Panel:
        return Panel(prose(self.app.say(row.about), width), self.app.say(row.label))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        """Return what is told of a row that follows the highlighted one."""
        return prose(self.app.say(row.about), width)

    def following(self, row: Row) -> Sequence[Row]:
        """Return the rows that the text runs on with. After the last comes the first."""
        rows = self.menu.choices
        at = rows.index(row)
        return [*rows[at + 1 :], *rows[:at]]

    def backdrop(self, width: int, height: int) -> list[Line]:
        """Draw what the page is about, for the foot of a tall pane that its text does not fill."""
        return []

    def nothing(self, width: int) -> Panel:
        """Return what to show while the list is empty."""
        return Panel([])

    def prepare(self) -> None:
        super().prepare()
        if (row := self.menu.current) and row.key != self._explained:
            self._explained, self.reader.top = row.key, 0

    def body(self) -> ComposeResult:
        yield self.title_bar()
        if self.field:
            yield self.field
        with Container(classes="split"):
            yield self.menu
            yield self.reader

    def _detail(self, width: int, height: int) -> Panel:
        row = self.menu.current
        panel = self.nothing(width) if row is None else self.explain(row, width, height)
        if height <= _TALL:
            return panel
        lines = (
            self._run_on(row, panel.lines, width, height) if row and self.RUNS_ON else panel.lines
        )
        for room in (height * tenths // 10 for tenths in _BACKDROP_TENTHS):
            if len(lines) + room < height and (drawn := self.backdrop(width, room)):
                gap: list[Line] = [[]] * (height - room - len(lines))
                return panel._replace(lines=[*lines, *gap, *centre_vertically(drawn, room)])
        return panel._replace(lines=lines)

    def _run_on(self, row: Row, lines: list[Line], width: int, height: int) -> list[Line]:
        for other in self.following(row)[:height]:
            if len(lines) + 3 >= height:
                break
            if told := self.excerpt(other, width):
                rule = heading(self.app.say(other.label), width)
                dimmed = ([(text, "quiet") for text, _tone in line] for line in told)
                lines = [*lines, [], rule, *dimmed][:height]
        return lines
