"""Runs one person's time at the table, from the first frame to the farewell, on any transport."""

from __future__ import annotations

import logging
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.connection import NO_SUCH_INVITE, Connection
from dungeons_tui.remote.limits import KIB, RateLimiter
from dungeons_tui.remote.terminal import RESTORE_SCREEN, TAKE_SCREEN, Terminal
from dungeons_tui.remote.text_client import TextClient

if TYPE_CHECKING:
    from dungeons_tui.remote.screen_client import ScreenClient

REFUSED = 1  # the exit status of a session that did not end by the person's or the GM's choice
_CRASHED = _("Your screen has stopped with an error. The game is safe: join again.")

_log = logging.getLogger(__name__)


class RemoteSession(ABC):
    """Runs the app or line mode for one connection. A transport says how text is sent."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.table = connection, connection.clients.table
        self.language = ""  # the one that the client asks for, if it is one of ours
        self.screen: ScreenClient | None = None
        self.lines: TextClient | None = None  # in place of a screen
        limits = connection.limits
        self._input = RateLimiter(limits.input_at_once, limits.input_a_second)
        self.over = self._missed_frames = False
        self._stalls = 0

    @abstractmethod
    def send(self, text: str) -> None:
        """Send text to the client, or drop it if the client has gone."""

    @abstractmethod
    def finish(self, farewell: str, status: int) -> None:
        """Send the last words, which may be none, and tell the client that the session is over."""

    @property
    def seat(self) -> str:
        client = self.screen or self.lines
        return client.seat if client else ""

    def say(self, text: Text) -> str:
        """Put a text into the language of this seat."""
        if client := self.screen or self.lines:
            return client.say(text)
        return translator(self.language or system_language())(text)

    def start_screen(self, terminal: Terminal, columns: int, rows: int) -> None:
        from dungeons_tui.remote.screen_client import ScreenClient  # line mode needs no Textual

        self.screen = ScreenClient(self.connection, terminal, (columns, rows), self._draw)
        self.send(TAKE_SCREEN)
        self.connection.clients.start_session(self._play(self.screen))

    def start_lines(self, *, raw: bool) -> None:
        self.lines = TextClient(self.table, self.connection.seat, self.language, self._draw, raw)
        self.connection.clients.start_session(self._play(self.lines))

    async def _play(self, client: ScreenClient | TextClient) -> None:
        farewell: Text = _CRASHED
        status = REFUSED
        try:
            if self.over or not self.connection.invited_to():
                farewell = NO_SUCH_INVITE
            else:
                farewell, status = await client.play(), 0
        except Exception as error:
            self._report(error, client.whereabouts)
        finally:
            self.end(farewell, status)

    def _report(self, error: Exception, where: str) -> None:
        """Write a crash report for the host alone: the guest learns no path."""
        from dungeons_tui.campaign.crash_reports import write_report

        where = f"the hosted seat {self.connection.seat}, in {where}"
        report = write_report(error, self.table.campaign, where)
        _log.error("A seat has crashed. The report: %s", report, exc_info=error)

    def end(self, why: Text = "", status: int = REFUSED) -> None:
        if self.over:
            return
        self.over = True
        if client := self.screen or self.lines:
            client.stop()
        if self.screen:
            self.send(RESTORE_SCREEN)
        self.finish(self.say(why), status)
        self.connection.close_politely()

    def feed(self, data: bytes) -> None:
        """Take bytes that the person has typed."""
        if self.over or not (client := self.screen or self.lines):
            return
        if self._input.take(len(data)):
            client.feed(data)
            return
        _log.warning("%s sent too much input.", self.connection)
        self.end(
            _(
                "Too much input: the limit is {most} KiB at once. The game is safe: join again.",
                most=self.connection.limits.input_at_once // KIB,
            )
        )

    def _draw(self, frame: str) -> None:
        if self._stalls:
            self._missed_frames = True
        elif not self.over:
            self.send(frame)

    def pause_writing(self) -> None:
        """Drop frames while a buffer is full. SSH has two: the channel's and the socket's."""
        self._stalls += 1

    def resume_writing(self) -> None:
        self._stalls = max(0, self._stalls - 1)
        if self.screen and self._missed_frames and not self._stalls:
            self._missed_frames = False
            self.screen.repaint()
