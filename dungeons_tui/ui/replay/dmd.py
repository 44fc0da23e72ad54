"""DmD's table, replayed."""

from dungeons_tui.ui.dmd.table import DmdTable
from dungeons_tui.ui.replay.controls import Replaying


class Replay(Replaying, DmdTable):
    def at_rest(self) -> None:
        self.in_list, self.tale = True, None
