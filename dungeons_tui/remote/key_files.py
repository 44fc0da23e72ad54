"""Reads the files that hold keys and certificates."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.content.files import MAX_BYTES, FileError, cause_of
from dungeons_tui.engine.text import _


def read_key_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES).decode("utf-8-sig", "replace")
    except OSError as error:
        raise FileError(
            _("Cannot read {path}: {cause}.", path=str(path), cause=cause_of(error))
        ) from error
