"""DmD's table, replayed."""

from dungeons_tui.ui.games.dmd.screen import DmdTable
from dungeons_tui.ui.screens.history.replay import Replaying


class Replay(Replaying, DmdTable):
    def at_rest(self) -> None:
        self.in_list, self.tale = True, None
