"""Defines the figures that the benchmark's parts yield, and makes their table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from scripts.tables import markdown_table

_BOLD = "**"


class Figure(NamedTuple):
    """Holds one cell of a table. Figures with the same `measure` share a row, and so a target."""

    measure: str
    text: str
    target: str = ""
    column: str = "Figure"

    @property
    def missed(self) -> bool:
        return _BOLD in self.text


def judged(text: str, met: bool) -> str:
    """Put a number in bold if it misses its target."""
    return text if met else f"{_BOLD}{text}{_BOLD}"


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.02 else 0}f} ms"


def ratio(ours: float, baseline: float, target: float) -> str:
    """Give a time as a multiple of its baseline, followed by both times."""
    times = judged(f"{ours / baseline:.2f}×", ours / baseline <= target)
    return f"{times} ({ms(ours)} against {ms(baseline)})"


def as_table(figures: Sequence[Figure]) -> str:
    columns = list(dict.fromkeys(one.column for one in figures))
    targets = {one.measure: one.target for one in figures}
    cells = {(one.measure, one.column): one.text for one in figures}
    rows = (
        [measure, *(cells.get((measure, column), "") for column in columns), target]
        for measure, target in targets.items()
    )
    return markdown_table(["Measure", *columns, "Target"], rows)
