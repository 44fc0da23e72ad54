"""What the screens need of a server that guests join by, such as the SSH server."""

from __future__ import annotations

import ipaddress
import shlex
import socket
from typing import Protocol

LOOPBACK, ALL_INTERFACES = "127.0.0.1", "0.0.0.0"


class TableServer(Protocol):
    bind: str
    port: int
    fingerprint: str

    async def listen(self, bind: str, port: int) -> None:
        """Those who are connected stay. If it fails, it listens where it did before."""

    async def close(self) -> None: ...


def is_loopback(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


def join_line(server: TableServer, token: str, address: str = "") -> str:
    host = address or (
        socket.gethostname() if server.bind in (ALL_INTERFACES, "::", "") else server.bind
    )
    return f"ssh -p {server.port} {shlex.quote(f'{token}@{host}')}"
