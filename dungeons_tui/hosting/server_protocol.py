"""What the screens need of a server that guests join by, such as the SSH server."""

from __future__ import annotations

import ipaddress
import shlex
import socket
from pathlib import Path
from typing import Protocol

from attrs import frozen

LOOPBACK, ALL_INTERFACES = "127.0.0.1", "0.0.0.0"


@frozen
class ServerOptions:
    """What the command line says about a server, besides where it listens."""

    authorized_keys: Path | None = None


class TableServer(Protocol):
    """Lets guests join a table."""

    bind: str
    port: int
    fingerprint: str

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails. Nobody is disconnected."""

    async def close(self) -> None: ...


def is_loopback(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


def join_line(server: TableServer, token: str, address: str = "") -> str:
    """Return the `ssh` command that opens the seat of this token."""
    host = address or (
        socket.gethostname() if server.bind in (ALL_INTERFACES, "::", "") else server.bind
    )
    return f"ssh -p {server.port} {shlex.quote(f'{token}@{host}')}"
