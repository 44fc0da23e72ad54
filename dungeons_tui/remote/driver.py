"""Drives Textual for a terminal at the far end of a channel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.driver import Driver


class ChannelDriver(Driver):
    """Passes frames on. The session takes the screen, and restores it even after a crash."""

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
        """Do nothing: Textual would start the host's browser."""

    def deliver_binary(self, binary: Any, **options: Any) -> None:
        """Do nothing: Textual would write on the host's disk."""
        binary.close()
