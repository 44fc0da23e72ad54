"""Saves the file of an adventure or a pack that is being edited."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import tomli
from tomlkit.exceptions import TOMLKitError

from dungeons_tui.campaign.adventures import write_text
from dungeons_tui.content.encodings import decode
from dungeons_tui.content.files import MAX_BYTES, exists, file_stamp, peek
from dungeons_tui.content.toml_updating import updated_toml
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.storage.atomic_write import replace_file

Table: TypeAlias = Mapping[str, Any]


def _bytes_of(path: Path) -> bytes:
    return peek(path, MAX_BYTES)


class AuthoredFile:
    """Saves changes into the text that was read, so that a person's comments and layout stay."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp = file_stamp(path)
        self._data = _bytes_of(path)

    def _edited(self, old: Table, new: Table, is_right: Callable[[Table], bool]) -> str | None:
        if self._data == readable_toml(old).encode():
            return readable_toml(new)
        with suppress(DungeonsError, TOMLKitError, ValueError, LookupError):
            decoded = decode(self._data)
            text = updated_toml(decoded.text if decoded else "", old, new)
            if is_right(tomli.loads(text)):
                return text
        return None

    def save(self, old: Table, new: Table, is_right: Callable[[Table], bool]) -> Path | None:
        """Write the changes. `is_right` tells whether a table that is read back means `new`.

        What would be lost is first copied to a file, whose path is returned: another program's
        changes, or a text whose layout the changes cannot be fitted into.
        """
        text, found = self._edited(old, new, is_right), _bytes_of(self.path)
        copy = self._back_up(found) if found and (text is None or found != self._data) else None
        write_text(self.path, text := text or readable_toml(new))
        self.stamp, self._data = file_stamp(self.path), text.encode()
        return copy

    def _back_up(self, data: bytes) -> Path:
        copy, number = self.path.with_name(f"{self.path.name}.bak"), 1
        while exists(copy) and _bytes_of(copy) != data:
            number += 1
            copy = self.path.with_name(f"{self.path.name}.bak{number}")
        replace_file(copy, data)
        return copy
