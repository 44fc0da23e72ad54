"""Copies, renames, deletes and restores a campaign without playing it."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.opening import name_taken
from dungeons_tui.content.files import DamagedError, FileError, exists
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.storage import identity, paths
from dungeons_tui.storage.atomic_write import replace_file, set_aside, writing
from dungeons_tui.storage.lock import locked
from dungeons_tui.storage.save import read_save


def copy(path: Path, to: Path) -> None:
    Campaign.open(path, to_write=False).copy(to).close()


def rename(path: Path, to: Path) -> None:
    """Rename a campaign.

    The old files go only once the new ones are whole, and nobody may play in between.
    """
    if path.is_symlink():  # the campaign itself stays where it is
        if exists(to):
            raise name_taken(to)
        with writing(path):
            path.rename(to)
    elif path.name != to.name and exists(to) and not to.is_symlink() and path.samefile(to):
        # Only the case differs, and this file system takes both for one name.
        rename(path, between := path.with_name(f"{secrets.token_hex(8)}{paths.SUFFIX}"))
        rename(between, to)
    else:
        read_save(path)  # before the lock, so that a bad name leaves no file behind
        with _deleting(path):
            Campaign.open(path, to_write=False).move(to).close()


def delete(path: Path) -> None:
    """Remove a campaign with its invites and chat. Of a link to one, only the link goes."""
    if path.is_symlink():
        with writing(path):
            path.unlink()
        return
    with _deleting(path):
        identity.forget(path)


@contextmanager
def _deleting(path: Path) -> Iterator[None]:
    """Hold a campaign's lock, and remove its files if the block succeeds."""
    with locked(path):
        yield
        with writing(path):
            journals = (paths.journal_of(path), *paths.journals_in_format_1(path))
            for file in (path, *journals, paths.backup_of(path)):
                file.unlink(missing_ok=True)
    with suppress(OSError):
        paths.lock_of(path).unlink()


def can_restore(path: Path) -> bool:
    try:
        read_save(paths.backup_of(path))
    except FileError:
        return False
    return True


def restore(path: Path) -> Path | None:
    """Put the backup in place of a damaged or missing save. Returns where the damaged one went."""
    if os.path.exists(path):  # noqa: PTH110 - it follows links, and never raises
        with suppress(DamagedError):
            read_save(path)
            raise RefusedError(_("{path} is sound, and needs no restoring.", path=str(path)))
    backup = paths.backup_of(path)
    if not exists(backup):
        raise FileError(_("{path} has no backup.", path=str(path)))
    read_save(backup)
    with locked(path):
        aside = set_aside(path.resolve(), "damaged") if path.exists() else None
        with writing(path):
            replace_file(path, backup.read_bytes(), like=backup)
    with Campaign.open(path) as campaign:  # brought up to date here, it is not an older copy
        campaign.save()
    return aside
