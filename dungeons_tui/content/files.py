"""Reads text and TOML files, however an editor saved them."""

from __future__ import annotations

import codecs
import errno
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli  # its wheels are compiled, and read over three times as fast as tomllib

from dungeons_tui import code_cache
from dungeons_tui.content.encodings import decode
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _

MAX_BYTES = 16 * 2**20
_MOST_BRACKETS = 2**20  # each may begin a table or a list, which costs far more than its byte
_DEEPEST = 64
_LONGEST_NUMBER = 1024  # bits

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the data inside the package; a checkout keeps it beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

_CAUSES = {
    errno.ENOENT: _("there is no such file or folder"),
    errno.ENOSPC: _("the disk is full"),
    errno.EDQUOT: _("the disk is full"),
    errno.EACCES: _("permission is denied"),
    errno.EPERM: _("permission is denied"),
    errno.EROFS: _("the disk is read-only"),
    errno.EISDIR: _("it is a folder"),
    errno.ENOTDIR: _("a part of the path is not a folder"),
    errno.EEXIST: _("a file is in the way"),
    errno.ENAMETOOLONG: _("the name is too long"),
}


class FileError(DungeonsError):
    """A file cannot be read or written."""


class DamagedError(FileError):
    """A file was read, but does not hold what it should."""


def cause_of(error: OSError) -> Text:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))


def exists(path: Path) -> bool:
    """Tell whether anything has this path.

    Unlike `Path.exists` it never raises: the read or write that follows names the cause.
    """
    return os.path.lexists(path)


def file_stamp(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever the file is written or replaced."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_ino, facts.st_mtime_ns, facts.st_size


def damaged(path: Path, cause: Text) -> DamagedError:
    return DamagedError(_("{path} is damaged: {cause}.", path=str(path), cause=cause))


def unreadable(path: Path, cause: Text) -> FileError:
    return FileError(_("Cannot read {path}: {cause}.", path=str(path), cause=cause))


def read_part(path: Path, size: int, start: int = 0) -> bytes:
    try:
        with path.open("rb") as file:
            if start:  # a pipe cannot seek
                file.seek(start)
            return file.read(size)
    except OSError as error:
        raise unreadable(path, cause_of(error)) from error


def peek(path: Path, size: int) -> bytes:
    """Return the start of a file, or nothing if it cannot be read."""
    with suppress(FileError):
        return read_part(path, size)
    return b""


def _read_bytes(path: Path, most_bytes: int) -> bytes:
    if len(data := read_part(path, most_bytes + 1)) > most_bytes:
        raise damaged(path, _("it is larger than {limit} MiB", limit=most_bytes >> 20))
    return data


def read_authored_toml(path: Path, most_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """Read a pack or an adventure, in whichever encoding its author's editor chose."""
    if (decoded := decode(_read_bytes(path, most_bytes))) is None:
        raise damaged(path, _("it is not text"))
    return _parse(path, decoded.text)


def read_toml(path: Path, most_bytes: int = MAX_BYTES) -> dict[str, Any]:
    """Read a file that the game wrote. A byte that is not Unicode is damage, so none is guessed."""
    return _parse_unicode(path, _read_bytes(path, most_bytes))


def read_data(name: str) -> dict[str, Any]:
    """Read a file of `data/`, which is parsed again only when it has changed."""
    data = _read_bytes(path := DATA / name, MAX_BYTES)
    return code_cache.made_from(data, lambda: _parse_unicode(path, data))


def _parse_unicode(path: Path, data: bytes) -> dict[str, Any]:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise damaged(path, _("line {line} is not UTF-8 text", line=line)) from error
    return _parse(path, text)


def _parse(path: Path, text: str) -> dict[str, Any]:
    if "\r" in text:  # looking is far quicker than the search, and a save may be large
        text = re.sub(r"\r+\n?", "\n", text)
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise damaged(path, _("it has more than {most} entries in all", most=_MOST_BRACKETS))
    try:
        table = tomli.loads(text)
        _check_limits(table, 0)
    except tomli.TOMLDecodeError as error:
        raise damaged(path, _syntax_error(error, text)) from error
    except (RecursionError, ValueError) as error:
        raise damaged(path, _("a value is too long or too deeply nested")) from error
    return table


def _check_limits(value: object, depth: int) -> None:
    """Refuse a value that is too deep or too large.

    Dotted keys nest, and hexadecimal numbers grow, past what Python can print.
    """
    if depth > _DEEPEST or (isinstance(value, int) and value.bit_length() > _LONGEST_NUMBER):
        raise ValueError
    if isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            _check_limits(part, depth + 1)


def _syntax_error(error: tomli.TOMLDecodeError, text: str) -> Text:
    place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
    if place is None:
        return _("it is cut short at line {line}", line=text.count("\n") + 1)
    if "\u00a0" in text.split("\n")[int(place[2]) - 1]:  # pasted from a page, and invisible
        return _("line {line} has a no-break space; type that line again", line=place[2])
    return _("line {line} is not valid TOML ({detail})", line=place[2], detail=place[1])
