"""Defines texts that are put into a language only when somebody reads them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from attrs import field, frozen


@frozen
class Localized:
    """Holds a text with its own translations, as content does. One language is enough."""

    en: str = ""
    ru: str = ""
    # A pack's Russian name may bring its gender and cases, as `declension.read_noun` takes them.
    forms: str = field(default="", eq=False, repr=False)

    def spellings(self, language: str) -> str:
        return (self.ru or self.en) if language == "ru" else (self.en or self.ru)

    def is_typed_as(self, word: str) -> bool:
        """Tell whether a typed word is this one, in either language."""
        return fold(word) in (fold(self.en), fold(self.ru))


class Phrase(NamedTuple):
    """Holds a message of the catalogue, or a sentence of content, with values for its blanks."""

    template: str | Localized
    values: Mapping[str, Text]
    plural: str = ""

    def filled(self, **values: Text) -> Phrase:
        """Fill the blanks of a message that has waited in a table for its values."""
        return Phrase(self.template, values, self.plural)


class Joined(NamedTuple):
    separator: str
    parts: tuple[Text, ...]


# A plain string is what somebody typed, and is shown as it is.
Text: TypeAlias = str | int | Localized | Phrase | Joined


def _(template: str, **values: Text) -> Phrase:
    return Phrase(template, values)


def n_(singular: str, plural: str, n: int, **values: Text) -> Phrase:
    return Phrase(singular, {"n": n, **values}, plural)


def join(parts: Iterable[Text], separator: str = ", ") -> Joined:
    return Joined(separator, tuple(part for part in parts if part != ""))


def prose(text: str) -> Joined:
    """Mark typed text to be shown with its paragraph breaks. A bare string is shown on one line."""
    return Joined("\n", tuple(text.split("\n")))


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff")


def printable(typed: str) -> str:
    """Return the text without anything that a terminal would obey instead of showing."""
    if typed.isprintable():
        return typed
    return "".join(
        " " if char.isspace() else char
        for char in typed
        if char.isspace()
        or (unicodedata.category(char) not in _UNPRINTABLE and char not in _REORDERING)
    )


def tidy_text(typed: str) -> str:
    return " ".join(printable(typed).split())


def printable_lines(typed: str) -> str:
    """Clean a text as `printable` does, but keep each line break, as a line feed."""
    return "\n".join(map(printable, typed.splitlines()))


def tidy_paragraphs(typed: str) -> str:
    """Tidy a text as `tidy_text` does, but keep line breaks, and single empty lines."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(tidy_text, typed.splitlines()))).strip()


_PLAIN_SIGNS = {
    **dict.fromkeys("«»“”„‟″", '"'),
    **dict.fromkeys("‘’‚‛‹›ʼ′´", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0\U0001d159", " "),  # letters with no ink
}
# Unicode's default ignorable code points, which are drawn as nothing.
_INVISIBLE = (
    "\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f"
    "\ufeff\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_ODD_SIGN = re.compile(f"[{''.join(_PLAIN_SIGNS)}{_INVISIBLE}]")


def plain_signs(text: str) -> str:
    """Return the text with a keyboard's quotes, apostrophes and dashes, and nothing invisible."""
    return _ODD_SIGN.sub(lambda sign: _PLAIN_SIGNS.get(sign[0], ""), text)


def fold_case(word: str) -> str:
    """Return the word with case, ё and the joining sign levelled.

    A save's names differ in this form.
    """
    word = unicodedata.normalize("NFC", word).casefold()
    return word.replace("ё", "е").replace("_", " ").replace("-", " ").strip()


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """Return the form in which words are compared: as `fold_case`, ignoring typography."""
    return fold_case(word if word.isascii() else plain_signs(word))
