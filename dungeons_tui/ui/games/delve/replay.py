"""Delve's table, replayed."""

from dungeons_tui.ui.games.delve.screen import DelveTable
from dungeons_tui.ui.screens.history.replay import Replaying


class Replay(Replaying, DelveTable):
    def at_rest(self) -> None:
        self._in_list = True
