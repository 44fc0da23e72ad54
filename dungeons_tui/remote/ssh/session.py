"""Makes an SSH channel a session at the table."""

from __future__ import annotations

import asyncio
from contextlib import suppress

import asyncssh

from dungeons_tui.engine.text import _
from dungeons_tui.remote.session import RemoteSession
from dungeons_tui.remote.terminal import describe


class SshSession(RemoteSession, asyncssh.SSHServerSession[bytes]):
    """Gives a client with a terminal the app, and one without it line mode."""

    _channel: asyncssh.SSHServerChannel[bytes]
    _asked_for_command = False  # or for a subsystem

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command only in order to say why not: a plain refusal carries no words."""
        self._asked_for_command = True
        return True

    def subsystem_requested(self, subsystem: str) -> bool:
        return self.exec_requested(subsystem)

    def session_started(self) -> None:
        environment = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in self._channel.get_environment_bytes().items()
        }
        term = self._channel.get_terminal_type()
        terminal = describe(term or "", environment)
        self.language = terminal.language
        if self._asked_for_command:
            self.end(_("This is a game table. It runs no commands and serves no files."))
        elif refusal := self.connection.take_seat():
            self.end(refusal)
        elif term in (None, "dumb"):
            self.start_lines(raw=term is not None)
        else:
            self.start_screen(terminal, *self._channel.get_terminal_size()[:2])

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.screen:
            self.screen.resize(width, height)

    def eof_received(self) -> bool:
        if self.lines:
            self.lines.end_of_input()
        else:
            asyncio.get_running_loop().call_soon(self.end, "", 0)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def send(self, text: str) -> None:
        with suppress(OSError):  # the client has gone, and `connection_lost` is on its way
            self._channel.write(text.encode(errors="replace"))

    def finish(self, farewell: str, status: int) -> None:
        if farewell and self.screen:
            self.send(f"{farewell}\r\n")
        elif farewell:
            with suppress(OSError):
                self._channel.write_stderr(f"{farewell}\r\n".encode())
        self._channel.exit(status)
