"""Shows the players' screen as the GM peeks at it, to look at and not to touch."""

from __future__ import annotations

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.games.dmd import keys as own
from dungeons_tui.ui.games.dmd.controls import DmdControls
from dungeons_tui.ui.games.dmd.view import DmdView
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.toolkit.menu import Row, Rows

_HEADING = _("What the players see")


class PeekView(DmdView):
    def banner(self) -> tuple[Text, Text]:
        return _HEADING, ""


class PeekControls(DmdControls):
    KEYS = own.PEEKING
    HEADING = _HEADING
    ABOUT = _("The map, the order and the log as the party has them.")

    def __init__(self, game_view: DmdView) -> None:
        super().__init__(game_view)
        self.focus.in_list = True

    def on_change(self) -> None:
        """Do nothing, so that no story is told twice."""

    def reset_cursor(self, anew: bool) -> None:
        """Do nothing, since there is no cursor here."""

    def answers(self) -> Rows:
        return [Row("back", _("Back to the GM's table"), self.page.close, about=self.ABOUT)]

    async def action_back(self) -> None:
        self.page.close()

    def action_peek(self) -> None:
        self.page.close()


PLAYERS_VIEW = GameScreens[DmdView](view=PeekView, controls=PeekControls)
