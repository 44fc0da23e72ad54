"""Says where files live. A campaign's name becomes a file name, and never a path."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import platformdirs

from dungeons_tui.content.files import exists, peek
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, tidy_text

MAX_NAME = 48
SUFFIX = ".toml"
JOURNAL = ".journal.toml"
HEADER_BYTES = 2048
_OVER = re.compile(rb"^over *= *true", re.MULTILINE)

# What some file system forbids, or would make a name look like a journal's or a device's.
_UNSAFE = re.compile(
    r'[/\\:*?"<>|%]|^\.|\.$|\.(?=journal$)|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).',
    re.IGNORECASE,
)


def data_folder() -> Path:
    return Path(os.environ.get("DUNGEONS_HOME") or platformdirs.user_data_dir("dungeons", False))


def config_folder() -> Path:
    return Path(os.environ.get("DUNGEONS_HOME") or platformdirs.user_config_dir("dungeons", False))


def saves_folder() -> Path:
    return data_folder() / "saves"


def save_path(name: str, folder: Path | None = None) -> Path:
    name = tidy_text(name)
    if not name:
        raise InvalidError(_("A name cannot be empty."))
    if len(name) > MAX_NAME:
        raise InvalidError(_("A name has at most {limit} characters.", limit=MAX_NAME))
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", name)
    return (folder or saves_folder()) / (stem + SUFFIX)


def locate(save: str) -> Path:
    """Return a command's SAVE: a path if it looks like one, or else a name in the saves folder."""
    if not (save.lower().endswith(SUFFIX) or "/" in save or os.sep in save):
        return save_path(save)
    with suppress(InvalidError):  # the app allows names that look like paths
        if not exists(Path(save)) and exists(save_path(save)):
            return save_path(save)
    if save.lower().endswith(JOURNAL):
        raise InvalidError(_("{path} is a journal. Name the save beside it.", path=save))
    if not exists(Path(save)) and exists(Path(save + SUFFIX)):
        return Path(save + SUFFIX)
    return Path(save)


def title_of(path: Path) -> str:
    return tidy_text(unquote(path.name.removesuffix(SUFFIX)))


def _real(path: Path) -> Path:
    """Return the file itself, so that a link to a save finds the same journal, lock and backup."""
    return Path(os.path.realpath(path)) if os.path.islink(path) else path  # noqa: PTH114


def _sibling(path: Path, suffix: str, if_not_toml: str) -> Path:
    """Name a file that goes with a save.

    A save named `a` must share no file with one named `a.toml`.
    """
    real = _real(path)
    stem = real.name.removesuffix(SUFFIX)
    return real.parent / (stem + (if_not_toml if stem == real.name else suffix))


def journal_of(path: Path) -> Path:
    return _sibling(path, JOURNAL, ".journal")


def journals_in_format_1(path: Path) -> list[Path]:
    """Tell where format 1 put the journal of a link or of a save with no suffix."""
    stems = (one.parent / one.name.removesuffix(SUFFIX) for one in (path, _real(path)))
    return [
        journal
        for stem in stems
        if (journal := Path(f"{stem}{JOURNAL}")) != journal_of(path)
        and (Path(f"{stem}{SUFFIX}") == path or not exists(Path(f"{stem}{SUFFIX}")))
    ]


def backup_of(path: Path) -> Path:
    return _sibling(path, f"{SUFFIX}.bak", ".bak")


def lock_of(path: Path) -> Path:
    return _sibling(path, ".lock", ".journal.lock")


def last_played(path: Path) -> float:
    times = [file.stat().st_mtime for file in (path, journal_of(path)) if file.exists()]
    return max(times, default=0.0)


def is_over(save: Path) -> bool:
    """Tell whether a save's header says that its campaign has ended. The rest is not read."""
    return bool(_OVER.search(peek(save, HEADER_BYTES).partition(b"\n[")[0]))


def saves() -> list[Path]:
    """Return the campaigns in the saves folder, the last played first."""
    found = saves_folder().glob(f"*{SUFFIX}")
    return sorted((p for p in found if not p.name.endswith(JOURNAL)), key=last_played, reverse=True)
