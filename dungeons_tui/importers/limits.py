"""Limits what an import reads. Each limit is well above real use, and is in docs/import.md."""

from __future__ import annotations

from dungeons_tui.engine.text import _

FILE_BYTES = 256 * 2**20
TEXT_BYTES = 48 * 2**20  # without a map's picture
UNPACKED_BYTES = 32 * 2**20  # of a workbook
PASTED = 50_000  # characters
COLUMNS = 1000  # of a workbook or of JSON; the rest are not read
NESTING = 64
TOO_DEEP = _("it is nested more than {most} levels deep", most=NESTING)
SQUARES = 256  # along either side of a map
CREATURES = 10_000
DRAWN_CELLS = 1_000_000  # by all of a map's rooms or walls, which may lie on top of one another
LIST = 200_000  # entries in any one list, or rows in a sheet
