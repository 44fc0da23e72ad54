"""Offers today's daily game: to begin it, to go on with it, or to see how it went."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path

from dungeons_tui.campaign.daily import create_daily, today
from dungeons_tui.campaign.hall_of_fame import read_in_order
from dungeons_tui.content.files import FileError, exists
from dungeons_tui.content.language import LANGUAGES, Translator, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.start.load import open_campaign
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row


def _result(game: str, day: str) -> Text:
    """Return the score of the first try that ended, under whatever name it was saved."""
    with suppress(FileError):  # a damaged hall is reported when it is opened
        for entry in read_in_order():
            if (entry.game, entry.daily) == (game, day):
                return _("Score: {score}", score=entry.score)
    return ""


def _save_of(name: Text, day: str, say: Translator) -> Path:
    """Name the day's save in the player's language, unless it was begun in another."""
    own, *others = (
        paths.save_path(f"{one(name)} {day}") for one in (say, *map(translator, LANGUAGES))
    )
    return next(filter(exists, (own, *others)), own)


def daily_games(app: BaseApp) -> Pick:
    day, rows = today(), []

    async def begin(game: str, path: Path) -> None:
        campaign = create_daily(path, load_game(game), day, app.say.language)
        await app.as_host().start_session(campaign, None, reopened=False)

    for game, info in GAMES.items():
        if info.has_daily:
            path = _save_of(info.name, day, app.say)
            begun = exists(path)
            choose = partial(open_campaign, app, path) if begun else partial(begin, game, path)
            state = app.say(_result(game, day) or (_("begun") if begun else _("not played yet")))
            rows.append(Row(game, info.name, choose, [(state, "quiet")], info.blurb))
    preface = _(
        "Everybody gets the same party and the same game today, and no roll can be undone. "
        "At the end you get a result to paste to friends."
    )
    return Pick(_("Daily game of {day}", day=day), rows, preface)
