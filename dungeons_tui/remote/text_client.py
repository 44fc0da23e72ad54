"""Seats a client with no terminal, who gets the game as lines of text."""

from __future__ import annotations

import asyncio
import codecs
import re
import time
from collections.abc import Callable

from dungeons_tui.engine.grammar import MAX_LENGTH
from dungeons_tui.engine.text import Text, _, printable
from dungeons_tui.hosting.table import LEFT, HostedTable
from dungeons_tui.textmode.guest import TextGuest

_MOST_WAITING = 5000  # lines that were sent ahead of the game
_BACKSPACE, _LEAVE = "\b\x7f", "\x03\x04"
# What an arrow, an F-key or the edge of a paste sends. They mean nothing in a line.
_SPECIAL_KEY = re.compile(r"\x1b(?:\[\[?+[0-?]*[ -/]*[@-~]|O[@-~])")
_UNFINISHED = re.compile(r"\x1b(?:\[\[?[0-?]{0,32}|O)?\Z")


class TextClient:
    """Plays one seat in line mode, a line of input at a time.

    With `raw`, the client has a terminal that does no line editing of its own.
    """

    whereabouts = "lines"  # for a crash report

    def __init__(
        self, table: HostedTable, seat: str, language: str, send: Callable[[str], None], raw: bool
    ) -> None:
        self._send, self._raw = send, raw
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._line, self._previous = "", ""
        self._unfinished = ""
        self._jobs: asyncio.Queue[Callable[[], None]] = asyncio.Queue()
        self._catching_up = False
        self._goodbye: Text | None = None
        self.guest = TextGuest(table, seat, language, self._write, self._soon, self.stop)

    @property
    def seat(self) -> str:
        return self.guest.seat

    def say(self, text: Text) -> str:
        return self.guest.say(text)

    def _write(self, line: str) -> None:
        self._send(line + ("\r\n" if self._raw else "\n"))

    def _soon(self, catch_up: Callable[[], None]) -> None:
        def once() -> None:
            self._catching_up = False
            catch_up()

        if not self._catching_up:
            self._catching_up = True
            self._jobs.put_nowait(once)

    def feed(self, data: bytes) -> None:
        text = self._unfinished + self._decoder.decode(data)
        cut = _UNFINISHED.search(text)  # a key's sequence may be split between two packets
        self._unfinished = cut[0] if cut else ""
        for char in _SPECIAL_KEY.sub("", text.removesuffix(self._unfinished)):
            if char in "\r\n" and self._previous + char != "\r\n":
                self._enter()
            elif self._raw and char in _LEAVE:
                self.stop()
            elif self._raw and char in _BACKSPACE:
                self._send("\b \b" * bool(self._line))
                self._line = self._line[:-1]
            elif char != "\n" and len(self._line) <= MAX_LENGTH:
                self._line += printable(char)
                self._send(printable(char) * self._raw)
            self._previous = char

    def _enter(self) -> None:
        line, self._line = self._line, ""
        self._send("\r\n" * self._raw)
        if self._jobs.qsize() < _MOST_WAITING:
            self._jobs.put_nowait(lambda: self.guest.take(line))
        else:
            self.stop(_("Too many lines at once: the limit is {most}.", most=_MOST_WAITING))

    def end_of_input(self) -> None:
        """Play what was sent before the end of input, and then stop."""
        if self._line:
            self._enter()
        self._jobs.put_nowait(self.stop)

    def stop(self, why: Text = LEFT) -> None:
        if self._goodbye is None:
            self._goodbye = why
            self._jobs.put_nowait(lambda: None)

    async def play(self) -> str:
        """Play until stopped, and return the farewell. The other seats get half of the time."""
        try:
            self.guest.open()
            while self._goodbye is None:
                job = await self._jobs.get()
                began = time.perf_counter()
                if self._goodbye is None:
                    job()
                await asyncio.sleep(time.perf_counter() - began)
        finally:
            self.guest.close()
        return self.guest.say(self._goodbye)
