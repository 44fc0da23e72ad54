"""Fills the blanks in a rulebook's prose from the content, so that it follows a pack's numbers.

A blank names a number as a pack would: `{numbers.hp}`, `{calling.monk.blows.0}`. A step may list
several keys, `{calling.priest,giant.slots}`, whose numbers are shown once if they agree and as
"6/8" if not. Wordings may follow, with `#` for the number: first those for exact values, then the
language's plural forms, as in `{numbers.coins|=0 no coins|# coin|# coins}`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

import attrs

from dungeons_tui.content.records import Named, Rule
from dungeons_tui.engine.text import Localized

_BLANK = re.compile(r"\{(\w+)\.([\w.,-]+)((?:\|[^{}|]*)*)\}")
_AND = Localized(" and ", " и ")
_NO_NUMBER = "–"  # a pack has taken it away, such as the Monk's blows


class Blanks:
    """Holds the numbers that prose may name: the content's, and under `derived` the game's."""

    def __init__(
        self, content: attrs.AttrsInstance, derived: Mapping[str, int] | None = None
    ) -> None:
        self._roots = {**_children(content), "derived": derived}
        self._levels: dict[int, Mapping[str, object]] = {}  # by identity: a list may be long

    def rule(self, rule: Rule) -> Rule:
        text, rulings = (tuple(map(self.text, texts)) for texts in (rule.text, rule.rulings))
        return attrs.evolve(rule, text=text, rulings=rulings)

    def text(self, text: Localized) -> Localized:
        return Localized(
            _BLANK.sub(partial(self._fill, "en"), text.en),
            _BLANK.sub(partial(self._fill, "ru"), text.ru),
        )

    def _level(self, value: object) -> Mapping[str, object]:
        if id(value) not in self._levels:
            self._levels[id(value)] = _children(value)
        return self._levels[id(value)]

    def _fill(self, language: str, blank: re.Match[str]) -> str:
        root, path, wordings = blank.groups()
        if root not in self._roots:  # a pack's own braces are only text
            return blank[0]
        found = [self._roots[root]]
        for step in path.split("."):
            keys = dict.fromkeys(step.split(","))
            found = [
                level[key] for level in map(self._level, found) for key in keys if key in level
            ]
        if len(found) == 1 and isinstance(series := found[0], tuple):
            words = [str(number) for number in series if isinstance(number, int)]
            return _AND.spellings(language).join(filter(None, (", ".join(words[:-1]), *words[-1:])))
        numbers = [int(value) for value in found if isinstance(value, int)]
        return _worded(numbers, wordings.split("|")[1:], language) if numbers else _NO_NUMBER


def _children(value: object) -> Mapping[str, object]:
    """Return what one step of a path may name: a key, a field, or an entry by id or place."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple):
        return {one.id if isinstance(one, Named) else str(at): one for at, one in enumerate(value)}
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else {}  # type: ignore[arg-type]


def _worded(numbers: list[int], wordings: list[str], language: str) -> str:
    shown = "/".join(map(str, numbers if len(set(numbers)) > 1 else numbers[:1]))
    for wording in wordings:
        if wording.startswith(exact := f"={shown} "):
            return wording.removeprefix(exact)
    plurals = [wording for wording in wordings if not wording.startswith("=")] or ["#"]
    return plurals[min(_plural_form(numbers[-1], language), len(plurals) - 1)].replace("#", shown)


def _plural_form(n: int, language: str) -> int:
    if language != "ru":
        return int(n != 1)
    if 11 <= n % 100 <= 14:
        return 2
    return 0 if n % 10 == 1 else 1 if 2 <= n % 10 <= 4 else 2
