"""Hosts with no game in this terminal: prints the invites, and serves until told to stop."""

from __future__ import annotations

import asyncio
import json
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import click

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli.common import Console
from dungeons_tui.engine.text import _, join
from dungeons_tui.hosting.server_protocol import LOOPBACK, ServerOptions, is_loopback
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote import screen_client  # noqa: F401 (or the first to join would wait for it)
from dungeons_tui.remote.server import Server

CONFIRM_SECONDS = 10


def serve(
    console: Console,
    campaign: Campaign,
    bind: str | None,
    port: int | None,
    options: ServerOptions,
    *,
    as_json: bool,
) -> None:
    """Host a campaign until a signal ends it."""

    async def hosting() -> None:
        table = HostedTable(campaign, remote_gm=True)
        table.server = server = Server(table, options)
        stop = _StopSignals(console, table)
        try:
            await server.listen(
                LOOPBACK if bind is None else bind, server.port if port is None else port
            )
            if port:
                table.seating.revise(port=port)
            if as_json:
                click.echo(json.dumps(_facts(table, server)))
            else:
                _print_invites(console, table, server, bool(options.web and options.web.url))
            await stop.asked.wait()
        finally:
            table.close()
            await server.close()
            stop.restore()

    console.warn(*campaign.notices)
    campaign.notices.clear()
    asyncio.run(hosting())


def _facts(table: HostedTable, server: Server) -> dict[str, object]:
    """Return what `--json` prints."""
    invites, web = table.invites(), server.web
    return {
        "port": server.port,
        "fingerprint": server.fingerprint,
        "invites": invites,
        "links": {seat: table.join_link(seat) for seat in invites} if web else {},
        "web_port": web.port if web else None,
        "web_fingerprint": (web.fingerprint or None) if web else None,
    }


def _print_invites(
    console: Console, table: HostedTable, server: Server, behind_proxy: bool
) -> None:
    console.tell(
        _("“{title}” is open. Send each person their own line:", title=table.campaign.title)
    )
    titles = {seat: console.say(table.seating.title(seat)) for seat in table.invites()}
    width = max(map(len, titles.values()))
    for seat in titles:
        console.tell(join(("", titles[seat].ljust(width), table.join_line(seat)), "  "))
        if server.web:
            console.tell(" " * (width + 2) + table.join_link(seat))
    console.tell(_("The host key's fingerprint: {fingerprint}", fingerprint=server.fingerprint))
    if server.web and (fingerprint := server.web.fingerprint):
        console.tell(
            _(
                "Browsers will warn of a self-signed certificate. Its SHA-256: {fingerprint}",
                fingerprint=fingerprint,
            )
        )
    if is_loopback(server.bind) and not behind_proxy:
        console.tell(_("Only this machine can join. To let others in, add --bind 0.0.0.0."))
    console.tell(_("Ctrl+C closes the table. Everything is saved."))


class _StopSignals:
    """Sets `asked` when a signal ends hosting. Ctrl+C asks first if anybody is connected."""

    def __init__(self, console: Console, table: HostedTable) -> None:
        self._console, self._table = console, table
        self._confirm_by = 0.0
        self.asked = asyncio.Event()
        loop = asyncio.get_running_loop()
        callbacks: dict[int, Callable[[], None]] = {signal.SIGINT: self._interrupt}
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # each system has two of the three
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as SIGHUP is under nohup
                callbacks[number] = self.asked.set
        self._before = {number: signal.getsignal(number) for number in callbacks}
        for number, callback in callbacks.items():
            if sys.platform == "win32":  # its loop has no add_signal_handler
                signal.signal(number, lambda got, _frame: loop.call_soon_threadsafe(callbacks[got]))
            else:
                loop.add_signal_handler(number, callback)

    def restore(self) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _interrupt(self) -> None:
        at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
        if not (self._table.guests and at_a_terminal) or time.monotonic() < self._confirm_by:
            self.asked.set()
            return
        self._confirm_by = time.monotonic() + CONFIRM_SECONDS
        names = join(self._table.seating.title(guest.name) for guest in self._table.guests)
        with suppress(OSError):  # a pipe's reader may have died of the same Ctrl+C
            self._console.warn(
                _("Still at the table: {names}. Press Ctrl+C again to close it.", names=names)
            )
