"""Lists the GM's ways to add to the campaign. Each is imported only when it is first used."""

from __future__ import annotations

from functools import partial

from dungeons_tui.engine.text import _
from dungeons_tui.ui.games.dmd import keys
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.menu import Row


async def adventures(page: CampaignPage) -> None:
    from dungeons_tui.ui.games.dmd.adventures import Adventures

    await page.open(Adventures(page))


async def new_location(page: CampaignPage) -> None:
    from dungeons_tui.ui.games.dmd.gm.new_location import ask

    await ask(page)


async def edit(page: CampaignPage) -> None:
    from dungeons_tui.ui.games.dmd.gm.live_editor import open_editor

    await open_editor(page, page.session, page.session.view.world.adventure_state, lambda: None)


def rows(page: CampaignPage) -> list[Row]:
    return [
        Row(keys.NEW_LOCATION, keys.NEW_LOCATION.help, partial(new_location, page)),
        Row(keys.EDITOR, keys.EDITOR.help, partial(edit, page)),
        Row("adventures", _("Adventures"), partial(adventures, page)),
    ]
