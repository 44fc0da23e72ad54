"""Serves one table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dungeons_tui.engine.errors import DungeonsError, InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.hosting.server_protocol import LOOPBACK, ServerOptions, WebOptions
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.host_log import HostLog
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.ssh.server import SshServer

if TYPE_CHECKING:
    from dungeons_tui.remote.web.server import WebServer

NO_LINKS_WITH_KEYS = _("With --authorized-keys there are no links: a link would go round the key.")


class Server:
    """Lets guests join a table over SSH and, if the GM wishes, from a link."""

    def __init__(
        self, table: HostedTable, options: ServerOptions | None = None, limits: Limits | None = None
    ) -> None:
        self.table, self._options = table, options or ServerOptions()
        self.clients = Clients(table, limits or Limits())
        self._ssh = SshServer(self.clients, self._options.authorized_keys)
        self.fingerprint = self._ssh.fingerprint
        self.bind, self.port = LOOPBACK, table.seating.list.port
        self.web: WebServer | None = None
        self._started = False
        self._host_log = HostLog(table.folder)

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails. Nobody is disconnected."""
        before = self.bind, self.port
        await self._listen_for_ssh(bind, port)
        try:
            if self.web:
                await self.web.listen(bind, self.web.port)
            elif self._options.web and not self._started:
                await self.open_web(self._options.web.port)
        except DungeonsError:
            await (self._listen_for_ssh(*before) if self._started else self._ssh.listener.close())
            raise
        self._started, self.clients.closing = True, False
        self._host_log.attach()

    async def _listen_for_ssh(self, bind: str, port: int) -> None:
        await self._ssh.listener.listen(bind, port)
        self.bind, self.port = bind, self._ssh.listener.port

    async def open_web(self, port: int | None = None) -> None:
        """Serve the page on this port. By default it is the last one given, or any if it's busy."""
        if self._options.authorized_keys:
            raise InvalidError(NO_LINKS_WITH_KEYS)
        from dungeons_tui.remote.web.server import WebServer  # slow to import, and SSH needs none

        options, seating = self._options.web or WebOptions(), self.clients.table.seating
        web = self.web or WebServer(self.clients, options)
        try:
            await web.listen(self.bind, seating.list.web_port if port is None else port)
        except InvalidError:
            if port is not None or options.url:  # a proxy would not find another
                raise
            await web.listen(self.bind, 0)
        self.web = web
        if port:
            seating.revise(web_port=port)

    async def close_web(self) -> None:
        """Stop serving the page. Those who sit at the table stay."""
        web, self.web = self.web, None
        if web:
            await web.close()

    async def close(self) -> None:
        self.clients.closing = True
        await self._ssh.listener.close()
        await self.close_web()
        await self.clients.close()
        self._host_log.detach()
