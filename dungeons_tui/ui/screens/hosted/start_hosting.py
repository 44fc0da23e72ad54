"""Turning the campaign that is open in the app into a hosted table."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.hosting.invites import GM
from dungeons_tui.hosting.server_protocol import LOOPBACK, Door
from dungeons_tui.hosting.table import Gathering, Guest
from dungeons_tui.seat.hosted import HostedSitting

if TYPE_CHECKING:
    from dungeons_tui.ui.app import Dungeons


async def open_the_door(
    app: Dungeons,
    campaign: Campaign,
    doorman: Callable[[Gathering], Door],
    bind: str | None,
    port: int | None,
) -> HostedSitting:
    """With no port given, the one used before; or any, if that one is busy."""
    table = Gathering(campaign, remote_gm=False)
    table.door = door = doorman(table)
    try:
        await door.listen(bind or LOOPBACK, table.seating.list.port if port is None else port)
    except DungeonsError:
        if port is not None:
            raise
        await door.listen(bind or LOOPBACK, 0)
    if port:
        table.seating.revise(port=port)
    guest = Guest(GM, app.notice_a_change, lambda _why: None, remote=False)
    sitting = HostedSitting(table, guest)
    table.join(guest)
    return sitting
