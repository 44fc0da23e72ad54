"""Makes a browser's WebSocket a session at the table.

Binary frames carry what is typed and what is drawn. A text frame is a JSON list:

    from the page                          to the page
    ["screen", token, columns, rows]       ["turn", whether the table waits for this seat]
    ["lines", token]                       ["invite", the token of a newcomer's own seat]
    ["resize", columns, rows]              ["pong"]
    ["ping"]                               ["end", why], after which it does not reconnect

The first frame is "screen" or "lines", so the token is in no request line or header.
"""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from dungeons_tui.engine.text import _
from dungeons_tui.hosting.invites import OPEN
from dungeons_tui.remote.connection import NO_SUCH_INVITE, Connection
from dungeons_tui.remote.limits import KIB, Limits
from dungeons_tui.remote.session import RemoteSession
from dungeons_tui.remote.terminal import Terminal

_NOT_UNDERSTOOD = _("The table does not understand this page. Reload it.")


class _WebSocket(web.WebSocketResponse):
    """Keeps our limits on a socket, and names the one on a frame's size when it closes for it."""

    def __init__(self, limits: Limits) -> None:
        silence = limits.keepalive_seconds * limits.keepalives_missed
        super().__init__(
            timeout=limits.parting_seconds,
            heartbeat=silence * 2 / 3,  # it waits half as long again for the answer
            compress=False,
            max_msg_size=limits.input_at_once,
        )
        self._too_big = f"The limit for a frame is {limits.input_at_once // KIB} KiB.".encode()

    async def close(
        self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True
    ) -> bool:
        message = self._too_big if code == WSCloseCode.MESSAGE_TOO_BIG else message
        return await super().close(code=code, message=message, drain=drain)


class WebSession(RemoteSession):
    """Gives a page the app or line mode, and tells it what its tab should show."""

    def __init__(self, connection: Connection, language: str) -> None:
        super().__init__(connection)
        self.language = language
        self.token = ""
        self.socket = _WebSocket(connection.limits)
        self._outbox: asyncio.Queue[bytes | str | None] = asyncio.Queue()  # None closes the socket
        self._newcomer = self._awaited = False

    async def serve(self) -> None:
        """Exchange frames over the prepared socket until either side closes it."""
        writing = asyncio.create_task(self._write())
        try:
            async for frame in self.socket:
                if frame.type == WSMsgType.BINARY and self.seat:
                    self.feed(frame.data)
                elif frame.type == WSMsgType.TEXT and not self.over:
                    self._obey(frame.data)
        finally:
            self.end()
            await writing

    def _obey(self, frame: str) -> None:
        message = None
        with suppress(ValueError, RecursionError):
            message = json.loads(frame)
        match message:
            case ["screen", str(token), int(columns), int(rows)] if not self.seat:
                if self._join(token):
                    terminal = Terminal("truecolor", no_colour=False, language=self.language)
                    self.start_screen(terminal, max(columns, 0), max(rows, 0))
            case ["lines", str(token)] if not self.seat:
                if self._join(token):
                    self.start_lines(raw=False)
            case ["resize", int(columns), int(rows)] if self.screen:
                self.screen.resize(max(columns, 0), max(rows, 0))
            case ["ping"]:
                self._tell("pong")
            case _:
                self.end(_NOT_UNDERSTOOD)

    def _join(self, token: str) -> bool:
        self.token = token
        if self.table.seat_for(self.token) is None:
            self.connection.fail_login(NO_SUCH_INVITE)
        elif refusal := self.connection.take_seat():
            self.end(refusal)
        self._newcomer = self.connection.seat == OPEN
        return not self.over

    def send(self, text: str) -> None:
        if not self.over:
            self._tell_changes()
        self._outbox.put_nowait(text.encode(errors="replace"))

    def _tell_changes(self) -> None:
        """Tell the page of changes to its seat. Each is also drawn, so a frame is the moment."""
        seat = self.seat
        if self._newcomer and seat != OPEN:  # or the page would reconnect to the lobby
            self._newcomer = False
            self._tell("invite", self.table.seating[seat].token)
        awaited = seat in self.table.awaited and not self.table.seating.list.paused
        if awaited != self._awaited:
            self._awaited = awaited
            self._tell("turn", awaited)

    def finish(self, farewell: str, status: int) -> None:
        if farewell:
            self._tell("end", farewell)
        self._outbox.put_nowait(None)

    def _tell(self, *message: object) -> None:
        self._outbox.put_nowait(json.dumps(message))

    async def _write(self) -> None:
        with suppress(OSError):  # the browser has gone, and `serve` is about to notice
            while (frame := await self._outbox.get()) is not None:
                if isinstance(frame, bytes):
                    await self.socket.send_bytes(frame)
                else:
                    await self.socket.send_str(frame)
                del frame  # a whole screen would otherwise be kept until the next one
            await self.socket.close()
