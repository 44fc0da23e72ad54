"""Defines the command that serves a campaign over SSH and to browsers."""

from __future__ import annotations

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dungeons_tui.cli import play
from dungeons_tui.cli.common import SAVE, Console, command, option
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.hosting.address import ABOUT_ADDRESS, read_address

if TYPE_CHECKING:
    from dungeons_tui.hosting.server_protocol import WebOptions


@command("host", _("Serve a campaign over SSH, to a GM, players and watchers."))
@SAVE
@option(
    "--bind",
    text=_("The address to listen on. By default 127.0.0.1, this machine alone."),
    metavar="ADDR",
)
@option(
    "--port",
    text=_("By default the last one given, or 2222. With 0, any free one."),
    type=click.IntRange(0, 65535),
    metavar="N",
)
@option("--address", text=ABOUT_ADDRESS, metavar="NAME")
@option("--headless", text=_("No game in this terminal: the GM joins by SSH too."), is_flag=True)
@option(
    "--authorized-keys",
    text=_("Besides an invite, demand one of the SSH keys in this file."),
    type=Path,
    metavar="FILE",
)
@option("--web", text=_("Also give each seat a link, to join in a browser."), is_flag=True)
@option(
    "--web-port",
    text=_("The port for browsers. By default the last one given, or 8022. With 0, any free one."),
    type=click.IntRange(0, 65535),
    metavar="N",
)
@option("--web-url", text=_("The page's address behind a reverse proxy."), metavar="URL")
@option(
    "--tls-cert",
    text=_("A certificate for browsers, in place of the self-signed one."),
    type=Path,
    metavar="FILE",
)
@option("--tls-key", text=_("The key of that certificate."), type=Path, metavar="FILE")
@option("--json", "as_json", text=_("Host headless, and print the invites as JSON."), is_flag=True)
@play.ASCII
def host(
    console: Console,
    save: str,
    bind: str | None,
    port: int | None,
    address: str | None,
    headless: bool,
    authorized_keys: Path | None,
    web: bool,
    web_port: int | None,
    web_url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    as_json: bool,
) -> None:
    if not (headless or as_json or (sys.stdin.isatty() and sys.stdout.isatty())):
        raise InvalidError(_("The app needs a terminal. To host without one, add --headless."))
    address = address and read_address(address)
    web_options = None
    if web or any(one is not None for one in (web_port, web_url, tls_cert, tls_key)):
        web_options = _web_options(web_port, web_url, tls_cert, tls_key, authorized_keys)
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.storage import paths

    with Campaign.open(paths.locate(save)) as campaign:
        from dungeons_tui.cli.host_headless import serve
        from dungeons_tui.engine.state import GM
        from dungeons_tui.hosting.invites import keep_address
        from dungeons_tui.hosting.server_protocol import ServerOptions
        from dungeons_tui.remote.ssh.keys import read_authorized_keys

        gc.freeze()  # what is imported lives to the end, and collecting it would stall the seats
        if authorized_keys:
            read_authorized_keys(authorized_keys)
        if address is not None:
            keep_address(campaign, address)
        options = ServerOptions(authorized_keys, web_options)
        if headless or as_json:
            serve(console, campaign, bind, port, options, as_json=as_json)
        else:
            play.open_app(console, (campaign, GM), (bind, port), options)


def _web_options(
    port: int | None,
    url: str | None,
    certificate: Path | None,
    key: Path | None,
    authorized_keys: Path | None,
) -> WebOptions:
    """Check the flags for browsers, before the campaign is opened."""
    from dungeons_tui.hosting.server_protocol import WebOptions
    from dungeons_tui.remote.server import NO_LINKS_WITH_KEYS
    from dungeons_tui.remote.web.site import read_url

    if authorized_keys:
        raise InvalidError(NO_LINKS_WITH_KEYS)
    if bool(certificate) != bool(key):
        raise InvalidError(_("Give --tls-cert and --tls-key together."))
    tls_files = (certificate, key) if certificate and key else None
    return WebOptions(port, "" if url is None else read_url(url), tls_files)


COMMANDS = [host]
