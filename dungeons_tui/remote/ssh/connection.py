"""One connection: its login, and its one session. What is not allowed here, asyncssh refuses."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

import asyncssh

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.app import NO_SUCH_INVITE
from dungeons_tui.remote.limits import KIB, RateLimiter
from dungeons_tui.remote.listener import unmapped
from dungeons_tui.remote.ssh.keys import read_authorized_keys
from dungeons_tui.remote.ssh.session import SshSession

if TYPE_CHECKING:
    from dungeons_tui.remote.server import Server

_log = logging.getLogger(__name__)


class Connection(asyncssh.SSHServer):
    _connection: asyncssh.SSHServerConnection

    def __init__(self, server: Server) -> None:
        self.server = server
        self.address = ""
        self.session: SshSession | None = None
        self._limits = server.limits
        self._seat = ""
        self._logged_in = self._gone = False
        self._listed: asyncssh.SSHAuthorizedKeys | None = None
        self._keys_tried = 0
        self._traffic = RateLimiter(self._limits.traffic_at_once, self._limits.traffic_a_second)
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def __str__(self) -> str:
        return f"{self.seat or 'A visitor'} at {self.address}"

    @property
    def seat(self) -> str:
        """A newcomer's changes when the GM admits them."""
        if self.session and self.session.lines:
            return self.session.lines.guest.seat
        app = self.session.app if self.session else None
        return app.seat if app else self._seat

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = unmapped((conn.get_extra_info("peername") or ("?",))[0])
        # asyncssh sets no bound on what it reads, or on what it queues for a socket that is full.
        self._read = conn.data_received
        conn.data_received = self._meter  # type: ignore[method-assign]
        conn.pause_writing = self._stall  # type: ignore[method-assign]
        conn.resume_writing = self._go_on  # type: ignore[method-assign]
        seconds = self._limits.login_seconds
        late = _("Joining took more than {seconds} s. Try again.", seconds=round(seconds))
        self._refuse_in("login", seconds, late)
        self.server.limiter.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone = True
        for timer in self._timers.values():
            timer.cancel()
        if self._seat:
            _log.info("%s has left%s.", self, f" ({type(exc).__name__})" if exc else "")
        self.server.forget(self)

    def _meter(self, data: bytes, datatype: asyncssh.DataType = None) -> None:
        if self._traffic.take(len(data)):
            self._read(data)
        else:
            most = self._limits.traffic_at_once // KIB
            self.refuse(_("Too much traffic: the limit is {most} KiB at once.", most=most))

    def _stall(self) -> None:
        self._refuse_in("stall", self._limits.stall_seconds, "")
        if self.session:
            self.session.pause_writing()

    def _go_on(self) -> None:
        self._timers["stall"].cancel()
        if self.session:
            self.session.resume_writing()

    # Logging in.

    def begin_auth(self, username: str) -> bool:
        """Whether more than the token is needed."""
        self._listed = None
        if self.server.table.seat_for(username) is None:
            self._fail(NO_SUCH_INVITE)
            return True
        if self.server.authorized_keys is None:
            return False
        try:  # read anew, so that the host can add a key without a restart
            self._listed = read_authorized_keys(self.server.authorized_keys)
        except FileError as error:
            _log.error("%s", translator("en")(error.text))
        self._banner(_("This table also asks for an SSH key that its host has listed."))
        return True

    def public_key_auth_supported(self) -> bool:
        return self.server.authorized_keys is not None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        if self._listed and self._listed.validate(key, self.address, self.address) is not None:
            return True
        self._keys_tried += 1
        if self._keys_tried >= self._limits.keys_tried:
            self._fail(_("None of the first {most} keys is listed.", most=self._keys_tried))
        return False

    def auth_completed(self) -> None:
        self._logged_in = True

    def _fail(self, why: Text) -> None:
        if self.server.limiter.may_fail(self.address):
            _log.warning("%s failed to log in.", self)
        else:
            why = _("Too many failed logins from your address. Only a valid invite is let in.")
        self.refuse(why)

    # At the table.

    def session_requested(self) -> SshSession:
        if self.session:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One session for each connection."
            )
        self.session = SshSession(self)
        return self.session

    def invited_to(self) -> str | None:
        """Asked again after the login, as the invite may have been withdrawn since."""
        token = self._connection.get_extra_info("username")
        return None if self.server.closing else self.server.table.seat_for(token)

    def take_seat(self) -> Text | None:
        """Returns why not."""
        if (seat := self.invited_to()) is None:
            return NO_SUCH_INVITE
        if refusal := self.server.limiter.seat(self, seat):
            return refusal
        self._seat = seat
        self._timers["login"].cancel()
        _log.info("%s has joined.", self)
        return None

    # Leaving.

    def close_politely(self) -> None:
        """A client closes the connection when its session ends, unless it is frozen."""
        if "part" not in self._timers:
            self._refuse_in("part", self._limits.parting_seconds, "")

    def refuse(self, why: Text) -> None:
        if not self._logged_in and why and system_language() != "en":
            self._banner(why)  # clients show only ASCII in the reason below
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, translator("en")(why))

    def _banner(self, text: Text) -> None:
        self._connection.send_auth_banner(translator(system_language())(text) + "\r\n")

    def _refuse_in(self, name: str, seconds: float, why: Text) -> None:
        if not self._gone:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, self.refuse, why)
