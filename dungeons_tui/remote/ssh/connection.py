"""Handles one SSH connection: its login and its one session. asyncssh refuses all else."""

from __future__ import annotations

import logging
from pathlib import Path

import asyncssh

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.connection import NO_SUCH_INVITE, Connection
from dungeons_tui.remote.ssh.keys import read_authorized_keys
from dungeons_tui.remote.ssh.session import SshSession

_log = logging.getLogger(__name__)


class SshConnection(Connection, asyncssh.SSHServer):
    """Lets in a client whose user name is a token, and who has a listed key if that is asked."""

    _connection: asyncssh.SSHServerConnection

    def __init__(self, clients: Clients, authorized_keys: Path | None) -> None:
        super().__init__(clients)
        self._authorized_keys = authorized_keys
        self._logged_in = False
        self._listed: asyncssh.SSHAuthorizedKeys | None = None
        self._keys_tried = 0

    @property
    def token(self) -> str:
        return str(self._connection.get_extra_info("username"))

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        # asyncssh sets no bound on what it reads, or on what it queues for a socket that is full.
        self._read = conn.data_received
        conn.data_received = self._read_within_limit  # type: ignore[method-assign]
        conn.pause_writing = self.pause_writing  # type: ignore[method-assign]
        conn.resume_writing = self.resume_writing  # type: ignore[method-assign]
        self.arrive((conn.get_extra_info("peername") or ("?",))[0])

    def _read_within_limit(self, data: bytes, datatype: asyncssh.DataType = None) -> None:
        if self.count_traffic(data):
            self._read(data)

    def begin_auth(self, username: str) -> bool:
        """Return whether more than the token is needed."""
        self._listed = None
        if self.clients.table.seat_for(username) is None:
            self.fail_login(NO_SUCH_INVITE)
            return True
        if self._authorized_keys is None:
            return False
        try:  # read anew, so that the host can add a key without a restart
            self._listed = read_authorized_keys(self._authorized_keys)
        except FileError as error:
            _log.error("%s", translator("en")(error.text))
        self._send_banner(_("This table also asks for an SSH key that its host has listed."))
        return True

    def public_key_auth_supported(self) -> bool:
        return self._authorized_keys is not None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        if self._listed and self._listed.validate(key, self.address, self.address) is not None:
            return True
        self._keys_tried += 1
        if self._keys_tried >= self.limits.keys_tried:
            self.fail_login(_("None of the first {most} keys is listed.", most=self._keys_tried))
        return False

    def auth_completed(self) -> None:
        self._logged_in = True

    def session_requested(self) -> SshSession:
        if self.session:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "One session for each connection."
            )
        self.session = session = SshSession(self)
        return session

    def refuse(self, why: Text) -> None:
        if not self._logged_in and why and system_language() != "en":
            self._send_banner(why)  # clients show only ASCII in the reason below
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, translator("en")(why))

    def _send_banner(self, text: Text) -> None:
        self._connection.send_auth_banner(translator(system_language())(text) + "\r\n")
