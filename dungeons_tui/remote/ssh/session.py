"""One person's terminal session, from the first frame to the farewell."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import TYPE_CHECKING

import asyncssh
from textual import events
from textual.geometry import Size
from textual.message import Message

from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.remote.app import RemoteApp
from dungeons_tui.remote.driver import RESTORE_SCREEN, TAKE_SCREEN
from dungeons_tui.remote.keyboard import Keyboard
from dungeons_tui.remote.limits import KIB, RateLimiter
from dungeons_tui.remote.terminal import describe
from dungeons_tui.remote.text_client import TextClient
from dungeons_tui.ui.toolkit.page import MIN_SIZE

if TYPE_CHECKING:
    from dungeons_tui.remote.ssh.connection import Connection

REFUSED = 1
_RESIZE_SECONDS = 0.1  # a window that is being dragged is laid out this often at most
_CRASHED = _("Your screen has stopped with an error. The game is safe: join again.")

_log = logging.getLogger(__name__)


class SshSession(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, client: Connection) -> None:
        self._client, self._server = client, client.server
        self._limits = limits = client.server.limits
        self._loop = asyncio.get_running_loop()
        self._keyboard = Keyboard(limits, self._deliver, self._warn)
        self._keys = RateLimiter(limits.keys_at_once, limits.keys_a_second)
        self._input = RateLimiter(limits.input_at_once, limits.input_a_second)
        self._asked_for_more = False  # than the game: a command or a subsystem
        self._on_screen = self._over = self._resizing = self._overrun = self._missed = False
        self._stalls = 0
        self.app: RemoteApp | None = None
        self.lines: TextClient | None = None  # in place of an app, for a client with no terminal

    # What the client asks for.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only in order to say why not: a plain refusal carries no words."""
        self._asked_for_more = True
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return self.exec_requested(subsystem)

    def session_started(self) -> None:
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        term = self._channel.get_terminal_type()
        self._terminal = describe(term or "", environment)
        self._say = translator(self._terminal.language or system_language())
        if self._asked_for_more:
            self.end(_("This is a game table. It runs no commands and serves no files."))
        elif refusal := self._client.take_seat():
            self.end(refusal)
        elif term in (None, "dumb"):
            table, seat, language = self._server.table, self._client.seat, self._terminal.language
            self.lines = TextClient(table, seat, language, self._draw, raw=term is not None)
            self._server.track_app(self._loop.create_task(self._run_text_mode()))
        else:
            # Textual finds the current app in context variables, so each starts with none.
            self._server.track_app(self._loop.create_task(self._play(), context=Context()))

    async def _run_text_mode(self) -> None:
        farewell: Text = _CRASHED
        status = REFUSED
        try:
            if self.lines and not self._over and self._client.invited_to():
                farewell, status = await self.lines.play(), 0
        except Exception as error:
            self._report(error, "lines")
        finally:
            self.end(farewell, status)

    async def _play(self) -> None:
        farewell: Text = _CRASHED
        status = REFUSED
        try:
            self.app = app = RemoteApp(
                self._server.table,
                self._client.seat,
                self._terminal,
                self._draw,
                self._client.invited_to,
                self._server.repaint_queue,
            )
            self._on_screen = True
            self._send(TAKE_SCREEN)
            try:
                if not self._over:
                    size = self._size()
                    self._tell_size()
                    await app.run_async(size=size)
            finally:
                app.close_campaign()
            self._say = app.say
            if app.crash:
                self._report(app.crash.error, app.crash.screens)
            else:
                farewell, status = app.farewell, 0
        except Exception as error:
            self._report(error, "the app")
        finally:
            self.app = None
            self.end(farewell, status)

    def _report(self, error: BaseException, where: str) -> None:
        """For the host alone: the guest learns no path."""
        from dungeons_tui.campaign.crash_reports import write_report

        where = f"the hosted seat {self._client.seat}, in {where}"
        report = write_report(error, self._server.table.campaign, where)
        _log.error("A seat has crashed. The report: %s", report, exc_info=error)

    def end(self, why: Text = "", status: int = REFUSED) -> None:
        if self._over:
            return
        self._over = True
        self._keyboard.stop()
        if self.lines:
            self.lines.stop()
        if self.app:
            self._say = self.app.say
            self.app.exit()
        words = f"{self._say(why)}\r\n" if why else ""
        if self._on_screen:
            self._send(RESTORE_SCREEN + words)
        elif words:
            with suppress(OSError):
                self._channel.write_stderr(words.encode())
        self._channel.exit(status)
        self._client.close_politely()

    def eof_received(self) -> bool:
        if self.lines:
            self.lines.end_of_input()
        else:
            self._loop.call_soon(self.end, "", 0)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    # Input.

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._over:
            return
        if self._input.take(len(data)):
            (self.lines or self._keyboard).feed(data)
            return
        _log.warning("%s sent too much input.", self._client)
        self.end(
            _(
                "Too much input: the limit is {most} KiB at once. The game is safe: join again.",
                most=self._limits.input_at_once // KIB,
            )
        )

    def _deliver(self, message: Message) -> None:
        if self.app is None:
            return
        if self.app.message_queue_size < self._limits.keys_at_once and self._keys.take():
            self._overrun = False
            self.app.post_message(message.set_sender(self.app))
        elif not self._overrun:
            self._overrun = True
            most = self._limits.keys_a_second
            self._warn(_("Some keys were dropped: the limit is {most} a second.", most=most))

    def _warn(self, text: Text) -> None:
        if self.app:
            self._in_turn(self.app.warn, text)

    def _in_turn(self, callback: Callable[..., None], *arguments: object) -> None:
        """In the app's own context, after the keys that came before."""
        if self.app and self.app.message_queue_size <= self._limits.keys_at_once:
            self.app.call_later(callback, *arguments)

    # The window.

    def _size(self) -> Size:
        columns, rows, *_pixels = self._channel.get_terminal_size()
        return Size(
            min(columns or MIN_SIZE.width, self._limits.columns),
            min(rows or MIN_SIZE.height, self._limits.rows),
        )

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if not self._resizing:
            self._resizing = True
            self._loop.call_later(_RESIZE_SECONDS, self._resize)

    def _resize(self) -> None:
        self._resizing = False
        if self.app:
            self._tell_size()
            self._in_turn(self.app.repaint)  # the terminal may have cleared what stays the same

    def _tell_size(self) -> None:
        assert self.app is not None
        size, (columns, rows, *_pixels) = self._size(), self._channel.get_terminal_size()
        self.app.post_message(events.Resize(size, size))
        if columns > size.width or rows > size.height:
            most = join((self._limits.columns, self._limits.rows), "×")
            self._warn(_("At most {size} of a window is used.", size=most))

    # Output.

    def _draw(self, frame: str) -> None:
        if self._stalls:
            self._missed = True
        elif not self._over:
            self._send(frame)

    def _send(self, text: str) -> None:
        with suppress(OSError):  # the client has gone, and `connection_lost` is on its way
            self._channel.write(text.encode(errors="replace"))

    def pause_writing(self) -> None:
        """Called for the channel's buffer and for the socket's."""
        self._stalls += 1

    def resume_writing(self) -> None:
        self._stalls = max(0, self._stalls - 1)
        if self.app and self._missed and not self._stalls:
            self._missed = False
            self.app.call_later(self.app.repaint)
