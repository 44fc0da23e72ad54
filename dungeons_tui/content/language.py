"""Puts texts into a reader's language. Each seat has a translator of its own."""

from __future__ import annotations

import gettext
import locale
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Self, TypeAlias

from dungeons_tui.content.files import DATA
from dungeons_tui.content.nouns import for_a_heroine, hero_noun, noun_of
from dungeons_tui.engine.declension import (
    CASES,
    ENDINGS,
    GENDERS,
    HeroGender,
    Noun,
    is_russian,
    with_ending,
    with_preposition,
)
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


# {who}, {who:dat} for a case, or {who:ушёл|ушла|ушло|ушли} for the word that agrees with it.
BLANK = re.compile(rf"\{{(\w+)(?::({'|'.join(CASES)})|:([^{{}}]*\|[^{{}}]*))?\}}")
_PREPOSITION_AND_BLANK = re.compile(rf"(?:\b([свСВоО]) )?{BLANK.pattern}")
OTHERWISE = " // "  # before a wording to use when a name's case or gender is not known
_NEEDS_GRAMMAR = re.compile(rf"\{{\w+:|{ENDINGS.pattern}")
_CAPITAL_NEXT = re.compile(r"(^|[.!?][»”]? )$")
_QUOTED_TWICE = re.compile("«(«[^«»]*»)»")  # a name such as a tavern's brings its own quotes

Genders: TypeAlias = Callable[[], Mapping[str, HeroGender]]


class _UnknownFormError(Exception):
    """A wording asks for a case or a gender that a name does not have."""


def _flat_parts(text: Joined) -> Iterator[Text]:
    """Yield a list's parts, and those of a list within it, so that the whole has one «и»."""
    for part in text.parts:
        if isinstance(part, Joined) and part.separator == text.separator:
            yield from _flat_parts(part)
        else:
            yield part


class Translator:
    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = _catalogues(language)
        self._gettext = lru_cache(maxsize=4096)(self._catalogue.gettext)
        self._genders: Genders = dict

    def knowing(self, genders: Genders) -> Self:
        """Return the same translator for a campaign, whose heroes' genders it asks for by name."""
        other = copy(self)
        other._genders = genders
        return other

    def __call__(self, text: Text) -> str:
        if isinstance(text, Phrase):
            said = self._phrase(text)
            return _QUOTED_TWICE.sub(r"\1", said) if "««" in said else said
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

    def _template(self, phrase: Phrase) -> str:
        template, values, plural = phrase
        if isinstance(template, Localized):
            return self(template)
        if plural and isinstance(count := values.get("n"), int):
            return self._catalogue.ngettext(template, plural, count)
        return self._gettext(template)

    def _phrase(self, phrase: Phrase, case: str = "nom") -> str:
        source, values, _plural = phrase
        if "bearer" in values and self._is_a_heroine(values["bearer"]):
            values = {key: for_a_heroine(value) for key, value in values.items()}
        of_content = isinstance(source, Localized)
        if isinstance(source, Localized) and not (source.en and source.ru):
            own = "ru" if source.ru else "en"  # its blanks are filled in its one language too
            if own != self.language:
                return translator(own).knowing(self._genders)(phrase)
        template = self._template(phrase)
        if "cause" in values and self(values["cause"]).endswith((".", "?")):
            template = template.replace("{cause}.", "{cause}")  # a sentence brings its own stop
        if not (of_content or _needs_grammar(template)):
            said = {key: self(value) for key, value in values.items()}
            return template.format_map(said) if values else template
        *better, plainest = with_ending(template, case).split(OTHERWISE)
        for wording in better:
            with suppress(_UnknownFormError):
                return _PREPOSITION_AND_BLANK.sub(partial(self._fill, values, True), wording)
        return _PREPOSITION_AND_BLANK.sub(partial(self._fill, values, False), plainest)

    def _fill(self, values: Mapping[str, Text], strict: bool, blank: re.Match[str]) -> str:
        preposition, key, case, agreeing = blank.groups()
        value = values.get(key, "")
        try:
            if agreeing:
                words, at = agreeing.split("|"), GENDERS.index(self._gender(value))
                said = words[at if at < len(words) else 0]
                return with_preposition(preposition, said) if preposition else said
            said = self._in_case(value, case) if case and self.language == "ru" else self(value)
        except _UnknownFormError:
            if strict:
                raise
            said = agreeing.split("|")[0] if agreeing else self(value)
        if preposition:
            return with_preposition(preposition, said)
        # What somebody typed keeps its letters.
        if not isinstance(value, str) and _CAPITAL_NEXT.search(blank.string[: blank.start()]):
            return said[:1].upper() + said[1:]
        return said

    def _noun(self, name: Text) -> Noun | None:
        """Find the noun that a value stands for.

        A plain string is a hero's name, and a text of content is one if a hero bears it.
        """
        said, heroes = self(name), self._genders()
        if isinstance(name, str) or (name == Localized(said) and said in heroes):
            return hero_noun(said, heroes.get(said, ""))
        return noun_of(name if isinstance(name, Localized) else Localized(said))

    def _is_a_heroine(self, name: Text) -> bool:
        return self.language == "ru" and bool((noun := self._noun(name)) and noun.gender == "ж")

    def _gender(self, name: Text) -> str:
        if isinstance(name, Joined) and name.parts:
            several = len(name.parts) > 1 and name.separator == ", "
            return "мн" if several else self._gender(name.parts[0])
        if (noun := self._noun(name)) and noun.gender:
            return noun.gender
        raise _UnknownFormError

    def _in_case(self, name: Text, case: str) -> str:
        if isinstance(name, Joined):
            parts = [self._in_case(part, case) for part in _flat_parts(name)]
            if name.separator == ", " and case != "nom":  # a nominative list may be a roll's terms
                parts[-2:] = [" и ".join(parts[-2:])]
            return name.separator.join(parts)
        if isinstance(name, Phrase) and "bearer" in name.values and case == "nom":
            said = self(name)
            return said[:1].lower() + said[1:]  # it begins with a race or a class
        if isinstance(name, Phrase) and ENDINGS.search(self._template(name)):
            return self._phrase(name, case)
        if not is_russian(said := self(name)):
            return said
        if (noun := self._noun(name)) and noun.spelling:
            return printable(noun.in_case(case))
        if case == "nom":
            return said
        raise _UnknownFormError


@lru_cache(maxsize=4096)
def _needs_grammar(template: str) -> bool:
    return bool(_NEEDS_GRAMMAR.search(template))


@cache
def translator(language: str) -> Translator:
    return Translator(language)


@cache  # as it was at the start: the command line sets LANGUAGE for click
def system_language() -> str:
    """Return the first of ours in LANGUAGE's list, or else the locale's, or English."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    own = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    for name in (*os.environ.get("LANGUAGE", "").split(":"), own):
        if language := _LOCALES.get(re.split("[-_.@]", name.strip().lower())[0]):
            return language
    return "en"


def in_both_languages(text: Text) -> Localized:
    english, russian = translator("en")(text), translator("ru")(text)
    return Localized(english, "" if russian == english else russian)
