"""Delve's table, replayed."""

from dungeons_tui.ui.delve.table import DelveTable
from dungeons_tui.ui.replay.controls import Replaying


class Replay(Replaying, DelveTable):
    def at_rest(self) -> None:
        self._in_list = True
