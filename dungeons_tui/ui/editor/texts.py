"""Writes one text of an adventure or a pack, in one language or in the other."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.text import Localized, Text, join, tidy_text
from dungeons_tui.games.dmd.authoring import edits, record_edits
from dungeons_tui.games.dmd.authoring.addresses import Address, part_at, with_part
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.prompts import (
    LINE_LIMIT,
    NAME_LIMIT,
    Prompt,
    ProsePrompt,
    as_stored,
    required,
)
from dungeons_tui.ui.toolkit.lines import clip
from dungeons_tui.ui.toolkit.page import Page

Length: TypeAlias = Literal["name", "line", "prose"]

_LONGEST_ORIGINAL = 400  # of what is shown above its translation


def length_of(address: Address) -> Length:
    field = address[-1]
    if field in ("name", "title", "school") or isinstance(field, int):
        return "name"
    return "line" if field == "gist" or address[-3:-2] == ("option",) else "prose"


def _store(draft: Document[Any], address: Address, words: Localized) -> None:
    field = address[-1]
    draft.replace(
        with_part(draft.root, address, words)
        if isinstance(field, int)
        else record_edits.changed(draft.root, address[:-1], {field: words})
    )


def writing(
    page: Page,
    draft: Document[Any],
    address: Address,
    title: Text,
    question: Text = "",
    *,
    needed: bool = False,
    translating: bool = False,
) -> Page:
    """Make the dialog for a text: as it is shown now, or else in its other language."""
    say, length = page.app.say, length_of(address)
    words: Localized = part_at(draft.root, address)
    language, shown = edits.language_shown(words, say.language), say(words)
    if translating:
        language, question = edits.other_language(language), clip(shown, _LONGEST_ORIGINAL).rstrip()
        shown = say(Localized(edits.versions(words)[language]))
    if translating or (words.en and words.ru):
        title = join((title, LANGUAGES[language]), " · ")

    def accept(typed: str) -> None:
        if typed == shown:  # so that line breaks from the file outlive a look
            return
        if needed and not translating:
            required(typed)
        typed = as_stored(typed) if length == "prose" else tidy_text(typed)
        _store(draft, address, edits.with_text(words, language, typed))

    if length == "prose":
        return ProsePrompt(title, question, accept, shown)
    return Prompt(title, question, accept, shown, NAME_LIMIT if length == "name" else LINE_LIMIT)
