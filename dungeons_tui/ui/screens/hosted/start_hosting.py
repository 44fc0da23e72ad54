"""Turns the campaign that is open in the app into a hosted table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM
from dungeons_tui.hosting.server_protocol import LOOPBACK, TableServer
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.hosted import HostedSession

if TYPE_CHECKING:
    from dungeons_tui.ui.base_app import BaseApp


async def start_hosting(
    app: BaseApp,
    campaign: Campaign,
    make_server: Callable[[HostedTable], TableServer],
    bind: str | None,
    port: int | None,
) -> HostedSession:
    """Host on this port, or else on the one used before, or on any if that one is busy."""
    table = HostedTable(campaign, remote_gm=False)
    table.server = server = make_server(table)
    try:
        await server.listen(bind or LOOPBACK, table.seating.list.port if port is None else port)
    except DungeonsError:
        if port is not None:
            raise
        await server.listen(bind or LOOPBACK, 0)
    if port:
        table.seating.revise(port=port)
    guest = Guest(GM, app.notify_change, lambda _why: None, remote=False)
    session = HostedSession(table, guest)
    table.join(guest)
    return session
