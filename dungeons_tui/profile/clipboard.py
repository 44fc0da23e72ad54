"""Sets this machine's clipboard, for terminals that ignore the escape code for it."""

from __future__ import annotations

import os
import subprocess
import sys

# For Terminal.app and the old Windows console.
_PROGRAMS = {"darwin": ("pbcopy", "utf-8"), "win32": ("clip", "utf-16-le")}


def copy(text: str) -> bool:
    """Put text on the clipboard, and return whether that worked. It may block for two seconds."""
    if sys.platform not in _PROGRAMS or "SSH_CONNECTION" in os.environ:
        return False
    program, encoding = _PROGRAMS[sys.platform]
    environment = {**os.environ, "LC_ALL": "en_US.UTF-8"}  # pbcopy reads by the locale
    data = text.encode(encoding)
    try:
        subprocess.run(
            program, input=data, env=environment, capture_output=True, check=True, timeout=2
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return True
