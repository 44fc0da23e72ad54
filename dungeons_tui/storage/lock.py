"""One process writes a save at a time. The system frees the lock if that process dies."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from dungeons_tui.content.files import FileError
from dungeons_tui.engine.text import _
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import writing


class LockedError(FileError):
    """Another process has the campaign open."""


def take_lock(path: Path, wait: float = 0) -> BaseFileLock:
    lock = FileLock(paths.lock_of(path), thread_local=False)
    with writing(path):
        try:
            lock.acquire(timeout=wait)
        except Timeout as error:
            raise LockedError(
                _("{path} is locked: it is open in another window or command.", path=str(path))
            ) from error
    return lock


@contextmanager
def locked(path: Path, wait: float = 0) -> Iterator[None]:
    lock = take_lock(path, wait)
    try:
        yield
    finally:
        lock.release()
