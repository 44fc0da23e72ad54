"""Says where the page is found, and which requests really come from it."""

from __future__ import annotations

import ipaddress
import re
from urllib.parse import urlsplit

from attrs import frozen

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.hosting.server_protocol import is_loopback

_USUAL_PORTS = {"http": ":80", "https": ":443"}
_URL = re.compile(
    r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[a-z0-9._~/-]*)?",
    re.ASCII | re.IGNORECASE,
)


def read_url(typed: str) -> str:
    """Check the address that the GM gives for the page, and return it with a slash at its end."""
    example = "https://club.example.org/"
    try:
        page = urlsplit(typed.strip())
        readable = _URL.fullmatch(typed.strip()) and page.port != 0
    except ValueError:
        readable = False
    if not readable:
        raise InvalidError(_("Give the page's address in the form {example}", example=example))
    if page.scheme != "https" and not is_loopback(page.hostname or ""):
        raise InvalidError(_("The page's address must begin with https, to keep invites secret."))
    return f"{page.scheme}://{page.netloc.lower()}{page.path.rstrip('/')}/"


@frozen
class Site:
    """Represents the web server as one connection sees it."""

    url: str  # of the page, as in the links
    tls: bool  # whether the server itself encrypts. A proxy in front of it may do so instead.

    def knows_host(self, header: str) -> bool:
        """Return whether a `Host` header names this server.

        Any other name may be one that a stranger has pointed at this machine. An IP address
        cannot be, but without TLS it would show that the request has crossed a network in clear.
        """
        try:
            name = urlsplit(f"//{header}").hostname or ""
            if name == urlsplit(self.url).hostname or is_loopback(name):
                return True
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return self.tls

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Return whether an `Origin` header names our own page. `host` has passed `knows_host`."""
        page = urlsplit(self.url)
        own = {_origin(page.scheme, page.netloc)}
        if self.tls:
            own.add(_origin("https", host))
        elif is_loopback(urlsplit(f"//{host}").hostname or ""):
            own.add(_origin("http", host))
        return origin in own


def _origin(scheme: str, host: str) -> str:
    return f"{scheme}://{host.lower().removesuffix(_USUAL_PORTS[scheme])}"
