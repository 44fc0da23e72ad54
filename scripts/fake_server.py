"""Stands in for a table's server and listens nowhere, for pictures, the soak and tests."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.hosting.table import HostedTable


@frozen
class FakePage:
    port: int
    url: str = "https://club.example.org/"
    fingerprint: str = ""


class FakeServer:
    """Notes only where it was asked to listen."""

    bind, port, fingerprint = "", 0, "SHA256:" + "x" * 43

    def __init__(self, table: HostedTable) -> None:
        self._table = table
        self.web: FakePage | None = None
        self.closed = False

    async def listen(self, bind: str, port: int) -> None:
        self.bind, self.port = bind, port

    async def open_web(self, port: int | None = None) -> None:
        self.web = FakePage(port or self._table.seating.list.web_port)

    async def close_web(self) -> None:
        self.web = None

    async def close(self) -> None:
        self.closed = True
