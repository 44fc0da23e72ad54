"""Holds small screens that lie over another: a list to pick from, a question, a line to type."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from string import ascii_letters
from typing import ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widget import Widget

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Localized, Text, _, fold, join
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import LEFT_BUTTON, Pane, Panel

_LONG_LIST = 1000  # indexing more rows on the loop would keep the other seats waiting


class Dialog(Page, ModalScreen[None]):
    """Shows a menu, then a field if there is one, then a few lines about the highlighted row."""

    HEADING = _("A question")
    ABOUT = _("Choose with the arrows and Enter. Esc goes back and changes nothing.")
    STEADY_ROWS: ClassVar[int] = 0  # for lists that change as one types

    def __init__(self, title: Text, preface: Text = "", *, explains: bool = True) -> None:
        super().__init__()
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.title, self.menu.preface = title, preface
        self.problem: Text = ""
        self.placeholder: Text = ""
        self._shortcuts: dict[str, object] = {}  # for a key, the row that it chooses
        self._explains = explains

    def entry(self) -> Widget | None:
        """Return the widget that is typed in."""
        return self.field

    def about(self, width: int) -> list[Line]:
        row, say = self.menu.current, self.app.say
        if problem := self.problem or (row and row.refusal):
            return prose(say(problem), width, "bad")
        return prose(say(row.about), width, "quiet") if row else []

    def body(self) -> ComposeResult:
        with Container(id="box"):
            yield self.menu
            if self._explains:
                self.menu.add_class("continued")
                with Container(id="below"):
                    if entry := self.entry():
                        yield entry
                    yield Pane(self._about, id="about")

    def _about(self, width: int, _height: int) -> Panel:
        return Panel([[(" ", "plain"), *line] for line in self.about(width - 2)])

    def prepare(self) -> None:
        super().prepare()
        size = self.app.size
        width = 80 if size.width >= 120 else 60
        lines = len(prose(self.app.say(self.menu.preface), width))
        lines += self.STEADY_ROWS or len(self.menu.rows)
        self.menu.styles.height = max(3, min(lines + 2, size.height - 7))
        if self.field:
            self.field.placeholder = self.app.say(self.placeholder)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        """Treat a click beside the dialog as Esc, unless that would lose what has been typed.

        The second half of a double click is not: its first half may have opened the dialog.
        """
        beside = event.widget is self and event.button == LEFT_BUTTON and event.chain == 1
        if beside and not (self.field and self.field.value):
            self.app.simulate_key("escape")

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if await super().intercept(event):
            return True
        if isinstance(event, events.Key) and event.key in self._shortcuts:
            self.menu.point_at(self._shortcuts[event.key])
            await self.action_choose()
            return True
        return False

    def typed(self) -> None:
        self.problem = ""


class Pick(Dialog):
    """Shows a list. A row that stands for a key is chosen by that key too."""

    def __init__(
        self, title: Text, rows: Sequence[Row], preface: Text = "", caption: Text = ""
    ) -> None:
        super().__init__(title, preface, explains=any(row.about for row in rows))
        self.menu.caption = caption
        self.listed = [evolve(row, choose=self.closing(row.choose)) for row in rows]
        self._keys = [row.key for row in rows if isinstance(row.key, keys.Key)]
        self._shortcuts = {name: key for key in reversed(self._keys) for name in key.keys}

    def taken_keys(self) -> tuple[keys.Key, ...]:
        return (*self._keys, *super().taken_keys())


class QuickPick(Dialog):
    """Shows a list in which each row has a letter that chooses it."""

    ABOUT = _("Press a row's letter, or choose with the arrows and Enter. Esc goes back.")

    def __init__(self, title: Text, rows: Rows, caption: Text = "") -> None:
        choices = [row for row in rows if isinstance(row, Row)]
        super().__init__(title, explains=any(row.about or row.refusal for row in choices))
        self.menu.caption = caption
        self._shortcuts = dict(zip(ascii_letters, (row.key for row in choices), strict=False))
        letters = {key: letter for letter, key in self._shortcuts.items()}
        self.listed = [
            row
            if isinstance(row, Heading)
            else evolve(row, letter=letters.get(row.key, " "), choose=self.closing(row.choose))
            for row in rows
        ]

    def taken_keys(self) -> tuple[keys.Key, ...]:
        """List the dialog's keys.

        A letter means its row, even if help or the language has been moved to it.
        """
        moved = self.app.keymap.moved
        return tuple(
            key for key in super().taken_keys() if moved.get(key.id) not in self._shortcuts
        )


async def choose_one(page: Page, title: Text, rows: Sequence[Row]) -> None:
    """Ask which of the rows is meant, unless there is only one."""
    if len(rows) == 1 and rows[0].choose:
        await page.attempt(rows[0].choose)
    else:
        await page.open(QuickPick(title, rows))


class SearchDialog(Dialog):
    """Shows a long list that narrows as one types."""

    ABOUT = _("Type a few letters, in either language, to narrow the list. Enter chooses.")
    STEADY_ROWS = 12

    def __init__(
        self, title: Text, rows: Sequence[Row], caption: Text = "", last: Row | None = None
    ) -> None:
        """Make the dialog. `last` stays in the list whatever is typed."""
        super().__init__(title)
        self.field: Field = Field(limit=60)
        self.placeholder, self.menu.caption = _("Type to search"), caption
        self.nothing: Text = _("Nothing matches.")
        self._all, self._last = list(rows), [last] if last else []
        self.listed = self._all + self._last
        self._index: dict[str, list[tuple[Row, str, str]]] = {}  # by language

    def names(self, row: Row) -> tuple[Text, Text]:
        """Return what a row is best known by, and what else finds it."""
        return row.label, join((row.label.en, row.label.ru)) if isinstance(
            row.label, Localized
        ) else ""

    def _indexed(self, say: Translator) -> list[tuple[Row, str, str]]:
        if say.language not in self._index:
            self._index[say.language] = [
                (row, fold(say(best)), fold(say(join((row.label, others), " "))))
                for row in self._all
                for best, others in [self.names(row)]
            ]
        return self._index[say.language]

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if len(self._all) > _LONG_LIST and (say := self.app.say).language not in self._index:
            await self.app.in_thread(lambda: self._indexed(say))
        return await super().intercept(event)

    async def action_choose(self) -> None:
        row = self.menu.current
        if row and row.refusal is None:
            await self.attempt(self.closing(row.choose))
        else:
            await super().action_choose()

    def typed(self) -> None:
        words = fold(self.field.value).split()
        found, beginnings = self._indexed(self.app.say), tuple(words)
        for word in words:
            found = [one for one in found if word in one[2]]
        found = sorted(
            found, key=lambda one: (not one[1].startswith(beginnings), one[1].split() != words)
        )
        self.listed = [row for row, _name, _text in found] + self._last
        self.problem = "" if self.listed else self.nothing
        self.menu.sync()
        self.menu.rewind()


def alert(text: Text) -> Dialog:
    return Pick(_("It cannot be done"), [Row("close", _("Close"))], text)


def confirm(title: Text, question: Text, yes: Text, callback: Callback) -> Dialog:
    """Make a dialog that asks for a yes. The cursor starts on the answer that changes nothing."""
    return Pick(title, [Row("no", _("No, go back")), Row("yes", yes, callback)], question)


class Ask(Dialog):
    """Asks for a line of text. If `accept` refuses it, the dialog stays and says why."""

    def __init__(
        self,
        title: Text,
        question: Text,
        value: str,
        limit: int,
        accept: Callable[[str], Awaitable[None] | None],
        *,
        paragraphs: bool = False,
    ) -> None:
        super().__init__(title, question)
        self.field: Field = Field(value, limit=limit, paragraphs=paragraphs)
        self._accept = accept
        self._refused_in: object = None
        self.set_class(paragraphs, "-prose")

    KEYS = (keys.CHOOSE, keys.BACK)

    def prepare(self) -> None:
        super().prepare()
        if self.field.paragraphs:
            self.menu.caption = join((len(self.field.value), self.field.limit), "/")

    def about(self, width: int) -> list[Line]:
        """Show a long text's paragraphs around the cursor, since the field has only one line."""
        text, height = self.field.value, self.query_one("#about").size.height
        if self.problem or not self.field.paragraphs or (len(text) < width and "\n" not in text):
            return super().about(width)
        lines = prose(text, width, "quiet")
        cursor = len(prose(text[: self.field.cursor_position], width))
        return lines[max(0, min(cursor - height // 2 - 1, len(lines) - height)) :]

    def key_enabled(self, key: keys.Key) -> bool:
        return True

    async def action_choose(self) -> None:
        try:
            await maybe_await(self._accept(self.field.value))
        except DungeonsError as error:
            self.problem = self.app.explain(error)
            self._refused_in = self.refusal_context() if isinstance(error, RefusedError) else None
        else:
            self.close()

    def drop_outdated_messages(self) -> None:
        super().drop_outdated_messages()
        if self._refused_in not in (None, self.refusal_context()):
            self.problem = ""
