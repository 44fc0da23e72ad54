"""Defines what screens need of a table's server, and the lines and links that guests join by."""

from __future__ import annotations

import ipaddress
import shlex
import socket
from pathlib import Path
from typing import Protocol

from attrs import frozen

LOOPBACK, ALL_INTERFACES = "127.0.0.1", "0.0.0.0"


@frozen
class WebOptions:
    """Says how the page for browsers is served."""

    port: int | None = None  # by default the last one given, or any if that is busy
    url: str = ""  # the page's address behind a reverse proxy
    tls_files: tuple[Path, Path] | None = None  # a certificate and its key


@frozen
class ServerOptions:
    """Holds what the command line says about a server, besides where it listens."""

    authorized_keys: Path | None = None
    web: WebOptions | None = None  # given if there are to be links from the start


class WebPage(Protocol):
    """Describes where browsers find the table."""

    @property
    def port(self) -> int: ...

    @property
    def url(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Return that of the self-signed certificate, or "" if it is not in use."""


class TableServer(Protocol):
    """Lets guests join a table."""

    bind: str
    port: int
    fingerprint: str

    @property
    def web(self) -> WebPage | None:
        """Return the page for browsers, while it is served."""

    async def listen(self, bind: str, port: int) -> None:
        """Listen at a new place, or where it did before if that fails. Nobody is disconnected."""

    async def open_web(self, port: int | None = None) -> None:
        """Serve the page, or move it to another port."""

    async def close_web(self) -> None: ...

    async def close(self) -> None: ...


def is_loopback(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_loopback
    except ValueError:
        return bind == "localhost"


def invite_host(bind: str, address: str) -> str:
    """Return the name of this machine in invites: the GM's `address`, if there is one."""
    return address or (socket.gethostname() if bind in (ALL_INTERFACES, "::", "") else bind)


def join_line(server: TableServer, token: str, address: str = "") -> str:
    """Return the `ssh` command that opens the seat of this token."""
    return f"ssh -p {server.port} {shlex.quote(f'{token}@{invite_host(server.bind, address)}')}"


def join_link(page: WebPage, token: str) -> str:
    """Return the link that opens the seat of this token. Browsers send no fragment in requests."""
    return f"{page.url}#{token}"
