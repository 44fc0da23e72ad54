"""What the editor's lists and forms share: the draft, undo, and rows that change one field."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import MAX_PROSE
from dungeons_tui.engine.text import Localized, Text, _, tidy_text
from dungeons_tui.games.dmd.authoring.edits import with_text
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor.draft import CODEC, Draft
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.lines import Line, cell_len, clip, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, checkbox, option_value
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import Panel

R = TypeVar("R")

NAME_LIMIT = 48
TEXT_LIMIT = MAX_PROSE


def required(typed: str) -> str:
    if not tidy_text(typed):
        raise InvalidError(_("It cannot be empty."))
    return tidy_text(typed)


def whole_number(typed: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", typed.strip()) and least <= int(typed) <= most):
        raise InvalidError(_("Type a whole number from {least} to {most}.", least=least, most=most))
    return int(typed)


class Prompt(Ask):
    """A line of text, and then perhaps another screen."""

    ABOUT = _("Type, and press Enter. Esc goes back and changes nothing.")

    def __init__(
        self,
        title: Text,
        question: Text,
        accept: Callable[[str], Callback | None],
        value: str = "",
        limit: int = NAME_LIMIT,
    ) -> None:
        """`accept` may refuse the text, or return what is to be done once the dialog is gone."""
        super().__init__(title, question, value, max(limit, len(value)), self._take)
        self._reader = accept
        self._then: Callback | None = None
        self._taken = False

    def _take(self, typed: str) -> None:
        self._then, self._taken = self._reader(typed), True

    async def action_choose(self) -> None:
        await super().action_choose()
        if self._taken:
            await maybe_await(self.closing(self._then)())

    def about(self, width: int) -> list[Line]:
        """A text that is longer than its field is shown around the caret."""
        text = self.field.value
        if self.problem or cell_len(text) < width:
            return super().about(width)
        line = len(prose(text[: self.field.cursor_position], width))
        return prose(text, width, "quiet")[max(0, line - 3) :]


async def leave(page: Page, draft: Draft, callback: Callback) -> None:
    """Save and go. If the draft cannot be saved, ask first."""

    def elsewhere(typed: str) -> Callback:
        path = Path(required(typed)).expanduser()
        if exists(path):
            raise InvalidError(_("The name “{name}” is taken already.", name=typed))
        adventures.write(path, CODEC.write(draft.adventure))
        return callback

    async def ask() -> None:
        title = _("Save to another file")
        await page.open(Prompt(title, _("The path of the file:"), elsewhere, limit=TEXT_LIMIT))

    draft.save()
    if not draft.unsaved:
        await maybe_await(callback())
        return
    rows = [
        Row("stay", _("No, go back")),
        *([] if draft.is_remote else [Row("elsewhere", _("Save to another file"), ask)]),
        Row("lose", _("Leave, and lose the changes"), callback),
    ]
    await page.open(Pick(_("Not saved"), rows, draft.problem))


class EditorPage(Browser):
    """A screen that lies over the map."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft

    def back_to_the_map(self) -> None:
        with self.app.batch_update():
            while isinstance(self.app.screen, EditorPage):
                self.app.pop_screen()

    def brief(self, text: Text, tone: str = "quiet") -> Line:
        """A row's value, cut so that its label keeps its room."""
        said = self.app.say(text) or "—"
        return [(clip(said, 34 if self.app.size.width >= 120 else 20).rstrip(), tone)]

    async def action_quit(self) -> None:
        await leave(self, self.draft, self.app.exit)


