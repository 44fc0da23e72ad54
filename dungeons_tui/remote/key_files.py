"""Reads the files that hold keys and certificates."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.content.files import MAX_BYTES, read_part


def read_key_file(path: Path) -> str:
    return read_part(path, MAX_BYTES).decode("utf-8-sig", "replace")
