"""Says which campaign a save is, so that its invites, chat and hall-of-fame row can follow it.

A save's id cannot tell, because a copy of the file has the same one. So each campaign has a key on
this machine, and a small file of that name records where its files are and their inodes. A save in
a new place has been moved if it or its journal is that very file, and is a copy if neither is.
"""

from __future__ import annotations

import json
import os
import secrets
import shutil
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, Protocol

from dungeons_tui.content.files import FileError, exists
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


def table_folder(campaign: Keyed) -> Path:
    """Return the folder for what hosting keeps of a campaign."""
    return _tables() / campaign.key


def _tables() -> Path:
    return paths.config_folder() / "tables"


def _records() -> Path:
    return paths.config_folder() / "campaigns"


class _Record(NamedTuple):
    place: str
    save: list[int]  # its device, inode and time of change
    journal: list[int]  # the same; a journal is never replaced, so its inode lasts


def _facts(path: Path) -> list[int]:
    with suppress(OSError, ValueError):
        facts = path.stat()
        return [facts.st_dev, facts.st_ino, facts.st_mtime_ns]
    return []


def _read(campaign_id: str) -> dict[str, _Record]:
    """Return the records of a campaign and of its copies, by key."""
    records = {}
    with suppress(OSError):
        for file in sorted(_records().glob(f"{campaign_id}-{'?' * 8}")):
            with suppress(ValueError, TypeError):
                records[file.name] = _Record(*json.loads(file.read_bytes()))
    return records


def _is_at(known: _Record, path: Path) -> bool:
    """Tell whether a record is of the save at this path.

    Some file systems take a name in any case. A hard link is a copy, since saving breaks it.
    """
    with suppress(OSError, ValueError):
        same = known.place == os.path.realpath(path)
        return same or (path.samefile(known.place) and path.stat().st_nlink == 1)
    return False


def _was_moved(known: _Record, path: Path) -> bool:
    save, journal = _facts(path), _facts(paths.journal_of(path))
    if not save or not known.save:
        return False
    if save[:2] == _facts(Path(known.place))[:2]:
        return _is_at(known, path)
    if save[:1] != known.save[:1]:  # a move to another disk keeps only the time
        return save[2:] == known.save[2:] and not (known.place and exists(Path(known.place)))
    return save == known.save or bool(journal and journal[:2] == known.journal[:2])


def _find(path: Path, campaign_id: str) -> tuple[str, _Record] | None:
    records = _read(campaign_id).items()
    tests = (_was_moved, _is_at)
    return next(((key, one) for test in tests for key, one in records if test(one, path)), None)


def _key_in_format_1(path: Path, campaign_id: str) -> str:
    place = blake2b(os.fsencode(os.path.realpath(path)), digest_size=4).hexdigest()
    return f"{campaign_id}-{place}"


def _write(key: str, known: _Record) -> None:
    """Store a record, if it has changed.

    It is JSON, which can hold any file name. Play goes on even if it cannot be written.
    """
    with suppress(FileError):
        if known != _read(key.rpartition("-")[0]).get(key):
            replace_file(_records() / key, json.dumps(known).encode(), private=True)


def record(key: str, path: Path) -> None:
    """Note where a campaign's files are now."""
    journal = _facts(paths.journal_of(path))[:2]
    _write(key, _Record(os.path.realpath(path), _facts(path), journal))


def journal_left_behind(path: Path, campaign_id: str) -> list[Path]:
    """Tell where the journal would be if the save has been moved without it."""
    found = _find(path, campaign_id)
    place = Path(found[1].place) if found and found[1].place else None
    return [paths.journal_of(place)] if place and not exists(place) else []


def is_new_copy(path: Path, campaign_id: str) -> bool:
    """Tell whether this save was copied by hand from one that is known here, and not yet played."""
    return bool(_read(campaign_id)) and not _find(path, campaign_id)


def key_of(path: Path, campaign_id: str) -> str:
    """Return the key of a save that exists, recorded for the next time."""
    released = _key_in_format_1(path, campaign_id)
    if found := _find(path, campaign_id):
        key = found[0]
    elif exists(_tables() / released) and not exists(_records() / released):
        key = released
    else:
        key = f"{campaign_id}-{secrets.token_hex(4)}"
    record(key, path)
    return key


def new_key(path: Path, campaign_id: str) -> str:
    """Return the key of a new campaign, which inherits nothing from one that had its place."""
    files = (_facts(path)[:2], _facts(paths.journal_of(path))[:2])
    for key, known in _read(campaign_id).items():
        if known.save[:2] in files or known.journal in files:  # deleted, and its inode used again
            _write(key, _Record("", [], []))
        elif _is_at(known, path):
            _write(key, known._replace(place=""))
    record(key := f"{campaign_id}-{secrets.token_hex(4)}", path)
    return key


def forget(path: Path) -> None:
    """Remove the invites and chat of the campaign at this place, whose save may be unreadable."""
    records = _read("*")
    moved_here = [key for key, known in records.items() if _was_moved(known, path)]
    keys = moved_here or [key for key, known in records.items() if _is_at(known, path)]
    unrecorded = _tables().glob(_key_in_format_1(path, "*"))
    for key in (*keys, *(folder.name for folder in unrecorded if folder.name not in records)):
        shutil.rmtree(_tables() / key, ignore_errors=True)
        with suppress(OSError):
            (_records() / key).unlink()
