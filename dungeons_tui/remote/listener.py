"""Opens the listening socket, and reads the addresses of those who connect to it."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import logging
import socket
from collections.abc import Callable
from contextvars import Context

from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.server_protocol import LOOPBACK

_RETRY_SECONDS = 0.1  # so that a fault which lasts, such as too many open files, takes no CPU
_CAUSES: dict[int | None, Text] = {
    errno.EADDRINUSE: _("the port is in use"),
    errno.EADDRNOTAVAIL: _("this machine has no such address"),
}

_log = logging.getLogger(__name__)


def start_tasks_lazily() -> None:
    """Undo the eager tasks that each app asks for from Python 3.12: asyncssh's logins hang."""
    asyncio.get_running_loop().set_task_factory(None)


def unmapped(address: str) -> str:
    """Turn `::ffff:10.0.0.1`, as a listener on `::` sees an IPv4 client, into `10.0.0.1`."""
    try:
        return str(ipaddress.IPv6Address(address).ipv4_mapped or address)
    except ValueError:
        return address


class Listener:
    """Accepts connections until it is closed.

    asyncio's own server will not do: on Windows, one client that hangs up at the wrong moment
    closes it for good (CPython issue 93821).
    """

    def __init__(self, serve: Callable[[socket.socket, str], None]) -> None:
        """Make a listener. `serve` is given each client's socket and address."""
        self._serve = serve
        self.bind, self.port = LOOPBACK, 0
        self._listening: tuple[socket.socket, asyncio.Task[None]] | None = None

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails."""
        was_listening = self._listening is not None
        await self.close()  # first, as the new place may overlap the old
        try:
            self._open(bind, port)
        except InvalidError:
            if was_listening:
                self._open(self.bind, self.port)
            raise

    def _open(self, bind: str, port: int) -> None:
        start_tasks_lazily()  # the host's own app may be running
        bound = _bound(bind, port)
        bound.setblocking(False)
        self.bind, self.port = bind, bound.getsockname()[1]
        # Connections inherit this context, which must not be that of the host's app.
        self._listening = bound, asyncio.create_task(self._accept(bound), context=Context())

    async def _accept(self, bound: socket.socket) -> None:
        while True:
            try:
                client, address = await asyncio.get_running_loop().sock_accept(bound)
            except OSError as error:
                _log.info("A connection was lost before it was accepted: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._serve(client, address[0])
                await asyncio.sleep(0)  # or a queue of callers would hold up the seats

    async def close(self) -> None:
        if self._listening:
            (bound, accepting), self._listening = self._listening, None
            accepting.cancel()
            await asyncio.wait([accepting])
            bound.close()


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
