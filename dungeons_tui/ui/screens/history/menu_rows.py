"""Makes the rows that lead to the replay, the chronicle and the lab, each imported when chosen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.engine.text import _
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.screens.game_screens import GameScreens
    from dungeons_tui.ui.toolkit.page import Page


def history_rows(
    page: Page,
    source: Callable[[], tuple[Campaign, Seat]],
    screens_of: Callable[[AnyGame], GameScreens[Any]],
) -> list[Row]:
    async def look_back(*, replaying: bool) -> None:
        from dungeons_tui.seat.replay import past_of, timeline_of
        from dungeons_tui.ui.screens.history.chronicle import Chronicle
        from dungeons_tui.ui.screens.history.export_paths import ExportPaths
        from dungeons_tui.ui.screens.history.replay import Replay

        assert isinstance(page.app, BaseApp)
        (campaign, seat), files = source(), ExportPaths(page.app.session)
        if replaying:
            past = await past_of(campaign, seat)
            await page.open(Replay(past, screens_of(campaign.game), files))
        elif seat == GM:  # a chronicle is made to be posted
            public = await timeline_of(campaign, PARTY, whispers=False)
            await page.open(Chronicle(public, files, partial(timeline_of, campaign, GM)))
        else:
            await page.open(Chronicle(await timeline_of(campaign, seat), files))

    return [
        Row("replay", _("Replay"), lambda: look_back(replaying=True)),
        Row("chronicle", _("Chronicle"), lambda: look_back(replaying=False)),
    ]


def in_play_rows(page: Page, session: Session, screens: GameScreens[Any]) -> list[Row]:
    async def lab() -> None:
        from dungeons_tui.ui.screens.lab.setup import LabSetup

        await page.open(LabSetup(session.game, screens.lab_tests, session))

    history = history_rows(
        page, lambda: (session.release_campaign(), session.view.seat), lambda _game: screens
    )
    return [*history, Row("lab", _("Balance lab"), lab)] if screens.lab_tests else history
