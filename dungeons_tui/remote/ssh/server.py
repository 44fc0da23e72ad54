"""Runs the SSH side of a table's server."""

from __future__ import annotations

import socket
from contextlib import suppress
from pathlib import Path

import asyncssh

from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.limits import KIB
from dungeons_tui.remote.listener import Listener
from dungeons_tui.remote.ssh import keys
from dungeons_tui.remote.ssh.connection import SshConnection

# From 2.25 asyncssh has a limit of its own, below the one that `SshConnection` keeps and explains.
_NO_LIMIT_ON_KEYS = {} if asyncssh.__version__.startswith("2.24.") else {"max_auth_tries": None}


class SshServer:
    """Speaks SSH to whoever connects to its listener."""

    def __init__(self, clients: Clients, authorized_keys: Path | None) -> None:
        if authorized_keys:
            keys.read_authorized_keys(authorized_keys)
        key = keys.host_key()
        self.fingerprint = key.get_fingerprint()
        self.listener = Listener(lambda client, _address: clients.start_login(self._log_in(client)))
        self._options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=lambda: SshConnection(clients, authorized_keys),
            server_host_keys=[key],
            server_version="Dungeons",
            kex_algs="-diffie-hellman-*,rsa*",  # one such handshake would hold up every seat
            encryption_algs="-chacha*",  # it costs several times more for each frame than AES
            compression_algs=["none"],
            gss_host=None,
            x509_trusted_certs=None,
            host_based_auth=False,
            kbdint_auth=False,
            password_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            login_timeout=0,  # the client keeps the time, up to its first frame
            keepalive_interval=clients.limits.keepalive_seconds,
            keepalive_count_max=clients.limits.keepalives_missed,
            encoding=None,
            line_editor=False,
            window=16 * KIB,  # so that a long paste meets the limit on input first, and is told
            **_NO_LIMIT_ON_KEYS,
        )

    async def _log_in(self, client: socket.socket) -> None:
        with suppress(OSError, asyncssh.Error):  # the connection has logged what is worth logging
            await asyncssh.run_server(client, options=self._options)
