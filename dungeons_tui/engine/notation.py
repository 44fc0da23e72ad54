"""Free dice expressions such as 2d6+1 or 4d6kh3."""

from __future__ import annotations

import re

from attrs import frozen

from dungeons_tui.engine.dice import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, tidy

MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000

_TERM = re.compile(
    r"\s*(?P<sign>[-+−]?)\s*"
    r"(?:(?P<count>[0-9]*)[dдк](?P<sides>[0-9]+)(?:k(?P<end>[hl])(?P<keep>[0-9]+))?"
    r"|(?P<number>[0-9]+))"
    r"(?:\s*[*xх×]\s*(?P<times>[0-9]+))?\s*",
    re.IGNORECASE,
)


@frozen
class Throw:
    expression: str
    working: str
    faces: tuple[int, ...]
    total: int

    def __str__(self) -> str:
        return f"{self.expression}: {self.working} = {self.total}"


def throw(expression: str, dice: Dice) -> Throw:
    if len(expression) > MAX_LENGTH:
        raise InvalidError(_("A dice expression has at most {limit} characters.", limit=MAX_LENGTH))
    expression = tidy(expression)
    faces: list[int] = []
    working: list[str] = []
    total = at = 0
    while at == 0 or at < len(expression):
        term = _TERM.match(expression, at)
        if term is None or (at and not term["sign"]):
            raise InvalidError(
                _("“{text}” is not a dice expression. Try 2d6+1 or 4d6kh3.", text=expression)
            )
        value, shown = _term(term, dice, faces)
        negative = term["sign"] in ("-", "−")
        total += -value if negative else value
        working.append(f"− {shown}" if negative else f"+ {shown}" if at else shown)
        at = term.end()
    return Throw(expression, " ".join(working), tuple(faces), total)


def _term(term: re.Match[str], dice: Dice, faces: list[int]) -> tuple[int, str]:
    if term["number"]:
        value = _number(term["number"])
        shown = str(value)
    else:
        count, sides = int(term["count"] or 1), int(term["sides"])
        if count < 1 or len(faces) + count > MAX_DICE:
            raise InvalidError(_("Roll from 1 to {limit} dice at a time.", limit=MAX_DICE))
        if not 2 <= sides <= MAX_SIDES:
            raise InvalidError(_("A die has from 2 to {limit} sides.", limit=MAX_SIDES))
        keep = int(term["keep"] or count)
        if not 1 <= keep <= count:
            raise InvalidError(_("Keep from 1 to {limit} of these dice.", limit=count))
        rolled = [dice.roll(len(faces) + index, sides, None) for index in range(count)]
        faces.extend(rolled)
        value = sum(sorted(rolled, reverse=term["end"] in ("h", "H"))[:keep])
        shown = "".join(f"[{face}]" for face in rolled) + (f"→{value}" if keep < count else "")
    if term["times"]:
        times = _number(term["times"])
        return value * times, f"{shown}×{times}"
    return value, shown


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise InvalidError(_("A number in a roll is at most {limit}.", limit=MAX_NUMBER))
    return int(digits)
