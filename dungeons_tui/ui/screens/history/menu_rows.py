"""The rows that lead to the replay, the chronicle and the lab. Each is imported when chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import _
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.seat.local import Sitting
    from dungeons_tui.ui.toolkit.page import Page


def into_the_past(page: Page, source: Callable[[], tuple[Campaign, Seat]]) -> list[Row]:
    async def look_back(*, replaying: bool) -> None:
        from dungeons_tui.seat.replay import past_of, timeline_of
        from dungeons_tui.ui.screens.history.chronicle import Chronicle
        from dungeons_tui.ui.screens.history.export_paths import Files

        (campaign, seat), files = source(), Files(page.app.sitting)
        if replaying:
            replay = import_module(f"dungeons_tui.ui.games.{campaign.game.id}.replay").Replay
            await page.open(replay(await past_of(campaign, seat), files))
        elif seat == GM:  # a chronicle is made to be posted
            public = await timeline_of(campaign, PARTY, whispers=False)
            await page.open(Chronicle(public, files, partial(timeline_of, campaign, GM)))
        else:
            await page.open(Chronicle(await timeline_of(campaign, seat), files))

    return [
        Row("replay", _("Replay"), lambda: look_back(replaying=True)),
        Row("chronicle", _("Chronicle"), lambda: look_back(replaying=False)),
    ]


def from_the_table(page: Page, sitting: Sitting) -> list[Row]:
    async def lab() -> None:
        from dungeons_tui.ui.screens.lab.setup import Bench

        await page.open(Bench(sitting.game, sitting))

    past = into_the_past(page, lambda: (sitting.hand_over(), sitting.view.seat))
    return [*past, Row("lab", _("Balance lab"), lab)]
