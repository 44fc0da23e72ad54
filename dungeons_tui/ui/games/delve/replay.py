"""Delve's table, replayed."""

from dungeons_tui.ui.games.delve.screen import DelveScreen
from dungeons_tui.ui.screens.history.replay import ReplayControls


class Replay(ReplayControls, DelveScreen):
    def reset_modes(self) -> None:
        self._in_list = True
