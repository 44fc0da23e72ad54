"""The SSH server of one table."""

from __future__ import annotations

import asyncio
import errno
import gc
import ipaddress
import socket
from contextlib import suppress
from contextvars import Context
from pathlib import Path

import asyncssh

from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.door import LOOPBACK
from dungeons_tui.hosting.gathering import Gathering
from dungeons_tui.ssh import keys
from dungeons_tui.ssh.crowd import Crowd
from dungeons_tui.ssh.internals import forget_closed_apps, start_tasks_lazily
from dungeons_tui.ssh.limits import KIB, Limits
from dungeons_tui.ssh.logbook import Logbook
from dungeons_tui.ssh.rota import Rota
from dungeons_tui.ssh.visitor import Visitor

_LEAVERS_BETWEEN_COLLECTIONS = 4  # a closed app is a cycle, too old for Python to look at soon
_CAUSES: dict[int | None, Text] = {
    errno.EADDRINUSE: _("the port is in use"),
    errno.EADDRNOTAVAIL: _("this machine has no such address"),
}


class Server:
    def __init__(
        self, table: Gathering, authorized_keys: Path | None = None, limits: Limits | None = None
    ) -> None:
        self.table, self.authorized_keys = table, authorized_keys
        if authorized_keys:
            keys.read_authorized_keys(authorized_keys)
        self.limits = limits or Limits()
        self.crowd, self.rota = Crowd(self.limits), Rota()
        self._key = keys.host_key()
        self.fingerprint = self._key.get_fingerprint()
        self.bind, self.port = LOOPBACK, table.seating.list.port
        self.closing = False
        self._acceptor: asyncssh.SSHAcceptor | None = None
        self._logbook = Logbook(table.folder)
        self._apps: set[asyncio.Task[None]] = set()
        self._leavers = 0
        self._somebody_left = asyncio.Event()

    async def listen(self, bind: str, port: int) -> None:
        """Those who are connected stay. If it fails, it listens where it did before."""
        was_listening = self._stop_listening()  # first, as the new place may overlap the old
        try:
            await self._open(bind, port)
        except InvalidError:
            if was_listening:
                await self._open(self.bind, self.port)
            raise
        self.closing = False
        self._logbook.attach()

    async def _open(self, bind: str, port: int) -> None:
        listener = _bound(bind, port)
        start_tasks_lazily()  # the host's own app may be running
        # Connections inherit the listener's context, which must not be that of the host's app.
        task = asyncio.get_running_loop().create_task(self._accept(listener), context=Context())
        self._acceptor = await task
        self.bind, self.port = bind, listener.getsockname()[1]

    async def _accept(self, listener: socket.socket) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            sock=listener,
            config=None,
            server_factory=lambda: Visitor(self),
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
            login_timeout=0,  # the visitor keeps the time, up to its first frame
            keepalive_interval=self.limits.keepalive_seconds,
            keepalive_count_max=self.limits.keepalives_missed,
            encoding=None,
            line_editor=False,
            window=16 * KIB,  # so that a long paste meets the limit on input first, and is told
        )

    def _stop_listening(self) -> bool:
        acceptor, self._acceptor = self._acceptor, None
        if acceptor:
            acceptor.close()
        return acceptor is not None

    def look_after(self, app: asyncio.Task[None]) -> None:
        self._apps.add(app)
        app.add_done_callback(self._app_ended, context=Context())

    def _app_ended(self, app: asyncio.Task[None]) -> None:
        self._apps.discard(app)
        forget_closed_apps()
        self._leavers += 1
        if self._leavers % _LEAVERS_BETWEEN_COLLECTIONS == 0 and not self.closing:
            gc.collect()
        self._somebody_left.set()

    def forget(self, visitor: Visitor) -> None:
        self.crowd.leave(visitor)
        self._somebody_left.set()

    async def close(self) -> None:
        """The table is closed first, so each app is already on its way out, with a farewell."""
        self.closing = True
        self._stop_listening()
        for visitor in self.crowd.arriving:
            visitor.refuse(_("The host has closed the table."))
        await self._until_empty()
        for visitor in self.crowd.seated:
            visitor.refuse(_("The host has closed the table."))
        await self._until_empty()
        for app in self._apps:
            app.cancel()
        self._logbook.detach()

    async def _until_empty(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.limits.parting_seconds):
                while self._apps or self.crowd.seated or self.crowd.arriving:
                    self._somebody_left.clear()
                    await self._somebody_left.wait()


def _bound(bind: str, port: int) -> socket.socket:
    try:
        address = ipaddress.ip_address(LOOPBACK if bind == "localhost" else bind)
    except ValueError as error:
        raise InvalidError(
            _("“{address}” is not an IP address, such as 127.0.0.1 or 0.0.0.0.", address=bind)
        ) from error
    if not 0 <= port < 2**16:
        raise InvalidError(_("A port is a number from 0 to 65535."))
    try:
        return socket.create_server(
            (str(address), port),
            family=socket.AF_INET if address.version == 4 else socket.AF_INET6,
            dualstack_ipv6=bind == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        cause = _CAUSES.get(error.errno) or cause_of(error)
        raise InvalidError(
            _(
                "Cannot listen on {address}, port {port}: {cause}.",
                address=bind,
                port=str(port),
                cause=cause,
            )
        ) from error
