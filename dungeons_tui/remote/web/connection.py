"""Handles one connection from a browser: a request for a file, or the WebSocket of a seat."""

from __future__ import annotations

import asyncio
import logging
import socket
import ssl
from asyncio.sslproto import SSLProtocol
from contextlib import suppress
from http import HTTPStatus
from typing import cast

from aiohttp import web

from dungeons_tui.content.language import system_language, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.connection import Connection
from dungeons_tui.remote.limits import KIB
from dungeons_tui.remote.web import page
from dungeons_tui.remote.web.session import WebSession
from dungeons_tui.remote.web.site import Site

_UNKNOWN_HOST = _("This table is not served under that name. Use the link that the GM sent.")
_FOREIGN_ORIGIN = _("Only the table's own page may connect to it.")
_NOT_FOUND = _("There is no such page. Use the link that the GM sent.")

_log = logging.getLogger(__name__)
# aiohttp logs each malformed request, which Python would print on the host's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())
# asyncio's buffer for each TLS connection, 256 KiB, would be a third of a seat's memory.
SSLProtocol.max_size = 16 * KIB


class WebConnection(Connection, asyncio.Protocol):
    """Stands between the socket and aiohttp, so that the limits hold from the first byte."""

    session: WebSession | None

    def __init__(self, clients: Clients, site: Site) -> None:
        super().__init__(clients)
        self._site = site
        self._http = web.Server(self._respond, access_log=None)()
        self._transport: asyncio.Transport | None = None
        self._handshake: asyncio.Task[None] | None = None
        self._flooded = False

    @property
    def token(self) -> str:
        return self.session.token if self.session else ""

    async def accept(self, client: socket.socket, address: str, tls: ssl.SSLContext | None) -> None:
        """Take over an accepted socket. It counts as logging in during the TLS handshake too."""
        self._handshake = asyncio.current_task()
        self.arrive(address)
        try:
            with suppress(OSError):  # as when a browser first sees a self-signed certificate
                loop = asyncio.get_running_loop()
                await loop.connect_accepted_socket(lambda: self, client, ssl=tls)
        finally:
            if self._transport is None:
                super().connection_lost(None)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if not self._flooded and self.count_traffic(data):
            self._http.data_received(data)
        else:
            self._flooded = True  # what follows a gap in the bytes would be nonsense

    def pause_writing(self) -> None:
        self._http.pause_writing()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self.session:
            self.session.end()
        self._http.connection_lost(exc)

    def refuse(self, why: Text) -> None:
        if self.session and not self.session.over and why:
            self.session.end(why)  # which comes back here, with no words, if the page stays
        elif self._transport:
            self._transport.abort()
        elif self._handshake:
            self._handshake.cancel()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not self._site.knows_host(host):
            response = _refusal(request, HTTPStatus.MISDIRECTED_REQUEST, _UNKNOWN_HOST)
        elif request.method not in ("GET", "HEAD"):
            response = _refusal(request, HTTPStatus.NOT_FOUND, _NOT_FOUND)
        elif request.path != "/socket":
            file = page.public_file(request, self.limits)
            response = _refusal(request, HTTPStatus.NOT_FOUND, _NOT_FOUND) if file is None else file
        elif not self._site.is_own_origin(request.headers.get("Origin", ""), host):
            response = _refusal(request, HTTPStatus.FORBIDDEN, _FOREIGN_ORIGIN)
        else:
            response = await self._open_socket(request)
        if not response.prepared:
            response.headers.update(page.HEADERS)
            response.force_close()  # an idle connection would take the place of one that logs in
        return response

    async def _open_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        session = WebSession(self, page.language_of(request))
        try:
            is_handshake = session.socket.can_prepare(request).ok
        except ValueError:  # aiohttp raises it at some headers that are not ASCII
            is_handshake = False
        if not is_handshake:
            return _refusal(request, HTTPStatus.NOT_FOUND, _NOT_FOUND)
        session.socket.headers.update(page.HEADERS)
        await session.socket.prepare(request)
        self.session = session
        try:
            await session.serve()
        except Exception:
            _log.exception("The socket of %s has failed.", self)
        return session.socket


def _refusal(request: web.BaseRequest, status: HTTPStatus, why: Text) -> web.StreamResponse:
    say = translator(page.language_of(request) or system_language())
    return web.Response(status=status, text=say(why))
