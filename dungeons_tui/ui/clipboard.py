"""Putting text on the clipboard of whoever sits at a screen."""

from __future__ import annotations

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

from textual.app import App

from dungeons_tui.engine.text import Text, _

# Terminal.app and the old Windows console ignore the escape code that sets the clipboard.
_PROGRAMS = {"darwin": ("pbcopy", "utf-8"), "win32": ("clip", "utf-16-le")}


def _run(program: str, data: bytes) -> None:
    environment = {**os.environ, "LC_ALL": "en_US.UTF-8"}  # pbcopy reads by the locale
    subprocess.run(program, input=data, env=environment, capture_output=True, check=True, timeout=2)


async def copy(app: App[Any], text: str, *, remote: bool) -> Text:
    """Returns what to tell the person. A remote guest never touches the host's own clipboard."""
    app.copy_to_clipboard(text)
    if sys.platform in _PROGRAMS and not (remote or "SSH_CONNECTION" in os.environ):
        program, encoding = _PROGRAMS[sys.platform]
        with suppress(OSError, subprocess.SubprocessError):
            await asyncio.to_thread(_run, program, text.encode(encoding))
            return _("Copied.")
    return _("Copied, if the terminal allows. Or select it with Shift (Mac: Fn) held.")
