"""Lets several paragraphs be written in a dialog."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from textual import events
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.dialogs import Dialog, confirm
from dungeons_tui.ui.toolkit.field import as_typed, overflow_refusal
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.page import maybe_await

NEW_LINE = Key("new_line", ("enter",), "Enter", _("Begin a new line"), _("new line"))

_EDITS = keys.actions_by_key(TextArea.BINDINGS, but=keys.QUIT.keys)


class ProseArea(TextArea):
    """Takes keys straight from the app, as a `Field` does, up to a limit."""

    def __init__(self, text: str, limit: int) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.cursor_blink = self.match_cursor_bracket = False
        self.limit = limit
        self.refusal: Text = ""  # why the last key or paste was not taken

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    async def take(self, event: events.Key | events.Paste) -> bool:
        """Edit the text by a key, and return False if the key is not for editing."""
        self.refusal = ""
        if isinstance(event, events.Paste):
            self.type_in(event.text)
        elif event.is_printable and event.character:
            self.type_in(event.character)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True

    def type_in(self, text: str) -> None:
        self.replace(as_typed(text, "\n"), *self.selection, maintain_selection_offset=False)

    def edit(self, edit: Edit) -> EditResult:
        """Apply an edit. What does not fit is refused whole, so no end is lost."""
        room = self.limit - len(self.text) + len(self.get_text_range(edit.top, edit.bottom))
        if refusal := overflow_refusal(edit.text, max(0, room), self.limit):
            self.refusal = refusal
            return EditResult(self.cursor_location, "")
        edit.text = edit.text[: max(0, room)]
        return super().edit(edit)


class ProseEditor(Dialog):
    """Asks for text of several lines. If `accept` refuses it, the dialog stays and says why."""

    AUTO_FOCUS = "ProseArea"
    KEYS = (keys.FINISH_WRITING, NEW_LINE, keys.BACK)
    HEADING = _("Writing")
    ABOUT = _(
        "Shift with the arrows selects, Ctrl+X and Ctrl+V cut and paste, and Ctrl+Z undoes. "
        "What others do at the table leaves your text as it is."
    )

    def __init__(
        self,
        title: Text,
        question: Text,
        text: str,
        limit: int,
        accept: Callable[[str], Awaitable[None] | None],
    ) -> None:
        super().__init__(title, question)
        self.area = ProseArea(text, limit)
        self._original, self._accept = text, accept

    def entry(self) -> ProseArea:
        return self.area

    @property
    def typing(self) -> bool:
        return True

    def key_enabled(self, key: Key) -> bool:
        return True

    def prepare(self) -> None:
        super().prepare()
        self.menu.caption = join((len(self.area.text), self.area.limit), "/")

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        taken = await super().intercept(event)
        if self.too_small_to_draw or not await self.area.take(event):
            return taken
        self.problem = self.area.refusal
        return True

    def turn_wheel(self, event: events.MouseScrollUp | events.MouseScrollDown) -> None:
        up = isinstance(event, events.MouseScrollUp)
        self.area.scroll_relative(y=-1 if up else 1, animate=False)

    def action_new_line(self) -> None:
        self.area.type_in("\n")
        self.problem = self.area.refusal

    async def action_choose(self) -> None:
        try:
            await maybe_await(self._accept(self.area.text))
        except DungeonsError as error:
            self.problem = self.app.explain(error)
        else:
            self.close()

    async def action_back(self) -> None:
        if self.area.text == self._original:
            self.close()
        else:
            question = _("What you have typed will be lost.")
            await self.open(confirm(self.menu.title, question, _("Yes, drop it"), self.close))
