"""What can be done to a campaign without playing it: copy, rename, delete, restore."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dungeons_tui.campaign import home
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.disk import replace_file, set_aside, writing
from dungeons_tui.campaign.lock import take_lock
from dungeons_tui.campaign.save import read_save
from dungeons_tui.content.files import DamagedError, FileError, exists
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _


def copy(path: Path, to: Path) -> None:
    Campaign.open(path, to_write=False).copy(to).close()


def rename(path: Path, to: Path) -> None:
    """The old files go only once the new ones are whole, and nobody may play in between."""
    read_save(path)  # before the lock, so that a bad name leaves no file behind
    with _deleting(path):
        copy(path, to)


def delete(path: Path) -> None:
    with _deleting(path):
        pass


@contextmanager
def _deleting(path: Path) -> Iterator[None]:
    """Holds a campaign's lock, and removes its files if the block succeeds."""
    lock = take_lock(path)
    try:
        yield
        with writing(path):
            for file in (path, home.journal_of(path), home.backup_of(path)):
                file.unlink(missing_ok=True)
    finally:
        lock.release()
    with suppress(OSError):
        home.lock_of(path).unlink()


def can_restore(path: Path) -> bool:
    try:
        read_save(home.backup_of(path))
    except FileError:
        return False
    return True


def restore(path: Path) -> Path | None:
    """Put the backup in place of a damaged or missing save. Returns where the damaged one went."""
    if exists(path):
        with suppress(DamagedError):
            read_save(path)
            raise RefusedError(_("{path} is sound, and needs no restoring.", path=str(path)))
    backup = home.backup_of(path)
    if not exists(backup):
        raise FileError(_("{path} has no backup.", path=str(path)))
    read_save(backup)
    lock = take_lock(path)
    try:
        aside = set_aside(path, "damaged") if exists(path) else None
        with writing(path):
            replace_file(path, backup.read_bytes())
    finally:
        lock.release()
    return aside
