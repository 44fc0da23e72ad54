"""The server of one table."""

from __future__ import annotations

from dungeons_tui.hosting.server_protocol import LOOPBACK, ServerOptions
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.host_log import HostLog
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.ssh.server import SshServer


class Server:
    """Lets guests join a table over SSH."""

    def __init__(
        self, table: HostedTable, options: ServerOptions | None = None, limits: Limits | None = None
    ) -> None:
        self.table, self._options = table, options or ServerOptions()
        self.clients = Clients(table, limits or Limits())
        self._ssh = SshServer(self.clients, self._options.authorized_keys)
        self.fingerprint = self._ssh.fingerprint
        self.bind, self.port = LOOPBACK, table.seating.list.port
        self._host_log = HostLog(table.folder)

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails. Nobody is disconnected."""
        await self._ssh.listener.listen(bind, port)
        self.bind, self.port = bind, self._ssh.listener.port
        self.clients.closing = False
        self._host_log.attach()

    async def close(self) -> None:
        self.clients.closing = True
        await self._ssh.listener.close()
        await self.clients.close()
        self._host_log.detach()
