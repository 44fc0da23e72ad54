"""Writes the host's log file, and prints nothing, as the host's terminal may be a game screen."""

from __future__ import annotations

import logging
import os
import re
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from dungeons_tui.hosting.invites import TOKEN_BYTES

_SOURCES = ("dungeons_tui", "asyncio")  # not asyncssh, which logs user names: they are tokens
_LIKE_A_TOKEN = re.compile(f"[0-9a-f]{{{2 * TOKEN_BYTES},}}", re.IGNORECASE)

logging.getLogger("asyncssh").addHandler(logging.NullHandler())


class HostLog(RotatingFileHandler):
    """Writes a table's `host.log`, which only its owner can read, with the tokens left out."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "host.log", maxBytes=2**20, backupCount=1, delay=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))

    def attach(self) -> None:
        logging.getLogger("dungeons_tui").setLevel(logging.INFO)
        for source in _SOURCES:
            logging.getLogger(source).addHandler(self)

    def detach(self) -> None:
        for source in _SOURCES:
            logging.getLogger(source).removeHandler(self)
        self.close()

    def format(self, record: logging.LogRecord) -> str:
        return _LIKE_A_TOKEN.sub("<secret>", super().format(record))

    def handleError(self, record: logging.LogRecord) -> None:
        """Lose the line, as on a full disk, and print nothing."""

    def _open(self) -> TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return os.fdopen(descriptor, "a", encoding="utf-8", errors="replace")
