"""Parses JSON so that every value knows its place, and a refusal can name the line."""

from __future__ import annotations

import json
import math
import re
import unicodedata
from typing import Any, NamedTuple

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _, join, tidy_text
from dungeons_tui.importers import limits
from dungeons_tui.importers.decoding import at_line

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,:]*")
_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"|([\[{])|([\]}])')
_LINE_OF_JSON = re.compile(r"\{[^\n]*\}\s*\n\{")
_LARGEST = 2**33  # a donjon cell has 32 bits
_LONGEST_TEXT = 4000


def clean(text: str) -> str:
    """Makes a text one printable line of a bounded length."""
    text = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_TEXT]).split())
    return text if text.isprintable() else tidy_text(text)


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _child(text: str, at: int, step: str | int) -> int | None:
    """Finds where a key's or an index's value begins, inside the table or list that begins `at`."""
    if text[at] not in "[{":
        return None
    keyed, at, index = text[at] == "{", _skip(text, at + 1), 0
    while text[at] not in "]}":
        key: str | int = index
        if keyed:
            key, at = _DECODER.raw_decode(text, at)
            at = _skip(text, at)
        if key == step:
            return at
        at, index = _skip(text, _DECODER.raw_decode(text, at)[1]), index + 1
    return None


class Node(NamedTuple):
    """Represents a value, with the text that it came from and the keys that lead to it."""

    value: Any
    source: str
    path: tuple[str | int, ...] = ()

    def refusal(self, cause: Text) -> InvalidError:
        at = _skip(self.source, 0)
        for step in self.path:
            if (inner := _child(self.source, at, step)) is None:
                break
            at = inner
        place = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in self.path)
        return at_line(self.source.count("\n", 0, at) + 1, join((place.lstrip("."), cause), ": "))

    def _mismatch(self, expected: Text) -> InvalidError:
        if self.value is None:
            return self.refusal(_("it is missing"))
        found = json.dumps(self.value, ensure_ascii=False)[:40]
        return self.refusal(_("expected {expected}, found {found}", expected=expected, found=found))

    def _table(self) -> dict[str, Any]:
        if self.value is not None and not isinstance(self.value, dict):
            raise self._mismatch(_("a table"))
        return self.value or {}

    def field(self, key: str) -> Node:
        return Node(self._table().get(key), self.source, (*self.path, key))

    def fields(self) -> dict[str, Node]:
        return {key: self.field(key) for key in self._table()}

    def each(self) -> list[Node]:
        """Returns a list's entries. A list that is absent is empty."""
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self._mismatch(_("a list"))
        if len(self.value) > limits.LIST:
            raise self.refusal(_("it has more than {most} entries", most=limits.LIST))
        return [Node(one, self.source, (*self.path, n)) for n, one in enumerate(self.value)]

    def number(self) -> float:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,10}(\.[0-9]+)?", value):
            value = float(value)  # some exporters quote their numbers
        if type(value) not in (int, float) or not abs(value) < _LARGEST:
            raise self._mismatch(_("a number"))
        return float(value)

    def whole(self) -> int:
        if (number := self.number()) != math.floor(number):
            raise self._mismatch(_("a whole number"))
        return int(number)

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self._mismatch(_("text"))
        return "" if self.value is None else clean(str(self.value))

    def point(self) -> tuple[float, float]:
        return self.field("x").number(), self.field("y").number()


def _too_deep(text: str) -> InvalidError:
    depth = at = 0
    for token in _BRACKETS.finditer(text):
        depth, at = depth + bool(token[1]) - bool(token[2]), token.start()
        if depth > limits.NESTING:
            break
    return at_line(text.count("\n", 0, at) + 1, limits.TOO_DEEP)


def parse(text: str) -> Node:
    if _LINE_OF_JSON.match(text):  # a record on each line, as in Foundry's older compendiums
        text = "[" + re.sub(r"\}(?=\s*\n\{)", "},", text) + "]"
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InvalidError(_("it is cut short at line {line}", line=error.lineno)) from error
        cause = _("it is not valid JSON at column {column}", column=error.colno)
        found = f"“{text[error.pos : error.pos + 20].strip()}”"
        raise at_line(error.lineno, join((cause, found), ": ")) from error
    except RecursionError as error:
        raise _too_deep(text) from error
    except ValueError as error:
        digits = re.search("[0-9]{640}", text)
        line = text.count("\n", 0, digits.start() if digits else 0) + 1
        raise at_line(line, _("a number is too long")) from error
    level = [value]
    for _depth in range(limits.NESTING):
        inside = (one.values() if type(one) is dict else one for one in level)
        level = [one for some in inside for one in some if type(one) in (dict, list)]
    if level:
        raise _too_deep(text)
    return Node(value, text)
