"""Makes a guest's app fit to share a process with the others."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, cast

from attrs import evolve
from textual import events
from textual.app import SystemCommand
from textual.driver import Driver
from textual.screen import Screen

from dungeons_tui.engine.text import Text
from dungeons_tui.remote.connection import NO_SUCH_INVITE, Connection
from dungeons_tui.remote.driver import ChannelDriver
from dungeons_tui.remote.terminal import Terminal
from dungeons_tui.remote.textual_internals import IsolatedApp
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.toolkit.page import Page


class RemoteApp(GuestApp, IsolatedApp, inherit_bindings=False):
    """Draws one seat on a remote terminal, without holding up the other seats."""

    CSS_PATH = "../ui/dungeons.tcss"

    def __init__(
        self, connection: Connection, terminal: Terminal, draw: Callable[[str], None]
    ) -> None:
        table, seat = connection.clients.table, connection.seat
        driver = cast(type[Driver], partial(ChannelDriver, draw=draw))
        super().__init__(table, seat, language=terminal.language, driver_class=driver)
        self.draw_for(terminal)
        if terminal.ascii:
            self.settings, self._ascii.enabled = evolve(self.settings, ascii=True), True
        self._connection = connection

    @property
    def seat(self) -> str:
        return self._guest.name

    async def begin(self) -> None:
        if self._connection.invited_to():
            await super().begin()
        else:  # withdrawn while the app was starting
            self._dismissed(NO_SUCH_INVITE)

    def notify_change(self) -> None:
        self._connection.clients.repaint_queue.add(super().notify_change)

    async def on_event(self, event: events.Event) -> None:
        """Handle an event. During a backlog of keys, then give the other seats as long again."""
        typed = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        began = time.perf_counter()
        await super().on_event(event)
        if typed and self.message_queue_size > 1:
            await asyncio.sleep(time.perf_counter() - began)

    def warn(self, text: Text) -> None:
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.warn(text)
            self.redraw()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return ()

    def save_screenshot(self, *arguments: Any, **options: Any) -> str:
        """Do nothing: Textual would write on the host's disk."""
        return ""
