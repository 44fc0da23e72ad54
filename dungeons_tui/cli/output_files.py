"""Writes the file that a command is told to write, and replaces nothing unasked."""

from __future__ import annotations

import os
import re
from pathlib import Path

from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file, writing

_HEAD_BYTES = 2**16
# A save or its backup begins with a seed, and a journal with its campaign's id.
_CAMPAIGN_KEY = re.compile(rb"^[ \t]*(?:seed|campaign)[ \t]*=", re.MULTILINE)


def check_target(path: Path, *, force: bool) -> None:
    """Refuse a file that exists, unless forced, and a campaign's file even then."""
    with writing(path):
        if _is_campaign_file(Path(os.path.realpath(path))):
            raise InvalidError(
                _("{path} belongs to a campaign. Name another file.", path=str(path))
            )
    if exists(path) and not force:
        raise InvalidError(
            _("{path} exists already. Name another file, or add --force.", path=str(path))
        )


def _is_campaign_file(path: Path) -> bool:
    """Tell whether a file belongs to a campaign.

    A damaged save is known by its journal, and a renamed one by what it holds.
    """
    if path.name.lower().endswith(paths.JOURNAL):
        return True
    if path.suffix == paths.SUFFIX and exists(paths.journal_of(path)):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES).replace(b"\0", b"")  # an editor may have saved UTF-16
    return bool(_CAMPAIGN_KEY.search(head))


def _is_a_stream(path: Path) -> bool:
    """Tell whether a path is a pipe or a device, which holds nothing that could be lost."""
    return path.is_fifo() or path.is_char_device()


def check_writable(path: Path, *, force: bool) -> None:
    """Refuse what `write_output` would, and leave no file behind."""
    with writing(path):
        if _is_a_stream(path):
            return
        check_target(path, force=force or path.is_dir())  # opening a folder names that cause
        new = not path.exists()
        path.open("a").close()
        if new:
            path.resolve().unlink()


def write_output(path: Path, data: bytes, *, force: bool) -> None:
    """Write to a file, or to a stream such as /dev/stdout."""
    check_writable(path, force=force)  # a file may have come meanwhile
    with writing(path):
        if _is_a_stream(path):
            path.write_bytes(data)
        else:
            replace_file(path, data)
