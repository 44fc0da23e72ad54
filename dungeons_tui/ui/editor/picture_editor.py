"""Edits a side view's picture, which is typed as lines of text."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import ComposeResult

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import Text, _, join, printable
from dungeons_tui.ui.editor import keys
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.saving import leave
from dungeons_tui.ui.games.dmd.keys import WAYS
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_MOST_COLUMNS, _MOST_LINES = 160, 60


class PictureEditor(Page):
    KEYS = (keys.NEW_LINE, keys.CARET, keys.BACKSPACE, keys.DELETE_NEXT, keys.DONE)
    HEADING = _("Picture")
    ABOUT = _(
        "Type or paste the picture. The cursor goes anywhere, and a sign takes the place of the "
        "one under it."
    )

    def __init__(
        self,
        document: Document[Any],
        title: Text,
        picture: str,
        store: Callable[[str, object], None],
    ) -> None:
        """Make the editor. `store` is also given the stroke that the change belongs to."""
        super().__init__()
        self._draft, self._title, self._keep = document, title, store
        self._rows = [printable(row) for row in picture.splitlines()] or [""]
        self._x = self._y = 0

    @property
    def typing(self) -> bool:
        return True

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield Pane(self._paint_text, id="paper", classes="boxed")

    def _paint_text(self, width: int, height: int) -> Panel:
        left, top = max(0, self._x - width + 1), max(0, self._y - height + 1)
        lines: list[Line] = [[(row[left:], "plain")] for row in self._rows]
        row, x = self._rows[self._y].ljust(self._x + 1), self._x
        lines[self._y] = [(row[left:x], "plain"), (row[x], "cursor"), (row[x + 1 :], "plain")]
        say = self.app.say
        return Panel(lines[top:], say(self._title), say(join((x, self._y), ",")), True)

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        pasted = isinstance(event, events.Paste)
        text = event.text if isinstance(event, events.Paste) else event.character
        if self.too_small_to_draw or not text or not (pasted or text.isprintable()):
            return await super().intercept(event)
        left, rows = self._x, [printable(row) for row in text.expandtabs().splitlines()]
        if self._y + len(rows) > _MOST_LINES or left + max(map(len, rows)) > _MOST_COLUMNS:
            size = join((_MOST_COLUMNS, _MOST_LINES), "×")
            self.warn(_("That does not fit: a picture has at most {size} signs.", size=size))
            return True
        for number, row in enumerate(rows):
            self._go(left, self._y + bool(number))
            self._put(row)
        self._store()
        return True

    def _go(self, x: int, y: int) -> None:
        self._x, self._y = max(0, min(x, _MOST_COLUMNS)), max(0, min(y, _MOST_LINES - 1))
        self._rows += [""] * (self._y + 1 - len(self._rows))

    def _put(self, signs: str) -> None:
        x = self._x
        row = self._rows[self._y].ljust(x)
        self._rows[self._y] = row[:x] + signs + row[x + len(signs) :]
        self._x += len(signs)

    def _store(self) -> None:
        drawn = "\n".join(row.rstrip() for row in self._rows).rstrip()
        try:
            self._keep(drawn and drawn + "\n", self)
        except RefusedError as error:
            self.warn(error.text)

    def action_step(self, key: str) -> None:
        if key in ("home", "end"):
            self._go(0 if key == "home" else len(self._rows[self._y].rstrip()), self._y)
        else:
            self._go(self._x + WAYS[key][0], self._y + WAYS[key][1])

    def action_new_line(self) -> None:
        if len("\n".join(self._rows).rstrip().splitlines()) < _MOST_LINES:
            row = self._rows[self._y]
            self._rows[self._y : self._y + 1] = [row[: self._x], row[self._x :]]
            self._go(0, self._y + 1)
            self._store()

    def action_rub_out(self) -> None:
        if self._x:
            self._x -= 1
        elif self._y:
            self._go(len(self._rows[self._y - 1]), self._y - 1)
            self._rows[self._y] += self._rows.pop(self._y + 1)
            self._store()
            return
        else:
            return
        self.action_rub_out_next()

    def action_rub_out_next(self) -> None:
        row = self._rows[self._y]
        self._rows[self._y] = row[: self._x] + row[self._x + 1 :]
        self._store()

    async def action_quit(self) -> None:
        await leave(self, self._draft, self.app.exit)
