"""Rolls free dice expressions, as people type them in Avrae and Foundry: 2d6+1, 4d6k3, 1d20 adv.

Avrae's own library, `d20`, is not used. It rolls only with the global `random`, builds its parser
on import (a quarter of a second), complains only in English, refuses `2d20kh` and `3d6!`, and
takes `4d6k3` to keep the threes.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from attrs import frozen

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, plain_signs, tidy_text

MAX_LENGTH = 200
MAX_DICE = 100
MAX_ROLLED = 1000  # with rerolls and explosions
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_DEPTH = 10

# These are matched against text in lower case. Before a number, `x` multiplies.
_DICE = r"([0-9]*)[dдк]([0-9]+|%|f)"
_TIMES = r"\*|[xх×](?=\s*(?:[0-9(]|[dдк][0-9]))"
_MODIFIER = rf"(?!{_TIMES})(min?|max?|[kdp][hl]?|r[roa]?|xo?|cs|e|!)(?:(<=|>=|[<>=]|)([0-9]+))?"
_SPACED_MODIFIER = r"\s+(?=(?:[kd][hl]|[kr][ro]?[<>=0-9]|!)[a-z<>=!0-9]*)"
_ADVANTAGE = r"(?<!\S)(?:adv|advantage|преим|(?:с )?преимущество?м?)(?!\S)"
_DISADVANTAGE = r"(?<!\S)(?:dis|disadv|disadvantage|помеха|с помехой)(?!\S)"
# A comment that holds one of these may be a part of the sum, so it is refused.
_ARITHMETIC = rf"^{_MODIFIER}(?<=[0-9])\b|\b[0-9]*[dдк][0-9%]|(?:[+*×/]|(?<!\w)-)\s*[0-9]"

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@frozen
class DiceResult:
    expression: str
    working: str
    faces: tuple[int, ...]
    total: int

    def __str__(self) -> str:
        return f"{self.expression}: {self.working} = {self.total}"


def roll_expression(expression: str, dice: Dice) -> DiceResult:
    if len(expression) > MAX_LENGTH:
        raise InvalidError(_("A dice expression has at most {limit} characters.", limit=MAX_LENGTH))
    reader = _Reader(tidy_text(expression), dice)
    total, working = reader.whole()
    return DiceResult(reader.expression, working, tuple(reader.faces), total)


class _Reader:
    """Reads an expression from the left and rolls as it goes. A part gives a value and working."""

    def __init__(self, expression: str, dice: Dice) -> None:
        self.expression, self._dice = expression, dice
        self.faces: list[int] = []
        self._named = 0  # dice, without rerolls and explosions
        text, better = re.subn(_ADVANTAGE, "", plain_signs(expression).lower())
        self._rest, worse = re.subn(_DISADVANTAGE, "", text)
        # It waits for the first lone d20. Advantage and disadvantage cancel out.
        self._pick = None if bool(better) == bool(worse) else max if better else min

    def whole(self) -> tuple[int, str]:
        self._take(r"\s*[/!]r(?:oll)?\s")  # pasted with the other program's command
        result = self._sum(0)
        comment = self._rest.strip()
        is_words = re.match(r"\s+[(\"']?[^\W\d]", self._rest) and not re.search(
            _ARITHMETIC, comment
        )
        if comment and not (comment.startswith("#") or is_words):
            raise self._malformed()
        if self._pick:
            raise InvalidError(_("Advantage and disadvantage need a single d20, as in 1d20+2 adv."))
        return result

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := re.match(pattern, self._rest):
            self._rest = self._rest[match.end() :]
        return match

    def _malformed(self) -> InvalidError:
        return InvalidError(
            _("“{text}” is not a dice expression. Try 2d6+1 or 4d6kh3.", text=self.expression)
        )

    def _sum(self, depth: int) -> tuple[int, str]:
        if depth > MAX_DEPTH:
            raise InvalidError(_("Brackets go at most {limit} deep.", limit=MAX_DEPTH))
        total = 0
        working: list[str] = []
        while (signs := self._take(r"(?:\s*[-+])+")) or not working:
            negative = signs is not None and signs[0].count("-") % 2
            value, shown = self._product(depth)
            total += -value if negative else value
            working.append(f"− {shown}" if negative else f"+ {shown}" if working else shown)
        return total, " ".join(working)

    def _product(self, depth: int) -> tuple[int, str]:
        value, shown = self._labelled(depth)
        while True:
            if self._take(rf"\s*(?:{_TIMES})"):
                times, factor = self._labelled(depth)
                value, shown = value * times, f"{shown}×{factor}"
            elif divisor := self._take(r"\s*//?\s*(0*[1-9][0-9]*)"):
                value, shown = value // _number(divisor[1]), f"{shown}/{divisor[1]}"
                self._skip_labels()
            else:
                return value, shown

    def _skip_labels(self) -> None:
        self._take(r"(?:\s*\[[^\[\]]*\])+")

    def _labelled(self, depth: int) -> tuple[int, str]:
        if dice := self._take(rf"\s*{_DICE}"):
            result = self._roll(int(dice[1] or 1), dice[2])
        elif number := self._take(r"\s*([0-9]+)"):
            result = _number(number[1]), str(int(number[1]))
        elif bracket := self._take(r"\s*([({])"):
            result = self._bracketed(depth + 1, ")" if bracket[1] == "(" else "}")
        else:
            raise self._malformed()
        self._skip_labels()
        return result

    def _bracketed(self, depth: int, closing: str) -> tuple[int, str]:
        """Read one sum in brackets, or several to keep some of: {1d8,1d6}kh."""
        parts = [self._sum(depth)]
        while self._take(r"\s*,"):
            parts.append(self._sum(depth))
        if not self._take(rf"\s*\{closing}"):
            raise self._malformed()
        values, shown = [value for value, _shown in parts], ", ".join(part[1] for part in parts)
        if parts[1:] and (keep := self._take(r"([kdp][hl]?)([0-9]*)")):
            values = _kept(values, keep[1], "", int(keep[2] or 1))
        return sum(values), f"({shown})" + (f"→{sum(values)}" if parts[1:] else "")

    def _roll(self, count: int, kind: str) -> tuple[int, str]:
        sides = {"%": 100, "f": 3}.get(kind) or int(kind)
        self._named += count
        if count < 1 or self._named > MAX_DICE:
            raise InvalidError(_("Roll from 1 to {limit} dice at a time.", limit=MAX_DICE))
        if not 2 <= sides <= MAX_SIDES:
            raise InvalidError(_("A die has from 2 to {limit} sides.", limit=MAX_SIDES))
        first = len(self.faces)
        values = [self._die(sides) for _die in range(count)]
        if self._pick and (count, sides) == (1, 20):
            values, self._pick = [self._pick(values[0], self._die(sides))], None
        if kind == "f":  # a Fate die is a d3 that counts as −1, 0 or 1
            values = [face - 2 for face in values]
        else:
            while modifiers := self._take(rf"(?:{_SPACED_MODIFIER})?(?:{_MODIFIER})+(?![^\Wxх])"):
                for name, sign, digits in re.findall(_MODIFIER, modifiers[0]):
                    values = self._modified(values, sides, name, sign, digits)
        rolled = self.faces[first:]
        shown = "".join(f"[{face}]" for face in rolled)
        return sum(values), shown if sorted(values) == sorted(rolled) else f"{shown}→{sum(values)}"

    def _die(self, sides: int) -> int:
        if len(self.faces) == MAX_ROLLED:
            raise _endless()
        self.faces.append(self._dice.roll(len(self.faces), sides, None))
        return self.faces[-1]

    def _modified(
        self, values: list[int], sides: int, name: str, sign: str, digits: str
    ) -> list[int]:
        if name[0] in "kdp":
            return _kept(values, name, sign, int(digits or 1))
        if name[0] == "m":
            if sign or not digits:
                raise self._malformed()
            bound = max if name.startswith("mi") else min
            return [bound(value, _number(digits)) for value in values]
        matches = _matching(sign, int(digits or (1 if name[0] == "r" else sides)))
        if name == "cs":
            return [int(matches(value)) for value in values]
        if name in ("r", "ro"):
            return [self._die(sides) if matches(value) else value for value in values]
        if name in ("ra", "xo"):
            again = [value for value in values if matches(value)][: 1 if name == "ra" else None]
            return values + [self._die(sides) for _value in again]
        if all(map(matches, range(1, sides + 1))):
            raise _endless()
        values = list(values)
        for value in values:  # which grows, since a new die may match as well
            if matches(value):
                values.append(self._die(sides))
        return [value for value in values if name != "rr" or not matches(value)]


def _matching(sign: str, number: int) -> Callable[[int], bool]:
    return lambda value: _COMPARISONS.get(sign, operator.eq)(value, number)


def _kept(values: list[int], name: str, sign: str, number: int) -> list[int]:
    """Apply an expression's keep or drop rule to its dice.

    `k` keeps the highest and `d` drops the lowest, unless told which. Avrae drops with `p`.
    """
    keeps = name[0] == "k"
    if sign or name == "p":
        return [value for value in values if _matching(sign, number)(value) == keeps]
    count = number if keeps else len(values) - number
    if not 1 <= count <= len(values):
        raise InvalidError(_("Keep from 1 to {limit} of these dice.", limit=len(values)))
    return sorted(values, reverse=name not in ("kl", "dh", "ph"))[:count]


def _endless() -> InvalidError:
    return InvalidError(_("That would roll again and again, past {limit} dice.", limit=MAX_ROLLED))


def _number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise InvalidError(_("A number in a roll is at most {limit}.", limit=MAX_NUMBER))
    return int(digits)
