"""Gives the editor's lists and forms the draft, undo, and rows that change one field."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, ParamSpec, TypeAlias, TypeVar

from attrs import evolve

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.authoring.addresses import Address
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import previews
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.prompts import number_prompt
from dungeons_tui.ui.editor.saving import leave
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.lines import Line, clip, one_line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, checkbox, option_value
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel

R = TypeVar("R")
P = ParamSpec("P")
# It makes the form of the record at an address.
FormMaker: TypeAlias = Callable[[Document[Any], Address], Page]


class EditorPage(Browser):
    """Lies over the map, or over a pack's first page."""

    RUNS_ON = True

    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self.document = document
        # Undo stops where the page began: before that, its record may not exist.
        self._began_with = document.root
        self._may_redo = False
        self._backdrop: tuple[object, object, list[Line]] = (None, None, [])

    @property
    def draft(self) -> Draft:
        """Return the draft, for the pages that only an adventure has."""
        assert isinstance(self.document, Draft)
        return self.document

    def titles(self) -> tuple[Text, Text]:
        state = _("Not saved") if self.document.problem else self.document.forecast
        return self.HEADING, state or self.app.presence()

    def place(self) -> Location | None:
        """Return the location that the page is about."""
        return self.document.here if isinstance(self.document, Draft) else None

    def backdrop(self, width: int, height: int) -> list[Line]:
        here, root = self.place(), self.document.root
        showing = (id(here), width, height, self.app.say, self.app.solid)
        if self._backdrop[0] is not root or self._backdrop[1] != showing:
            lines = previews.backdrop(self.app, self.document, here, width, height)
            self._backdrop = root, showing, lines
        return self._backdrop[2]

    def opening(self, make: Callable[P, Page], *args: P.args, **kwargs: P.kwargs) -> Callback:
        """Return what opens a page, which is made only when its row is chosen."""
        return lambda: self.open(make(*args, **kwargs))

    def back_to_the_map(self) -> None:
        with self.app.batch_update():
            while isinstance(self.app.screen, EditorPage):
                self.app.pop_screen()

    def brief(self, text: Text, tone: str = "quiet") -> Line:
        """Return a row's value, cut so that its label keeps its room."""
        said = one_line(self.app.say(text)) or "—"
        return [(clip(said, 34 if self.app.size.width >= 120 else 20).rstrip(), tone)]

    def key_enabled(self, key: keys.Key) -> bool:
        if key is keys.UNDO:
            return bool(self.document.past) and self.document.root is not self._began_with
        if key is keys.REDO:
            return bool(self.document.future) and self._may_redo
        return super().key_enabled(key)

    def action_undo(self) -> None:
        if self.key_enabled(keys.UNDO):
            self.document.undo()
            self._may_redo = True

    def action_redo(self) -> None:
        if self.key_enabled(keys.REDO):
            self.document.redo()

    async def action_quit(self) -> None:
        await leave(self, self.document, self.app.exit)


class Form(EditorPage, Generic[R]):
    """Shows the fields of one record. Each change is stored at once."""

    KEYS: ClassVar[tuple[keys.Key, ...]] = (keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, keys.BACK)

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self.record = self.fetch()

    def fetch(self) -> R:
        raise NotImplementedError

    def store(self, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def preview(self, row: Row, width: int, height: int) -> list[Line]:
        return []

    def prepare(self) -> None:
        self.record = self.fetch()
        super().prepare()

    def change(self, **changes: Any) -> None:
        self.store(changes)
        self.record = self.fetch()

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.change(**{field: value})

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say = self.app.say
        lines = prose(say(row.refusal or row.about), width, "bad" if row.refusal else "magic")
        lines += [[]] * bool(lines)
        return Panel(lines + self.preview(row, width, height - len(lines)), say(row.label))

    def number(self, field: str, label: Text, least: int, most: int, about: Text = "") -> Row:
        row = Row(field, label, about=about)
        return self.number_row(getattr(self.record, field), self.setter(field), row, least, most)

    def number_row(
        self, value: int, store: Callable[[int], None], row: Row, least: int, most: int
    ) -> Row:
        def adjust(step: int) -> None:
            store(max(least, min(most, value + step)))

        ask = self.opening(number_prompt, row.label, store, value, least, most)
        return evolve(row, choose=ask, value=option_value(str(value)), adjust=adjust)

    def switch(self, field: str, label: Text, about: Text = "") -> Row:
        on = getattr(self.record, field)
        return Row(field, label, partial(self.setter(field), not on), checkbox(on), about)

    def choice(self, field: str, label: Text, options: Mapping[Any, Text], about: Text = "") -> Row:
        row = Row(field, label, about=about)
        return self.choice_row(getattr(self.record, field), self.setter(field), row, options)

    def choice_row(
        self, value: Any, store: Callable[[Any], None], row: Row, options: Mapping[Any, Text]
    ) -> Row:
        order = list(options)

        def adjust(step: int) -> None:
            store(order[(order.index(value) + step) % len(order)])

        async def pick() -> None:
            dialog = Pick(row.label, [Row(o, options[o], partial(store, o)) for o in order])
            dialog.menu.sync()
            dialog.menu.point_at(value)
            await self.open(dialog)

        shown = option_value(self.brief(options[value])[0][0])
        choose = pick if len(order) > 2 else partial(adjust, 1)
        return evolve(row, choose=choose, value=shown, adjust=adjust)
