"""Shows rows with a cursor. A refused row stays in its place, dimmed, and can be visited."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any, TypeAlias

from attrs import field, frozen
from textual import events
from textual.message import Message

from dungeons_tui.engine.text import Text
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import (
    Line,
    cell_len,
    fit,
    heading,
    left_and_right,
    prose,
    width_of,
)
from dungeons_tui.ui.toolkit.pane import LEFT_BUTTON, Pane, Panel, moved

Callback: TypeAlias = Callable[[], Awaitable[None] | None]


@frozen
class Row:
    key: object  # keeps the cursor on the row when the list changes; a `Key` is also shown
    label: Text
    choose: Callback | None = None
    value: Line | Callable[[], Line] = field(factory=list)  # a callable is asked only when seen
    _about: Text | Callable[[], Text] = ""
    refusal: Text | None = None
    adjust: Callable[[int], None] | None = None  # what ← and → do
    subject: Any = None  # what the row stands for
    letter: str = ""  # shown before the label, in a list whose rows are chosen by letters
    shorter: Callable[[], Iterable[tuple[Text, Line]]] = tuple  # labels and values for less room

    @property
    def about(self) -> Text:
        return self._about() if callable(self._about) else self._about


@frozen
class Heading:
    label: Text
    right: Text = ""
    keys: tuple[str, str] = ("", "")  # what a click on ◂ and on ▸ presses, if `right` has them


Rows: TypeAlias = Sequence[Row | Heading]


def checkbox(on: bool) -> Line:
    return [("[✓]", "good") if on else ("[ ]", "quiet")]


def option_value(value: str) -> Line:
    return [("◂ ", "quiet"), (value, "strong"), (" ▸", "quiet")]


def _faint(panel: Panel) -> Panel:
    lines = [[("".join(text for text, _tone in line), "frame")] for line in panel.lines]
    return panel._replace(lines=lines, active=False)


class Menu(Pane):
    class Clicked(Message):
        """A row was clicked. `key` is what the click presses, besides moving the cursor."""

        def __init__(self, menu: Menu, key: str) -> None:
            super().__init__()
            self.menu, self.key = menu, key

    def __init__(self, rows: Callable[[], Rows], *, id: str, classes: str = "boxed") -> None:
        super().__init__(id=id, classes=classes)
        self._source = rows
        self.rows: Rows = ()
        self.title: Text = ""
        self.caption: Text = ""
        self.preface: Text = ""  # a question, above the rows
        self.active = True
        self.dimmed = False  # it still works, but is drawn faintly and keeps its last title
        self.frozen = False  # while dimmed, it keeps its last rows too
        self.filler: Callable[[int, int], list[Line]] | None = None  # for spare width and lines
        self.pinned = 0  # how many of the first rows never scroll away
        self._in_sight: list[int] = []  # the index of the row on each line
        self._at = self._top = self._first_line = self._pressed_on = 0

    @property
    def current(self) -> Row | None:
        row = self.rows[self._at] if self._at < len(self.rows) else None
        return row if isinstance(row, Row) else None

    @property
    def choices(self) -> list[Row]:
        return [row for row in self.rows if isinstance(row, Row)]

    def sync(self) -> None:
        """Fetch the rows again, keeping the cursor on the same one or else in the same place."""
        was, rows = self.current, self._source()
        if rows is self.rows:
            return
        self.rows = rows
        if was is None:
            self.rewind()
        elif not self.point_at(was.key):
            self._at = min(self._stops(), key=lambda at: abs(at - self._at - 0.1), default=0)

    def rewind(self) -> None:
        """Move the cursor to the first row that can be chosen."""
        self._at = self._top = 0
        allowed = [row for row in self.choices if row.refusal is None] or self.choices
        if allowed:
            self.point_at(allowed[0].key)

    def point_at(self, key: object) -> bool:
        for at, row in enumerate(self.rows):
            if isinstance(row, Row) and row.key == key:
                self._at = at
                return True
        return False

    def point_under(self, heading_label: Text) -> None:
        """Bring a heading to the top, and point at the first row under it that can be chosen."""
        for at, row in enumerate(self.rows):
            if isinstance(row, Heading) and row.label == heading_label:
                under = takewhile(lambda one: isinstance(one, Row), self.rows[at + 1 :])
                refused = [isinstance(one, Row) and one.refusal is not None for one in under]
                if refused:
                    self._top, self._at = at, at + 1 + refused.index(all(refused))

    def move(self, key: str, *, around: bool = True) -> None:
        """Move the cursor by a key. With `around`, a step past one end leads to the other."""
        stops = self._stops()
        if not stops:
            return
        at = stops.index(self._at)
        if around and key in ("up", "down"):
            self._at = stops[(at + (1 if key == "down" else -1)) % len(stops)]
        else:
            self._at = stops[moved(at, key, max(1, self.size.height - 3), len(stops) - 1)]

    def _stops(self) -> list[int]:
        return [at for at, row in enumerate(self.rows) if isinstance(row, Row)]

    def _preface(self, width: int, height: int) -> list[Line]:
        lines = prose(self.app.say(self.preface), width, "strong")
        room = max(0, height - min(max(2, self.pinned + 1), len(self.rows)))
        if 0 < room < len(lines):
            lines[room - 1] = [*lines[room - 1], ("…", "strong")]
        return lines[:room]

    def clamp_scroll(self, width: int, height: int) -> None:
        self._first_line = len(self._preface(width, height))
        room = max(1, height - self._first_line - self.pinned)
        # Keep one row of context on each side of the cursor.
        self._top = min(max(self._top, self._at + 1 + (room > 1) - room), self._at - (room > 2))
        self._top = max(self.pinned, min(self._top, len(self.rows) - room))
        in_sight = (*range(self.pinned), *range(self._top, self._top + room))
        self._in_sight = [at for at in in_sight if at < len(self.rows)]

    def paint(self, width: int, height: int) -> Panel:
        if self.frozen and self._shown:
            return _faint(self._shown[0])
        say, lines = self.app.say, self._preface(width, height)
        for at in self._in_sight:
            if isinstance(row := self.rows[at], Heading):
                lines.append(heading(say(row.label), width, say(row.right)) if row.label else [])
            else:
                lines.append(self._line(row, width, at == self._at))
        lines += self.filler(width, height - len(lines)) if self.filler else []
        above = self._top > self.pinned
        below = bool(self._in_sight) and self._in_sight[-1] < len(self.rows) - 1
        panel = Panel(lines, say(self.title), say(self.caption), self.active, above, below)
        return _faint(panel._replace(active=False)) if self.dimmed else panel

    def _line(self, row: Row, width: int, current: bool) -> Line:
        refused = row.refusal is not None
        mark = "▸" if current else "·" if refused else " "
        tone = "frame" if refused else "plain"
        label: Line = [(f"{mark} {self.app.say(row.label)}", tone)]
        if row.letter:
            letter = (f"{row.letter} ", "frame" if refused else "gold")
            label = [(f"{mark} ", tone), letter, (f" {self.app.say(row.label)}", tone)]
        value = row.value() if callable(row.value) else row.value
        if not value and isinstance(row.key, Key):
            value = [(self.app.say(row.key.name), "quiet")]
        if width_of(label) + width_of(value) + bool(value) > width and not row.letter:
            for text, brief in row.shorter():
                label, value = [(f"{mark} {self.app.say(text)}", tone)], brief
                if width_of(label) + width_of(value) + bool(value) <= width:
                    break
        line = left_and_right(label, value, width)
        if not current:
            return line
        tone = "cursor" if self.active and not refused else "cursor-idle"
        return [("".join(text for text, _tone in fit(line, width)), tone)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_on = event.y

    def on_click(self, event: events.Click) -> None:
        """Report a click on a row.

        A drag from another row is no click, and the frame and the question hide no rows.
        """
        line = event.y - self._first_line - self.boxed
        if event.button != LEFT_BUTTON or event.y != self._pressed_on:
            return
        if not 0 <= line < len(self._in_sight) or (at := self._in_sight[line]) >= len(self.rows):
            return
        arrow, row = self._arrow_at(event.x, event.y), self.rows[at]
        if isinstance(row, Heading):
            key = row.keys[arrow > 0] if arrow else ""
        else:
            key = "enter" if at == self._at else ""
            key = ("right" if arrow > 0 else "left") if arrow and row.adjust else key
            self._at = at
        self.post_message(self.Clicked(self, key))

    def _arrow_at(self, x: int, y: int) -> int:
        """Return −1 on or just left of a value's ◂, 1 on or right of its ▸, and otherwise 0."""
        before, left, rest = "".join(text for text, _tone in self._lines[y]).rpartition("◂ ")
        if not (left and "▸" in rest):
            return 0
        less = cell_len(before)
        more = less + cell_len(left + rest[: rest.rindex("▸")])
        return -1 if less - 1 <= x <= less else int(more <= x)
