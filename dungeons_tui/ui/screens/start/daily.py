"""The choice of today's daily game: begin it, go on with it, or see how it went."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from dungeons_tui.campaign.daily import create_daily, today
from dungeons_tui.content.files import exists
from dungeons_tui.engine.text import _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.start.load import open_campaign
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row


def daily_games(app: BaseApp) -> Pick:
    day, rows = today(), []

    async def begin(game: str, path: Path) -> None:
        campaign = create_daily(path, load_game(game), day)
        await app.as_host().start_session(campaign, None, reopened=False)

    for game, info in GAMES.items():
        if info.has_daily:
            path = paths.save_path(f"{info.name.en} {day}")  # the same in either language
            begun = exists(path)
            choose = partial(open_campaign, app, path) if begun else partial(begin, game, path)
            state = app.say(_("begun") if begun else _("not played yet"))
            rows.append(Row(game, info.name, choose, [(state, "quiet")], info.blurb))
    preface = _(
        "Everybody gets the same party and the same game today, and no roll can be undone. "
        "At the end you get a result to paste to friends."
    )
    return Pick(_("Daily game of {day}", day=day), rows, preface)