class Form(EditorPage, Generic[R]):
    """The fields of one record. Each change goes into the draft at once."""

    KEYS: ClassVar[tuple[keys.Key, ...]] = (
        keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, keys.UNDO, keys.REDO, keys.BACK,
    )  # fmt: skip
    ABOUT = _(
        "Enter changes the highlighted field, and ← → turn a number or a choice. A text in two "
        "languages is changed only in the present one: {key} switches. Every change is saved.",
        key=keys.LANGUAGE.name,
    )

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.record = self.fetch()
        # Undo stops where the form began: before that, its record may not exist.
        self._began_with = draft.adventure
        self._may_redo = False

    def fetch(self) -> R:
        raise NotImplementedError

    def store(self, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def preview(self, width: int, height: int) -> list[Line]:
        return []

    def prepare(self) -> None:
        self.record = self.fetch()
        super().prepare()

    def change(self, **changes: Any) -> None:
        self.store(changes)
        self.record = self.fetch()

    def changed(self, changes: dict[str, Any]) -> R:
        return evolve(self.record, **changes)  # type: ignore[misc]

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say = self.app.say
        blocks = [
            prose(say(row.refusal or row.about), width, "bad" if row.refusal else "magic"),
            prose(say(row.subject or ""), width),
        ]
        lines = [line for block in blocks if block for line in (*block, [])]
        return Panel(lines + self.preview(width, height - len(lines)), say(row.label))

    def key_enabled(self, key: keys.Key) -> bool:
        if key is keys.UNDO:
            return bool(self.draft.past) and self.draft.adventure is not self._began_with
        if key is keys.REDO:
            return bool(self.draft.future) and self._may_redo
        return super().key_enabled(key)

    def action_undo(self) -> None:
        if self.key_enabled(keys.UNDO):
            self.draft.undo()
            self._may_redo = True

    def action_redo(self) -> None:
        if self.key_enabled(keys.REDO):
            self.draft.redo()

    def words(
        self, field: str, label: Text, about: Text = "", *, needed: bool = False, long: bool = False
    ) -> Row:
        return self.words_row(
            getattr(self.record, field),
            lambda words: self.change(**{field: words}),
            Row(field, label, about=about),
            needed=needed,
            long=long,
        )

    def words_row(
        self,
        words: Localized,
        store: Callable[[Localized], None],
        row: Row,
        *,
        needed: bool,
        long: bool,
    ) -> Row:
        say = self.app.say

        def accept(shown: str, language: str, typed: str) -> None:
            if typed != shown:  # so that line breaks from the file outlive a look
                store(with_text(words, language, required(typed) if needed else tidy_text(typed)))

        async def ask() -> None:
            shown, limit = say(words), TEXT_LIMIT if long else NAME_LIMIT
            take = partial(accept, shown, say.language)
            await self.open(Prompt(row.label, row.about, take, shown, limit))

        return evolve(row, choose=ask, value=self.brief(words), subject=words if long else None)

    def text(self, field: str, label: Text, about: Text, limit: int = NAME_LIMIT) -> Row:
        value = getattr(self.record, field)

        async def ask() -> None:
            await self.open(
                Prompt(
                    label,
                    about,
                    lambda typed: self.change(**{field: tidy_text(typed)}),
                    value,
                    limit,
                )
            )

        return Row(field, label, ask, self.brief(value), about)

    def number(self, field: str, label: Text, least: int, most: int, about: Text = "") -> Row:
        return self.number_row(
            getattr(self.record, field),
            lambda number: self.change(**{field: number}),
            Row(field, label, about=about),
            least,
            most,
        )

    def number_row(
        self, value: int, store: Callable[[int], None], row: Row, least: int, most: int
    ) -> Row:
        async def ask() -> None:
            question = _("From {least} to {most}:", least=least, most=most)

            def accept(typed: str) -> None:
                store(whole_number(typed, least, most))

            await self.open(Prompt(row.label, question, accept, str(value), 9))

        def adjust(step: int) -> None:
            store(max(least, min(most, value + step)))

        return evolve(row, choose=ask, value=option_value(str(value)), adjust=adjust)

    def switch(self, field: str, label: Text, about: Text = "") -> Row:
        on = getattr(self.record, field)
        return Row(field, label, partial(self.change, **{field: not on}), checkbox(on), about)

    def choice(self, field: str, label: Text, options: Mapping[Any, Text], about: Text = "") -> Row:
        return self.choice_row(
            getattr(self.record, field),
            lambda option: self.change(**{field: option}),
            Row(field, label, about=about),
            options,
        )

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
        return evolve(row, choose=pick if len(order) > 2 else None, value=shown, adjust=adjust)

    def removal(self, label: Text, callback: Callable[[], None]) -> Row:
        def remove() -> None:
            callback()
            self.close()

        return Row(
            "remove",
            label,
            remove,
            about=_("On the map, {key} brings it back.", key=keys.UNDO.name),
        )
