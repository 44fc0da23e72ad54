"""Finds the thing that a typed word names, and says what else could have been meant."""

from __future__ import annotations

import difflib
import heapq
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from dungeons_tui.engine.declension import is_russian, stem
from dungeons_tui.engine.errors import AmbiguousError, InvalidError
from dungeons_tui.engine.text import Localized, Text, _, fold, fold_case, join

MAX_WORD = 500
_LONGEST_ECHO = 60
_LONGEST_LIST = 300  # characters
_LONGEST_SAMPLE = 80  # of a list that is too long to give whole
_MOST_COMPARED = 200

T = TypeVar("T")


def closest(word: str, things: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """Return the things so named. Typography tells them apart where nothing else does."""
    wanted = fold(word)
    found = [thing for thing in things if wanted in map(fold, names(thing))]
    return [one for one in found if fold_case(word) in map(fold_case, names(one))] or found


def declined(word: str, things: Iterable[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """Return the things that a Russian word names in another case: whole, or by one word."""
    if len(word) > MAX_WORD or not is_russian(word):
        return []
    wanted = stem(fold(word))
    stems = [(thing, [stem(fold(name)) for name in names(thing)]) for thing in things]
    return [thing for thing, own in stems if wanted in own] or [
        thing for thing, own in stems if wanted in " ".join(own).split()
    ]


def look_up(word: str, names: Mapping[str, Localized], what: Text) -> str:
    """Return the id that a word stands for: by the id, by a name, or by one word of a name."""
    if word in names:
        return word
    wanted = fold(word)
    spellings = {key: (fold(key), fold(name.en), fold(name.ru)) for key, name in names.items()}
    holding = [key for key, forms in spellings.items() if wanted and wanted in "\n".join(forms)]
    found = closest(word, holding, lambda key: (key, names[key].en, names[key].ru)) or [
        key for key in holding if wanted in " ".join(spellings[key]).split()
    ]
    found = found or declined(word, names, lambda key: (names[key].spellings("ru"),))
    if len(found) > 1:
        raise AmbiguousError(
            _("“{word}” could mean: {options}.", word=clipped(word), options=listed(found))
        )
    if not found:
        raise unknown(word, what, list(names), set().union(*spellings.values()))
    return found[0]


def unknown(word: str, what: Text, known: Sequence[str], near: Iterable[str] = ()) -> InvalidError:
    if len(word) > MAX_WORD:
        return InvalidError(_("A word has at most {limit} characters.", limit=MAX_WORD))
    close = difflib.get_close_matches(word, _likeliest(word, {*known, *near}), 1, 0.7)
    hint = (
        _("Did you mean “{word}”?", word=close[0])
        if close
        else _("Choose from: {options}.", options=listed(known))
    )
    return InvalidError(
        _("{what}: there is no “{word}”. {hint}", what=what, word=clipped(word), hint=hint)
    )


def _likeliest(word: str, names: set[str]) -> list[str]:
    """Shortlist the names that share most pairs of letters with a word.

    difflib is slow over thousands.
    """
    pairs = {word[at : at + 2] for at in range(min(len(word), _LONGEST_ECHO) - 1)}
    size = len(word)
    ranked = (
        (abs(len(name) - size) - 2 * sum(map(name.__contains__, pairs)), name)
        for name in names
        if size <= 2 * len(name) <= 4 * size  # no other can be close enough
    )
    return [name for _rank, name in heapq.nsmallest(_MOST_COMPARED, ranked)]


def listed(options: Sequence[str | Localized]) -> Text:
    """List as many names as a message has room for, and count the rest."""
    shown = [clipped(one) if isinstance(one, str) else one for one in options[:_LONGEST_LIST]]
    sizes = (len(one if isinstance(one, str) else one.spellings("en")) + 2 for one in shown)
    ends = list(accumulate(sizes))
    if sum(end <= _LONGEST_LIST for end in ends) == len(options):
        return join(shown)
    count = max(1, sum(end <= _LONGEST_SAMPLE for end in ends))
    return _("{some} and {count} more", some=join(shown[:count]), count=len(options) - count)


def clipped(word: str) -> str:
    """Return a word cut to the length at which a message repeats it."""
    return word if len(word) <= _LONGEST_ECHO else word[: _LONGEST_ECHO - 1] + "…"
