"""Reads a game's content from its data files."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import DATA, damaged, read_toml
from dungeons_tui.engine.errors import InvalidError

T = TypeVar("T")


def load_content(folder: str, files: Iterable[str], as_type: type[T]) -> T:
    """Read data files into one record, whose fields are their top-level tables."""
    tables: dict[str, Any] = {}
    for name in files:
        tables |= read_toml(DATA / folder / f"{name}.toml")
    try:
        return PLAIN.read(tables, as_type)
    except InvalidError as error:
        raise damaged(DATA / folder, error.text) from error
