"""Writes files so that a crash or a full disk leaves the old one whole."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from dungeons_tui.content.files import FileError, cause_of, exists
from dungeons_tui.engine.text import Text, _

WINDOWS = sys.platform == "win32"
_TRIES_ON_WINDOWS = 10
_SECONDS_BETWEEN_TRIES = 0.01


class WriteError(FileError):
    """A file could not be written. Nothing was changed, and saving elsewhere may work."""


def unwritable(path: Path, cause: Text) -> WriteError:
    return WriteError(_("Cannot write {path}: {cause}.", path=str(path), cause=cause))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, cause_of(error)) from error


def replace_file(
    path: Path, *parts: bytes, private: bool = False, like: Path | None = None
) -> None:
    """Write a file whole. It keeps its mode, or takes that of `like`; a new private one is 0600."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    temporary = target.parent / f"{target.name}.tmp"
    with writing(path):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            temporary.unlink(missing_ok=True)
            model = like or target
            temporary.touch(0o600 if private or model.exists() else 0o666)
            with temporary.open("wb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no model, or the file system has no modes
                shutil.copymode(model, temporary)
            _rename(temporary, target)
        finally:
            with suppress(OSError):
                temporary.unlink()


def _rename(source: Path, target: Path) -> None:
    """Rename so that it outlasts a power cut. Windows refuses while somebody reads the target."""
    for tries_left in reversed(range(_TRIES_ON_WINDOWS if WINDOWS else 1)):
        try:
            source.replace(target)
            break
        except PermissionError:
            if not tries_left:
                raise
            time.sleep(_SECONDS_BETWEEN_TRIES)
    with suppress(OSError):  # Windows and some file systems cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path, why: str) -> Path:
    """Rename a file that is in the way. Nothing is ever overwritten."""
    names = (path.parent / f"{path.name}.{why}{n or ''}" for n in count())
    aside = next(name for name in names if not exists(name))
    with writing(path):
        _rename(path, aside)
    return aside
