"""The rows that lead to the replay, the chronicle and the lab. Each is imported when chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import _
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.toolkit.page import Page


def history_rows(page: Page, source: Callable[[], tuple[Campaign, Seat]]) -> list[Row]:
    async def look_back(*, replaying: bool) -> None:
        from dungeons_tui.seat.replay import past_of, timeline_of
        from dungeons_tui.ui.screens.history.chronicle import Chronicle
        from dungeons_tui.ui.screens.history.export_paths import ExportPaths

        assert isinstance(page.app, BaseApp)
        (campaign, seat), files = source(), ExportPaths(page.app.session)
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


def in_play_rows(page: Page, session: Session) -> list[Row]:
    async def lab() -> None:
        from dungeons_tui.ui.screens.lab.setup import LabSetup

        await page.open(LabSetup(session.game, session))

    replay_session = history_rows(page, lambda: (session.release_campaign(), session.view.seat))
    return [*replay_session, Row("lab", _("Balance lab"), lab)]
