"""Reports what is wrong with something that a person wrote, and where."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple, TypeAlias

from dungeons_tui.content.files import DamagedError
from dungeons_tui.engine.errors import DungeonsError, InvalidError
from dungeons_tui.engine.text import Text, _, join, printable

# Such as ("creature goblin", "stats", "str").
Place: TypeAlias = tuple[str, ...]

EXPECTED: dict[type, Text] = {
    int: _("a whole number"),
    str: _("text"),
    bool: _("true or false"),
    list: _("a list"),
    dict: _("a table"),
}
PAIR = _("two whole numbers, such as [3, 4]")
TWO_LANGUAGES = _("text, or a table with the keys en and ru")
MISSING = _("it is missing")
MOST_PROBLEMS = 100  # checking stops here
_STOPPED = _("checking stopped here; mend these problems and check again")
_SHOWN = 5
_COMPARED = 300  # so many known words at most are weighed for a suggestion
_LISTED = 16  # so few choices are simply named


class Fault(NamedTuple):
    place: Place
    cause: Text

    @property
    def text(self) -> Text:
        return join((*map(printable, self.place), self.cause), ": ")


class InvalidFileError(DamagedError):
    """A file that a person wrote has problems.

    Its text tells the first few problems; `dungeons check` lists the rest.
    """

    def __init__(self, file: str, problems: Iterable[Text]) -> None:
        self.problems = _bounded(problems)
        super().__init__(_("{path} is damaged: {cause}.", path=file, cause=first_of(self.problems)))


class InvalidContentError(InvalidError):
    """Content has problems, and the file that it came from is not known."""

    def __init__(self, problems: Iterable[Text]) -> None:
        self.problems = _bounded(problems)
        super().__init__(first_of(self.problems))


def _bounded(problems: Iterable[Text]) -> tuple[Text, ...]:
    first = tuple(islice(problems, MOST_PROBLEMS + 1))
    return (*first[:-1], _STOPPED) if len(first) > MOST_PROBLEMS else first


def problems_of(error: DungeonsError) -> tuple[Text, ...]:
    if isinstance(error, InvalidContentError | InvalidFileError):
        return error.problems
    return (error.text,)


def first_of(problems: tuple[Text, ...]) -> Text:
    left = len(problems) - _SHOWN
    more = _("and {number} more, which “dungeons check” lists", number=left) if left > 0 else ""
    return join((*problems[:_SHOWN], more), "; ")


def mismatch(expected: Text, value: object) -> Text:
    return _("expected {expected}, found {found}", expected=expected, found=repr(value)[:40])


def suggestion(word: str, known: Collection[str]) -> Text:
    from difflib import get_close_matches  # a sound file needs none

    word, words = word[:60].strip().lower(), list(known)
    if len(words) > _COMPARED:  # its neighbours in the alphabet
        words.sort()
        words = words[max(0, bisect(words, word) - _COMPARED // 2) :][:_COMPARED]
    close = get_close_matches(word, words, 1)
    return _("Did you mean “{word}”?", word=close[0]) if close and close[0] else ""


def _with_suggestion(cause: Text, word: str, known: Collection[str]) -> Text:
    """Add the nearest known word to a complaint or, if there is none, the choices."""
    names = [name for name in known if name]
    if hint := suggestion(word, names):
        return join((cause, hint), ". ")
    if 0 < len(names) <= _LISTED:
        return join((cause, _("the choices are {words}", words=join(names))), "; ")
    return cause


def unknown_key(key: str, known: Collection[str]) -> Text:
    return _with_suggestion(_("unknown key {keys}", keys=printable(key)[:60]), key, known)


def unknown_id(key: str, known: Collection[str]) -> Text:
    return _with_suggestion(_("there is no “{key}”", key=printable(key)[:60]), key, known)
