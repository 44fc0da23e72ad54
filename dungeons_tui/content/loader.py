"""Reads TOML files as records: a game's content, and what the program keeps for itself."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import DATA, damaged, exists, read_data, read_toml
from dungeons_tui.engine.errors import InvalidError

T = TypeVar("T")


def load_content(folder: str, files: Iterable[str], as_type: type[T]) -> T:
    """Read data files into one record, whose fields are their top-level tables."""
    tables: dict[str, Any] = {}
    for name in files:
        tables |= read_data(f"{folder}/{name}.toml")
    return _as_record(tables, as_type, DATA / folder)


def read_record(path: Path, as_type: type[T]) -> T:
    """Read a file that the program keeps. A missing one is a record with its defaults."""
    return _as_record(read_toml(path) if exists(path) else {}, as_type, path)


def _as_record(table: dict[str, Any], as_type: type[T], source: Path) -> T:
    try:
        return PLAIN.read(table, as_type)
    except InvalidError as error:
        raise damaged(source, error.text) from error
