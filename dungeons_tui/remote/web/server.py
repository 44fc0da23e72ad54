"""Runs the web side of a table's server."""

from __future__ import annotations

import socket

from dungeons_tui.hosting.server_protocol import LOOPBACK, WebOptions, invite_host, is_loopback
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.listener import Listener
from dungeons_tui.remote.web.certificate import read_certificate, self_signed_certificate
from dungeons_tui.remote.web.connection import WebConnection
from dungeons_tui.remote.web.site import Site


class WebServer:
    """Serves the page and its sockets. Whatever may cross a network is encrypted."""

    def __init__(self, clients: Clients, options: WebOptions) -> None:
        self._clients, self._options = clients, options
        # It is made even for loopback, as the GM can change the address at any moment.
        self._certificate = (
            read_certificate(*options.tls_files) if options.tls_files else self_signed_certificate()
        )
        self._listener = Listener(self._accept)

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails. Nobody is disconnected."""
        await self._listener.listen(LOOPBACK if self._behind_proxy else bind, port)

    async def close(self) -> None:
        await self._listener.close()

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def url(self) -> str:
        """Return the page's address. A link is this, `#` and a token."""
        host = f"[{self._host}]" if ":" in self._host else self._host
        return self._options.url or f"{'https' if self._tls else 'http'}://{host}:{self.port}/"

    @property
    def fingerprint(self) -> str:
        """Return that of the self-signed certificate, or "" if it is not in use."""
        return self._certificate.fingerprint if self._tls and not self._options.tls_files else ""

    @property
    def _host(self) -> str:
        return invite_host(self._listener.bind, self._clients.table.seating.list.address)

    @property
    def _behind_proxy(self) -> bool:
        """Tell whether a proxy on this machine does the encrypting."""
        return bool(self._options.url) and not self._options.tls_files

    @property
    def _tls(self) -> bool:
        # A loopback server whose links name another machine is at the end of a tunnel.
        local = is_loopback(self._listener.bind) and is_loopback(self._host)
        return bool(self._options.tls_files) or not (local or self._behind_proxy)

    def _accept(self, client: socket.socket, address: str) -> None:
        site = Site(self.url, self._tls)
        tls = self._certificate.context if site.tls else None
        self._clients.start_login(WebConnection(self._clients, site).accept(client, address, tls))
