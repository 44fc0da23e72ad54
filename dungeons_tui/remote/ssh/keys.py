"""Loads the host's key, and the list of keys that may join."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

import asyncssh

from dungeons_tui.content.files import FileError, damaged, exists
from dungeons_tui.engine.text import _
from dungeons_tui.remote.key_files import read_key_file
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file
from dungeons_tui.storage.lock import locked


def _make_host_key(path: Path) -> None:
    """Make the key under a lock, so that tables which open at the same moment agree on it."""
    with locked(path, wait=10):
        if not exists(path):
            made = asyncssh.generate_private_key("ssh-ed25519")
            replace_file(path, made.export_private_key(), private=True)


def host_key() -> asyncssh.SSHKey:
    """Return the host's key. It is made once, since every friend's client remembers it."""
    path = paths.config_folder() / "host_key"
    if not exists(path):
        _make_host_key(path)
    try:
        key = asyncssh.import_private_key(read_key_file(path))
    except ValueError as error:
        raise damaged(path, _("it holds no private key")) from error
    with suppress(OSError):  # a copy from a backup may have lost its mode
        path.chmod(0o600)
    return key


def read_authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        text = read_key_file(path) or "#"  # given "", asyncssh would not complain
        return asyncssh.SSHAuthorizedKeys(text)
    except ValueError as error:
        raise FileError(_("{path} lists no public key.", path=str(path))) from error
