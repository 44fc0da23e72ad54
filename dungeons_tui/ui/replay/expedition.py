"""Expedition's table, replayed."""

from dungeons_tui.ui.expedition.table import ExpeditionTable
from dungeons_tui.ui.replay.controls import Replaying


class Replay(Replaying, ExpeditionTable):
    def _building(self) -> str:
        return ""
