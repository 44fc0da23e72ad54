"""Plays a trial on a screen that lies over the editor instead of taking its place."""

from __future__ import annotations

from typing import Any

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.seat.local import Session
from dungeons_tui.seat.trial import NOT_IN_A_TRIAL, TrialSession
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.page_app import PageApp

_TRIAL = _("Trial: nothing is saved")
_LEFT_OUT = (keys.SEATS, keys.SAVE_AS, "import", "title")


class TrialScreen(PlayScreen):
    replaced = False  # by another seat's screen, with which the trial goes on

    def on_unmount(self) -> None:
        if not self.replaced:
            self.session.close()

    def titles(self) -> tuple[Text, Text]:
        left, right = self._banner
        return left, join((self.app.say(right), _TRIAL), " · ")

    def _way_back(self) -> Row:
        return Row("editor", _("Back to the editor"), self.close)

    def _ending_rows(self) -> Rows:
        return [self._way_back()] if self.session.view.phase.over else ()

    def _history_rows(self) -> list[Row]:
        return []

    def _menu_rows(self) -> list[Row]:
        return [row for row in super()._menu_rows() if row.key not in _LEFT_OUT]

    async def action_back(self) -> None:
        rows = [self._way_back(), Row("resume", _("Back to the game")), *self._menu_rows()]
        await self.open(Pick(_TRIAL, rows))

    async def action_seats(self) -> None:
        self.flash(NOT_IN_A_TRIAL)

    async def action_save_as(self) -> None:
        self.flash(NOT_IN_A_TRIAL)


async def show_play_screen(app: PageApp, session: Session, screens: GameScreens[Any]) -> None:
    """Open a session's play screen, in place of any that it had."""
    if not isinstance(session, TrialSession):
        await app.replace_pages(PlayScreen(session, screens))
        return
    with app.batch_update():
        for old in (page for page in app.pages if isinstance(page, TrialScreen)):
            old.replaced = True
            while old in app.screen_stack:
                app.pop_screen()
        await app.push_screen(TrialScreen(session, screens))
