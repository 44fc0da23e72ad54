"""Textual's driver for a terminal at the far end of a channel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.driver import Driver

# The alternate screen, no cursor, no wrapping, clicks, bracketed paste. Mouse moves are not asked
# for: they would fill the line, and nothing uses them.
TAKE_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
RESTORE_SCREEN = "\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"


class ChannelDriver(Driver):
    """It only draws. The session takes the screen, and restores it even after a crash."""

    def __init__(self, app: App[Any], *, draw: Callable[[str], None], **options: Any) -> None:
        super().__init__(app, **options)
        self._draw = draw

    def write(self, data: str) -> None:
        self._draw(data)

    def start_application_mode(self) -> None:
        pass

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would start the host's browser."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """It would write on the host's disk."""
        binary.close()
