"""Reads an xlsx workbook: every sheet that has a bestiary's header."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.importers import limits, unsupported
from dungeons_tui.importers.json_document import clean
from dungeons_tui.importers.monsters.formats import sheet
from dungeons_tui.importers.monsters.formats.sheet import Row
from dungeons_tui.importers.monsters.statblock import StatBlock
from dungeons_tui.importers.report import Report


def _check_archive(data: bytes) -> None:
    """Refuse an archive that would unpack to too much.

    Trusting the stated sizes is safe, since zipfile never unpacks more than they say.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {one.filename: one.file_size for one in archive.infolist()}
    if "xl/workbook.xml" not in members:
        raise InvalidError(unsupported.archive(members))
    if sum(members.values()) > limits.UNPACKED_BYTES:
        cause = _("it is larger than {limit} MiB when unpacked", limit=limits.UNPACKED_BYTES >> 20)
        raise InvalidError(cause)


def _sheets(data: bytes) -> Iterator[tuple[str, list[Row]]]:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False
    )
    left = limits.LIST
    for page in book.worksheets:
        title, rows = clean(page.title), []
        page.reset_dimensions()  # some programs state a wrong size
        for number, row in enumerate(islice(page.iter_rows(values_only=True), left), 1):
            left -= 1
            cells = ["" if one is None else str(one).strip() for one in row[: limits.COLUMNS]]
            if any(cells):
                rows.append(Row(_("{sheet}, row {row}", sheet=title, row=number), cells))
        if not left:
            raise InvalidError(_("it has more than {most} lines", most=limits.LIST))
        yield title, rows


def read(data: bytes, report: Report) -> list[StatBlock]:
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
            sheets = list(_sheets(data))
    except InvalidError:
        raise
    except Exception as error:  # openpyxl passes on whatever zip, XML or its own checks raise
        raise InvalidError(_("it is a damaged workbook or archive")) from error
    blocks: list[StatBlock] = []
    for title, rows in sheets:
        usable = (sheet.is_usable(sheet.columns(row.cells)) for row in rows[: sheet.TITLE_ROWS])
        at = next((at for at, is_header in enumerate(usable) if is_header), len(rows))
        if below := rows[at + 1 :]:
            width = len(rows[at].cells)
            blocks += sheet.read(
                rows[at], (Row(place, cells[:width]) for place, cells in below), report
            )
        elif rows:
            report.add("skipped", _("Sheets with no creatures under “Name” and “HP”"), title)
    if not blocks:
        raise InvalidError(_("no sheet has creatures under the columns “Name” and “HP”"))
    return blocks
