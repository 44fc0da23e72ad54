"""Adds an entry to an adventure or a pack, wherever it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.authoring import record_edits
from dungeons_tui.games.dmd.authoring.addresses import Address, appended, part_at
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.prompts import (
    text_prompt,
)
from dungeons_tui.ui.toolkit.menu import Callback
from dungeons_tui.ui.toolkit.page import Page, maybe_await

# These would be unsound with only a name.
_FIRST_QUESTIONS: dict[str, Text] = {
    "handout": _("What does it say? A picture can be added later."),
    "table": _("One result on each line. “3x Wolves” comes up three times as often."),
}


def with_entry(
    document: Document[Any], field: str, name: str, text: str = ""
) -> tuple[Any, Address, str]:
    """Return the records with a new entry, its address and its id."""
    key = record_edits.unused_id(document.root, document.book, field, Localized(name))
    entry = record_edits.new_entry(document.book, field, key, Localized(name), text)
    return *appended(document.root, (field,), entry), key


def add(document: Document[Any], field: str, name: str, text: str = "") -> Address:
    root, address, _key = with_entry(document, field, name, text)
    document.replace(root)
    return address


def add_item(document: Document[Any], name: str) -> str:
    return id_at(document, add(document, "item", name))


def id_at(document: Document[Any], address: Address) -> str:
    key: str = part_at(document.root, address).id
    return key


async def invent(
    page: Page, document: Document[Any], field: str, then: Callable[[Address], Callback], name: str
) -> None:
    """Add an entry, after any question that it needs."""

    def accept(text: Localized) -> Callback:
        return then(add(document, field, name, text.en))

    if field in _FIRST_QUESTIONS:
        await page.open(text_prompt(name, _FIRST_QUESTIONS[field], accept))
    else:
        await maybe_await(then(add(document, field, name))())
