"""Reads the file to import, within the limits on its size."""

from __future__ import annotations

import re
import stat
from pathlib import Path

from dungeons_tui.content.encodings import decode
from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.importers import limits
from dungeons_tui.importers.report import Report

_PICTURE = re.compile(r'"image"\s{0,20}:\s{0,20}"(?=[^"]{4096})')
_DOS_END_OF_FILE = b"\x1a"


def at_line(line: int, cause: Text) -> InvalidError:
    return InvalidError(_("line {line}: {cause}", line=line, cause=cause))


def read_bytes(path: Path) -> bytes:
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):  # a pipe or a device might never end
            raise InvalidError(_("it is not a file"))
        if facts.st_size > limits.FILE_BYTES:
            raise InvalidError(_("it is larger than {limit} MiB", limit=limits.FILE_BYTES >> 20))
        return path.read_bytes()
    except OSError as error:
        raise InvalidError(cause_of(error)) from error


def _without_picture(text: str) -> str:
    """Cuts out the one string that is nearly all of a large Universal VTT file."""
    if (found := _PICTURE.search(text)) is None:
        return text
    end = text.find('"', found.end())
    return text if end < 0 or text[end - 1] == "\\" else text[: found.end()] + "…" + text[end:]


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def as_text(data: bytes, report: Report) -> str:
    decoded = decode(data.removesuffix(_DOS_END_OF_FILE))
    if decoded is None:
        raise InvalidError(_("it is not text, nor a workbook"))
    if not decoded.encoding.startswith(("utf", "ascii")):
        said = _("The file is not UTF-8, and was read as {name}", name=decoded.encoding)
        report.add("approximated", said)
    text = _without_picture(decoded.text)
    if len(text) > limits.TEXT_BYTES:
        raise InvalidError(
            _(
                "it is larger than {limit} MiB, not counting a map's picture",
                limit=limits.TEXT_BYTES >> 20,
            )
        )
    return with_plain_line_ends(text.lstrip("\ufeff"))
