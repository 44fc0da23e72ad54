"""A screen with a list on the left and, on the right, whatever is highlighted in it."""

from __future__ import annotations

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import Line, heading, prose
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane

_TALL = 30  # lines


class Browser(Page):
    RUNS_ON: ClassVar[bool] = (
        False  # whether a tall pane goes on with the next rows, as a book does
    )

    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self.reader = ScrollPane(self._detail, id="detail", classes="boxed")
        self._explained: object = None  # the key of the row that the reader shows

    def rows(self) -> Rows:
        return ()

    def explain(self, row: Row, width: int, height: int) -> Panel:
        return Panel(prose(self.app.say(row.about), width), self.app.say(row.label))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        """Return what is told of a row that follows the highlighted one."""
        return prose(self.app.say(row.about), width)

    def nothing(self, width: int) -> Panel:
        """What to show while the list is empty."""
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
        if row is None:
            return self.nothing(width)
        panel = self.explain(row, width, height)
        if not (self.RUNS_ON and height > _TALL):
            return panel
        lines, rows = list(panel.lines), self.menu.choices
        for other in rows[rows.index(row) + 1 :][:height]:
            if len(lines) + 3 >= height:
                break
            if told := self.excerpt(other, width):
                rule = heading(self.app.say(other.label), width)
                dimmed = ([(text, "quiet") for text, _tone in line] for line in told)
                lines = [*lines, [], rule, *dimmed][:height]
        return panel._replace(lines=lines)
