"""Holds the dialogs in which the editor has a name, a number or prose typed."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import MAX_PROSE
from dungeons_tui.engine.text import Localized, Text, _, tidy_text
from dungeons_tui.ui.toolkit.dialogs import Ask, Dialog
from dungeons_tui.ui.toolkit.lines import Line, cell_len, prose
from dungeons_tui.ui.toolkit.menu import Callback
from dungeons_tui.ui.toolkit.prose_editor import ProseEditor

# It may refuse the text, or return what is to be done once the dialog is gone.
Reader = Callable[[str], Callback | None]

NAME_LIMIT = 48
LINE_LIMIT = 200


def required(typed: str) -> str:
    if not tidy_text(typed):
        raise InvalidError(_("It cannot be empty."))
    return tidy_text(typed)


def whole_number(typed: str, least: int, most: int) -> int:
    typed = typed.strip().replace("−", "-")
    if not (re.fullmatch("[-+]?[0-9]{1,9}", typed) and least <= int(typed) <= most):
        raise InvalidError(_("Type a whole number from {least} to {most}.", least=least, most=most))
    return int(typed)


def as_stored(typed: str) -> str:
    """Turn typed text into a file's. In a file, an empty line parts paragraphs."""
    return "\n\n".join(filter(None, map(tidy_text, typed.splitlines())))


def _leading_on(dialog: Dialog, read: Reader) -> Callable[[str], Awaitable[None]]:
    """Have a dialog's text read, close the dialog, and then do what the reader has returned."""
    return lambda typed: dialog.closing(read(typed))()


class Prompt(Ask):
    """Asks for a line of text, and then perhaps opens another screen."""

    ABOUT = _("Type, and press Enter. Esc goes back and changes nothing.")

    def __init__(
        self, title: Text, question: Text, accept: Reader, value: str = "", limit: int = NAME_LIMIT
    ) -> None:
        super().__init__(title, question, value, max(limit, len(value)), _leading_on(self, accept))

    def about(self, width: int) -> list[Line]:
        """Show the typed text. A text that is longer than its field is shown around the caret."""
        text = self.field.value
        if self.problem or cell_len(text) < width:
            return super().about(width)
        line = len(prose(text[: self.field.cursor_position], width))
        return prose(text, width, "quiet")[max(0, line - 3) :]


class ProsePrompt(ProseEditor):
    """Asks for paragraphs, and then perhaps opens another screen."""

    def __init__(self, title: Text, question: Text, accept: Reader, value: str = "") -> None:
        super().__init__(
            title, question, value, max(MAX_PROSE, len(value)), _leading_on(self, accept)
        )


def name_prompt(title: Text, take: Reader, value: str = "") -> Prompt:
    """Ask for a name, which `take` is given tidied and never empty."""
    return Prompt(title, _("Its name:"), lambda typed: take(required(typed)), value)


def text_prompt(
    title: Text, question: Text, take: Callable[[Localized], Callback | None]
) -> ProsePrompt:
    """Ask for paragraphs, which `take` is given as a file has them and never empty."""

    def accept(typed: str) -> Callback | None:
        required(typed)
        return take(Localized(as_stored(typed)))

    return ProsePrompt(title, question, accept)


def number_prompt(
    title: Text, store: Callable[[int], None], value: int, least: int, most: int
) -> Prompt:
    question = _("From {least} to {most}:", least=least, most=most)
    return Prompt(title, question, lambda n: store(whole_number(n, least, most)), str(value), 9)
