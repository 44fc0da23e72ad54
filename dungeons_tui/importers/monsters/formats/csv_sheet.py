"""Reads a sheet that was saved as CSV, with any of the usual separators."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.importers.decoding import at_line
from dungeons_tui.importers.monsters.formats import sheet
from dungeons_tui.importers.monsters.formats.sheet import Row
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Report

_SEPARATORS = ",;\t|"
_LONGEST_CELL = 2**20


class _Header(NamedTuple):
    usable: bool
    known: int  # columns
    separator: str
    line: int
    cells: list[str]


def _rows(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    # A strict reader tells of a quote that is never closed, but also of a space after one that is.
    text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(_("line {line}", line=line), cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise at_line(line, _("a quotation mark is not closed, or is out of place")) from error


def _header(text: str) -> _Header:
    """Finds the separator and the row that name the most columns. A title may stand above it."""
    best = _Header(False, 0, "", 1, [])
    lines = (one for one in enumerate(io.StringIO(text), 1) if one[1].strip())
    for number, line in islice(lines, sheet.TITLE_ROWS):
        for separator in _SEPARATORS:
            with suppress(InvalidError):  # a title need not be sound CSV
                for row in _rows(line[: 2**15], separator):
                    known = sheet.columns(row.cells)
                    found = _Header(
                        sheet.is_usable(known), len(known), separator, number, row.cells
                    )
                    best = max(best, found, key=lambda one: one[:2])
        if best.usable:
            break
    return best


def fits(text: str) -> bool:
    """Tell whether a text is a sheet.

    A table with bars does not count, since it may only be a summary above stat blocks.
    """
    header = _header(text)
    return header.usable and header.separator != "|"


def read(text: str, report: Report) -> Iterator[StatBlock]:
    header = _header(text)
    if header.known < 2:
        cause = _(
            "it is of no known format: neither JSON, nor a stat block with AC and HP, nor a sheet "
            "whose header has the columns “Name” and “HP”"
        )
        raise at_line(1, cause)
    if not header.usable:
        lacking = "HP" if "name" in sheet.columns(header.cells) else "Name"
        raise at_line(header.line, _("the header has no column “{column}”", column=lacking))
    below = "\n" * header.line + "".join(text.split("\n", header.line)[header.line :])
    titles = Row(_("line {line}", line=header.line), header.cells)
    return sheet.read(titles, _rows(below, header.separator), report)
