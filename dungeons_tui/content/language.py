"""Putting texts into a reader's language. Each seat has a translator of its own."""

from __future__ import annotations

import gettext
import locale
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from dungeons_tui.content.files import DATA
from dungeons_tui.engine.text import Joined, Localized, Phrase, Text, printable

LANGUAGES = {"en": "English", "ru": "Русский"}
LOCALE = DATA / "locale"
# How a locale's name begins. Windows spells the language out.
_LOCALES = {"en": "en", "c": "en", "posix": "en", "ru": "ru", "russian": "ru"}


@cache
def _catalogues(language: str) -> gettext.NullTranslations:
    """Read all of a language's catalogues as one."""
    merged = gettext.NullTranslations()
    _read_into(merged, LOCALE / language)
    return merged


def _read_into(merged: gettext.NullTranslations, folder: Path) -> None:
    for path in sorted((folder / "LC_MESSAGES").glob("*.mo")):
        with path.open("rb") as file:
            merged.add_fallback(gettext.GNUTranslations(file))


def add_catalogues(folder: Path) -> None:
    """Read another folder laid out like `LOCALE`, for the messages that ours lack."""
    for language in LANGUAGES:
        _read_into(_catalogues(language), folder / language)


class Translator:
    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = _catalogues(language)
        self._gettext = lru_cache(maxsize=4096)(self._catalogue.gettext)

    def __call__(self, text: Text) -> str:
        if isinstance(text, Phrase):
            template, values, plural = text
            count = values.get("n")
            if plural and isinstance(count, int):
                template = self._catalogue.ngettext(template, plural, count)
            else:
                template = self._gettext(template)
            if not values:
                return template
            said = {key: self(value) for key, value in values.items()}
            if said.get("cause", "").endswith((".", "?")):  # a sentence brings its own stop
                template = template.replace("{cause}.", "{cause}")
            return template.format_map(said)
        if isinstance(text, str):
            # Whatever its source, a plain string never reaches a terminal as a control code.
            return text if text.isprintable() else printable(text)
        if isinstance(text, Localized):
            # People write these too. An empty line parts paragraphs; a mere line break only wraps.
            words = text.spellings(self.language)
            if "\n\n" in words:
                return "\n".join([self(part) for part in re.split("\n\n+", words.strip())])
            return self(words)
        if isinstance(text, Joined):
            return text.separator.join([self(part) for part in text.parts])
        return str(text)


@cache
def translator(language: str) -> Translator:
    return Translator(language)


@cache  # as it was at the start: the command line sets LANGUAGE for click
def system_language() -> str:
    """The first of ours in the list that LANGUAGE gives, or else the locale's, or English."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    own = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    for name in (*os.environ.get("LANGUAGE", "").split(":"), own):
        if language := _LOCALES.get(re.split("[-_.@]", name.strip().lower())[0]):
            return language
    return "en"


def in_both_languages(text: Text) -> Localized:
    english, russian = translator("en")(text), translator("ru")(text)
    return Localized(english, "" if russian == english else russian)
