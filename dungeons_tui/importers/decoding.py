"""A file's text, in whatever encoding it was saved."""

from __future__ import annotations

import codecs
import re
import stat
from pathlib import Path

from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.importers import limits
from dungeons_tui.importers.report import Report

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SAMPLE = 2**16
_PICTURE = re.compile(r'"image"\s{0,20}:\s{0,20}"(?=[^"]{4096})')
_BINARY = re.compile("[\x00-\x08]")
# Old encodings that a spreadsheet may choose, and the commonest letters that they are used for.
_CYRILLIC = (("windows-1251", "koi8-r", "cp866", "mac-cyrillic"), "оеаинтсрлОЕАИГСК")
_WESTERN = (("windows-1252", "mac-roman", "cp850"), "éèêàáâäçíïñóôöúüßÉÄÖÜ’–—½¼\u00a0")


def at_line(line: int, cause: Text) -> InvalidError:
    return InvalidError(_("line {line}: {cause}", line=line, cause=cause))


def _bytes(path: Path) -> bytes:
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):  # a pipe or a device might never end
            raise InvalidError(_("it is not a file"))
        if facts.st_size > limits.FILE_BYTES:
            raise InvalidError(_("it is larger than {limit} MiB", limit=limits.FILE_BYTES >> 20))
        return path.read_bytes()
    except OSError as error:
        raise InvalidError(cause_of(error)) from error


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > 10 * min(even, odd) + 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _old_encoding(data: bytes, start: int) -> str | None:
    """None for UTF-8 with a damaged byte. Russian words are runs of high bytes; accents are not."""
    sample = data[max(0, start - _SAMPLE) : start + _SAMPLE]
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    as_utf8 = sample.decode("utf-8", "replace")
    if 2 * as_utf8.count("\ufffd") < high:
        return None
    runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample)))
    encodings, letters = _CYRILLIC if 2 * runs > high else _WESTERN
    return max(encodings, key=lambda one: sum(map(sample.decode(one, "ignore").count, letters)))


def _decoded(data: bytes, report: Report) -> str:
    encoding = _encoding(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InvalidError(_("it is a workbook or an archive; save the sheet as CSV"))
    start = data[:_SAMPLE].decode(encoding, "ignore")
    if binary := _BINARY.search(start):
        cause = _("it is not text; an import needs JSON, Universal VTT or CSV")
        raise at_line(start.count("\n", 0, binary.start()) + 1, cause)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        old = _old_encoding(data, error.start) if encoding == "utf-8" else None
        if old is None:
            line = data[: error.start].decode(encoding, "ignore").count("\n") + 1
            raise at_line(line, _("it is not {encoding} text", encoding=encoding)) from error
    report.add("approximated", _("The file is not UTF-8, and was read as {name}", name=old))
    return data.decode(old, "replace")


def _without_picture(text: str) -> str:
    """Nearly all of a large Universal VTT file is one string, which nothing here needs."""
    if (found := _PICTURE.search(text)) is None:
        return text
    end = text.find('"', found.end())
    return text if end < 0 or text[end - 1] == "\\" else text[: found.end()] + "…" + text[end:]


def read_text(path: Path, report: Report) -> str:
    text = _without_picture(_decoded(_bytes(path), report))
    if len(text) > limits.TEXT_BYTES:
        raise InvalidError(
            _(
                "it is larger than {limit} MiB, not counting a map's picture",
                limit=limits.TEXT_BYTES >> 20,
            )
        )
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text
