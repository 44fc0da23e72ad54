"""The SSH server of one table."""

from __future__ import annotations

import asyncio
import gc
import socket
from contextlib import suppress
from contextvars import Context
from pathlib import Path

import asyncssh

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.connection_limits import ConnectionLimiter
from dungeons_tui.remote.host_log import HostLog
from dungeons_tui.remote.limits import KIB, Limits
from dungeons_tui.remote.listener import Listener
from dungeons_tui.remote.repaint_queue import RepaintQueue
from dungeons_tui.remote.ssh import keys
from dungeons_tui.remote.ssh.connection import Connection
from dungeons_tui.remote.textual_internals import forget_closed_apps, start_tasks_lazily

_LEAVERS_BETWEEN_COLLECTIONS = 4  # a closed app is a cycle, too old for Python to look at soon
# From 2.25 asyncssh has a limit of its own, below the one that `Connection` keeps and explains.
_NO_LIMIT_ON_KEYS = {} if asyncssh.__version__.startswith("2.24.") else {"max_auth_tries": None}


class Server:
    def __init__(
        self, table: HostedTable, authorized_keys: Path | None = None, limits: Limits | None = None
    ) -> None:
        self.table, self.authorized_keys = table, authorized_keys
        if authorized_keys:
            keys.read_authorized_keys(authorized_keys)
        self.limits = limits or Limits()
        self.limiter, self.repaint_queue = ConnectionLimiter(self.limits), RepaintQueue()
        self._key = keys.host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.bind, self.port = LOOPBACK, table.seating.list.port
        self.closing = False
        self._listener: Listener | None = None
        self._logins: set[asyncio.Task[None]] = set()
        self._host_log = HostLog(table.folder)
        self._apps: set[asyncio.Task[None]] = set()
        self._leavers = 0
        self._somebody_left = asyncio.Event()
        self._options = self._ssh_options()

    async def listen(self, bind: str, port: int) -> None:
        """Those who are connected stay. If it fails, it listens where it did before."""
        was_listening = await self._stop_listening()  # first, as the new place may overlap the old
        try:
            self._open(bind, port)
        except InvalidError:
            if was_listening:
                self._open(self.bind, self.port)
            raise
        self.closing = False
        self._host_log.attach()

    def _open(self, bind: str, port: int) -> None:
        start_tasks_lazily()  # the host's own app may be running
        self._listener = Listener(bind, port, self._greet)
        self.bind, self.port = bind, self._listener.port

    def _greet(self, client: socket.socket) -> None:
        login = asyncio.create_task(self._log_in(client))
        self._logins.add(login)
        login.add_done_callback(self._logins.discard)

    async def _log_in(self, client: socket.socket) -> None:
        with suppress(OSError, asyncssh.Error):  # the client has logged what is worth logging
            await asyncssh.run_server(client, options=self._options)

    def _ssh_options(self) -> asyncssh.SSHServerConnectionOptions:
        return asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=lambda: Connection(self),
            server_host_keys=[self._key],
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
            keepalive_interval=self.limits.keepalive_seconds,
            keepalive_count_max=self.limits.keepalives_missed,
            encoding=None,
            line_editor=False,
            window=16 * KIB,  # so that a long paste meets the limit on input first, and is told
            **_NO_LIMIT_ON_KEYS,
        )

    async def _stop_listening(self) -> bool:
        listener, self._listener = self._listener, None
        if listener:
            await listener.close()
        return listener is not None

    def track_app(self, app: asyncio.Task[None]) -> None:
        self._apps.add(app)
        app.add_done_callback(self._app_ended, context=Context())

    def _app_ended(self, app: asyncio.Task[None]) -> None:
        self._apps.discard(app)
        forget_closed_apps()
        self._leavers += 1
        if self._leavers % _LEAVERS_BETWEEN_COLLECTIONS == 0 and not self.closing:
            gc.collect()
        self._somebody_left.set()

    def forget(self, client: Connection) -> None:
        self.limiter.leave(client)
        self._somebody_left.set()

    async def close(self) -> None:
        """The table is closed first, so each app is already on its way out, with a farewell."""
        self.closing = True
        await self._stop_listening()
        for client in self.limiter.arriving:
            client.refuse(_("The host has closed the table."))
        await self._until_empty()
        for client in self.limiter.seated:
            client.refuse(_("The host has closed the table."))
        await self._until_empty()
        for task in (*self._apps, *self._logins):
            task.cancel()
        self._host_log.detach()

    async def _until_empty(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.limits.parting_seconds):
                while self._apps or self.limiter.seated or self.limiter.arriving:
                    self._somebody_left.clear()
                    await self._somebody_left.wait()
