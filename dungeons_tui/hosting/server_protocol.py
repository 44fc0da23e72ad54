"""The way in, as the screens know it. The SSH server is one."""

from __future__ import annotations

import ipaddress
import shlex
import socket
from typing import Protocol

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Door(Protocol):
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


def join_line(door: Door, token: str, address: str = "") -> str:
    host = address or (socket.gethostname() if door.bind in (EVERYWHERE, "::", "") else door.bind)
    return f"ssh -p {door.port} {shlex.quote(f'{token}@{host}')}"
