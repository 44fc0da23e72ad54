"""Seats a client with a terminal: the full-screen app, its keys and its window."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from textual import events
from textual.geometry import Size
from textual.message import Message

from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.remote.app import RemoteApp
from dungeons_tui.remote.connection import Connection
from dungeons_tui.remote.keyboard import Keyboard
from dungeons_tui.remote.limits import RateLimiter
from dungeons_tui.remote.terminal import Terminal
from dungeons_tui.remote.textual_internals import forget_closed_apps
from dungeons_tui.ui.toolkit.page import MIN_SIZE

_RESIZE_SECONDS = 0.1  # a window that is being dragged is laid out this often at most


class ScreenClient:
    """Runs one guest's app, and passes it the keys and sizes that are within the limits."""

    def __init__(
        self,
        connection: Connection,
        terminal: Terminal,
        window: tuple[int, int],
        draw: Callable[[str], None],
    ) -> None:
        self._connection, self._terminal, self._draw = connection, terminal, draw
        self._limits = limits = connection.limits
        self._window = window
        self._keyboard = Keyboard(limits, self._deliver, self._warn)
        self._keys = RateLimiter(limits.keys_at_once, limits.keys_a_second)
        self._resizing = self._dropping_keys = False
        self._seat = connection.seat
        self._say = translator(terminal.language or system_language())
        self.app: RemoteApp | None = None  # only while it runs
        self.whereabouts = "the app"  # for a crash report

    @property
    def seat(self) -> str:
        return self.app.seat if self.app else self._seat

    def say(self, text: Text) -> str:
        return (self.app.say if self.app else self._say)(text)

    async def play(self) -> str:
        """Run the app until it ends, and return its farewell or raise what it crashed of."""
        self.app = app = RemoteApp(self._connection, self._terminal, self._draw)
        try:
            self._tell_size()
            await app.run_async(size=self._size())
        finally:
            self.app, self._seat, self._say = None, app.seat, app.say
            app.close_campaign()
            forget_closed_apps()
        if app.crash:
            self.whereabouts = app.crash.screens
            raise app.crash.error
        return app.farewell

    def stop(self) -> None:
        self._keyboard.stop()
        if self.app:
            self.app.exit()

    def repaint(self) -> None:
        if self.app:
            self.app.call_later(self.app.repaint)

    def feed(self, data: bytes) -> None:
        self._keyboard.feed(data)

    def _deliver(self, message: Message) -> None:
        if self.app is None:
            return
        if self.app.message_queue_size < self._limits.keys_at_once and self._keys.take():
            self._dropping_keys = False
            self.app.post_message(message.set_sender(self.app))
        elif not self._dropping_keys:
            self._dropping_keys = True
            most = self._limits.keys_a_second
            self._warn(_("Some keys were dropped: the limit is {most} a second.", most=most))

    def _warn(self, text: Text) -> None:
        if self.app:
            self._call_after_keys(self.app.warn, text)

    def _call_after_keys(self, callback: Callable[..., None], *arguments: object) -> None:
        """Run a callback in the app's own context, after the keys that came before."""
        if self.app and self.app.message_queue_size <= self._limits.keys_at_once:
            self.app.call_later(callback, *arguments)

    def resize(self, columns: int, rows: int) -> None:
        self._window = (columns, rows)
        if not self._resizing:
            self._resizing = True
            asyncio.get_running_loop().call_later(_RESIZE_SECONDS, self._apply_resize)

    def _apply_resize(self) -> None:
        self._resizing = False
        if self.app:
            self._tell_size()
            self._call_after_keys(self.app.repaint)  # the terminal may have cleared itself

    def _size(self) -> Size:
        columns, rows = self._window
        return Size(
            min(columns or MIN_SIZE.width, self._limits.columns),
            min(rows or MIN_SIZE.height, self._limits.rows),
        )

    def _tell_size(self) -> None:
        assert self.app is not None
        size, (columns, rows) = self._size(), self._window
        self.app.post_message(events.Resize(size, size))
        if columns > size.width or rows > size.height:
            most = join((self._limits.columns, self._limits.rows), "×")
            self._warn(_("At most {size} of a window is used.", size=most))
