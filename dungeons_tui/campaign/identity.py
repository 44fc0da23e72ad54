"""Which campaign a save is, so that its invites, chat and hall-of-fame row can follow it.

A save's id cannot tell, because a copy of the file has the same one. So each campaign has a key on
this machine, and a small file of that name records where its save is. A save found in a new place
is the same campaign if the old place is empty, and a copy if it is not.
"""

from __future__ import annotations

import os
import secrets
import shutil
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Protocol

from dungeons_tui.campaign import home
from dungeons_tui.campaign.disk import replace_file
from dungeons_tui.content.files import FileError


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


def table_folder(campaign: Keyed) -> Path:
    """The folder for what hosting keeps of a campaign."""
    return _tables() / campaign.key


def _tables() -> Path:
    return home.config_folder() / "tables"


def _records() -> Path:
    return home.config_folder() / "campaigns"


def _places(pattern: str) -> dict[str, str]:
    """The recorded place of each campaign whose key matches."""
    places = {}
    with suppress(OSError):
        for record in sorted(_records().glob(f"{pattern}-{'?' * 8}")):
            places[record.name] = os.fsdecode(record.read_bytes())
    return places


def _is_at(place: str, path: Path) -> bool:
    with suppress(OSError, ValueError):
        return place == os.path.realpath(path) or path.samefile(place)
    return False


def _key_in_format_1(path: Path, campaign_id: str) -> str:
    place = blake2b(os.fsencode(os.path.realpath(path)), digest_size=4).hexdigest()
    return f"{campaign_id}-{place}"


def record(key: str, path: Path | None) -> None:
    """Note where a campaign is now. Play goes on even if that cannot be written."""
    with suppress(FileError):
        place = os.fsencode(os.path.realpath(path)) if path else b""
        replace_file(_records() / key, place, private=True)


def key_of(path: Path, campaign_id: str) -> str:
    """The key of a save that exists, recorded for the next time."""
    places = _places(campaign_id)
    if here := [key for key, place in places.items() if _is_at(place, path)]:
        return here[0]
    key = _key_in_format_1(path, campaign_id)
    if key in places or not os.path.isdir(_tables() / key):  # noqa: PTH112 - it never raises
        moved = (key for key, place in places.items() if not os.path.lexists(place))
        key = next(moved, f"{campaign_id}-{secrets.token_hex(4)}")
    record(key, path)
    return key


def new_key(path: Path, campaign_id: str) -> str:
    """The key of a new campaign, which inherits nothing from one that had its place."""
    for key, place in _places(campaign_id).items():
        if _is_at(place, path):
            record(key, None)
    record(key := f"{campaign_id}-{secrets.token_hex(4)}", path)
    return key


def forget(path: Path) -> None:
    """Remove the invites and chat of the campaign at this place, whose save may be unreadable."""
    places = _places("*")
    keys = [key for key, place in places.items() if _is_at(place, path)]
    unrecorded = _tables().glob(_key_in_format_1(path, "*"))
    for key in (*keys, *(folder.name for folder in unrecorded if folder.name not in places)):
        shutil.rmtree(_tables() / key, ignore_errors=True)
        with suppress(OSError):
            (_records() / key).unlink()
