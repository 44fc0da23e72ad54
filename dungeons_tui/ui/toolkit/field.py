"""Takes a line of typed text, which may hold paragraphs."""

from __future__ import annotations

import re
from itertools import accumulate

from rich.highlighter import Highlighter
from rich.text import Text as RichText
from textual import events
from textual.widgets import Input

from dungeons_tui.engine.text import Text, _, printable
from dungeons_tui.ui.toolkit.keys import actions_by_key
from dungeons_tui.ui.toolkit.lines import cell_len

_EDITS = actions_by_key(Input.BINDINGS, but=("enter", "ctrl+c"))  # those two are the screen's
_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029]")


def as_typed(text: str, line_break: str) -> str:
    """Return typed or pasted text, without anything that a terminal would obey."""
    return line_break.join(map(printable, _LINE_END.split(text)))


def overflow_refusal(text: str, room: int, limit: int) -> Text:
    """Say why a text does not fit, or return "". Space at its end may be left behind."""
    if len(text) == 1 and not room:
        return _("No more fits: the limit is {limit} characters.", limit=limit)
    if (extra := len(text.rstrip()) - room) <= 0:
        return ""
    return _(
        "Nothing was pasted: it is too long by {extra}. The limit is {limit} characters.",
        extra=extra,
        limit=limit,
    )


class _LineBreakHighlighter(Highlighter):
    """Draws a line break as a sign, since the field is one line high."""

    def highlight(self, text: RichText) -> None:
        text.plain = text.plain.replace("\n", "¶")


class Field(Input):
    """Takes keys straight from the app, so that fast typing is never overtaken by Enter.

    With `paragraphs`, pasted line breaks stay in the value. Otherwise they become spaces.
    """

    def __init__(
        self, value: str = "", *, limit: int, paragraphs: bool = False, id: str = "field"
    ) -> None:
        super().__init__(value, highlighter=_LineBreakHighlighter(), id=id, compact=True)
        self.cursor_blink = False  # an idle app does nothing at all
        self.limit, self.paragraphs = limit, paragraphs
        self.refusal: Text = ""  # why the last key or paste was not taken

    async def take(self, event: events.Key | events.Paste) -> bool:
        """Edit the text by a key, and return False if the key is not for editing."""
        self.refusal = ""
        if isinstance(event, events.Paste):
            self.replace(event.text, *self.selection)
        elif event.is_printable and event.character:
            self.replace(event.character, *self.selection)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True

    def replace(self, text: str, start: int, end: int) -> None:
        """Put text into the field. What does not fit is refused whole, so no end is lost."""
        room = max(0, self.limit - len(self.value) + abs(end - start))
        text = as_typed(text, "\n" if self.paragraphs else " ")
        if refusal := overflow_refusal(text, room, self.limit):
            self.refusal = refusal
        else:
            super().replace(text[:room], start, end)
            self.mutate_reactive(Field.selection)  # or a first paste is not scrolled to its end

    # Textual gives a line break no cell, so the cursor would slide out of sight and clicks miss.

    def _position_to_cell(self, position: int) -> int:
        return cell_len(self.value[:position])

    def _cell_offset_to_index(self, offset: int) -> int:
        ends = accumulate(map(cell_len, self.value))
        return sum(end <= offset + self.scroll_offset.x for end in ends)
