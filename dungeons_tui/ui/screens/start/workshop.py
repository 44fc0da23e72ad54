"""Lists each game's editor and balance lab for the title screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.ui.games.registry import SCREENS
from dungeons_tui.ui.screens.lab.setup import LabSetup
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import Page


def workshop(title: Page) -> Page:
    async def open_tool(tool: Callable[[AnyGame], Page], game: str) -> None:
        await title.open(tool(load_game(game)))

    editors, labs = [], []
    for game, info in GAMES.items():
        screens = SCREENS[game]
        if screens.editor:
            about = _("Draw maps and write adventures for {game}.", game=info.name)
            edit = partial(open_tool, screens.editor, game)
            editors.append(Row(("editor", game), _("Adventure editor"), edit, about=about))
        if screens.lab_tests:
            about = _("Let bots play thousands of games, and compare parties in charts.")
            run = partial(open_tool, partial(LabSetup, tests=screens.lab_tests), game)
            named = [(title.app.say(info.name), "quiet")]
            labs.append(Row(game, _("Balance lab"), run, named, about))
    return Pick(_("Workshop"), [*editors, *labs])
