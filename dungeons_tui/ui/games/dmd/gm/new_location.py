"""The GM adds a blank or generated location at the table: its kind, its name, and who goes."""

from __future__ import annotations

from functools import partial

from dungeons_tui.campaign import revising
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.adventures import generating, interface
from dungeons_tui.games.dmd.gm.creatures import Send
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.menu import Row

_TITLE = _("New location")


def _about(style: str) -> Text:
    if style == interface.SIDE_VIEW:
        return _("A side view, for talk and trade.")
    if style in generating.STOCKED:
        return _("A random map, with creatures and loot for the party's level.")
    return _("A blank map, to paint and stock as you go.")


async def ask(page: CampaignPage) -> None:
    rows = [
        Row(style, name, partial(_ask_name, page, style), about=_about(style))
        for style, name in interface.LOCATION_STYLES.items()
    ]
    await page.open(Pick(_TITLE, rows))


async def _ask_name(page: CampaignPage, style: str) -> None:
    session = page.session

    async def accept(name: str) -> None:
        await session.revise(partial(revising.with_location, style=style, name=name))
        dialog.close()
        page.redraw()
        send = session.now.offer(Send(session.view.world.stage))
        if send.refusal is None:
            rows = [
                Row("keep", _("Not yet: only I see it")),
                Row("send", _("Send the party there"), partial(page.take, send)),
            ]
            await page.open(Pick(_TITLE, rows, _("It is on your table. Does the party go there?")))

    dialog = Ask(_TITLE, _("Its name:"), "", interface.LONGEST_NAME, accept)
    dialog.placeholder = interface.LOCATION_STYLES[style]
    await page.open(dialog)
