"""Writing files so that a crash or a full disk leaves the old one whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from dungeons_tui.content.files import FileError, cause_of, exists
from dungeons_tui.engine.text import _


class WriteError(FileError):
    """Nothing was changed, and saving elsewhere may work."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(
            _("Cannot write {path}: {cause}.", path=str(path), cause=cause_of(error))
        ) from error


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """A private file is for its owner alone, from its first byte."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    temporary = target.parent / f"{target.name}.tmp"
    with writing(path):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            temporary.unlink(missing_ok=True)
            temporary.touch(0o600 if private else 0o666)
            with temporary.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()


def set_aside(path: Path, why: str) -> Path:
    """Rename a file that is in the way. Nothing is ever overwritten."""
    names = (path.parent / f"{path.name}.{why}{n or ''}" for n in count())
    aside = next(name for name in names if not exists(name))
    with writing(path):
        path.rename(aside)
    return aside
