"""Tells the report what is changed in one creature on its way into DmD."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from math import floor
from typing import Any

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.enums import Damage, DamageType
from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.statblock import Part
from dungeons_tui.importers.report import Report

MOST = 9999  # HP or damage, as a pack allows


def rounded(number: float) -> int:
    return floor(number + 0.5 + 1e-9)


class Remarks:
    """Fits a creature's values to DmD's limits, and reports each change under its name."""

    def __init__(self, report: Report, name: str) -> None:
        self._report, self.name = report, name

    def defaulted(self, text: Text) -> None:
        self._report.add("defaulted", text, self.name)

    def approximated(self, text: Text) -> None:
        self._report.add("approximated", text, self.name)

    def skipped(self, text: Text, details: Iterable[str], separator: str = ", ") -> None:
        """Reports nothing if there are no details."""
        if said := separator.join(details):
            self._report.add("skipped", text, self.name, said)

    def held(self, what: Text, number: float, least: int, most: int) -> int:
        if isinstance(number, int) and least <= number <= most:
            return number
        if not least <= number <= most:
            self.approximated(
                _("{what} is held to {least}–{most}", what=what, least=least, most=most)
            )
        elif number != floor(number):
            self.approximated(_("{what} is rounded", what=what))
        return max(least, min(most, rounded(number)))

    def given(self, what: Text, value: Any, usual: int) -> float:
        if (number := values.number(value)) is None:
            self.defaulted(
                _("{what} is not given as a number, so it is {usual}", what=what, usual=usual)
            )
        return usual if number is None else number

    def damage_type(self, word: str) -> DamageType | None:
        if word.lower() == values.THUNDER:
            self.approximated(_("Thunder counts as force"))
        return values.type_of(word)

    def damage(self, parts: Iterable[Part], most: int = MOST) -> Damage:
        total: Counter[DamageType] = Counter()
        for amount, word in parts:
            if (kind := self.damage_type(word)) is None:
                self.defaulted(_("Damage of no known type is bludgeoning"))
            total[kind or "bludgeoning"] += amount
        return {kind: self.held(_("Damage"), amount, 0, most) for kind, amount in total.items()}
