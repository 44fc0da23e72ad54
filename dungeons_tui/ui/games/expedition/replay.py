"""Expedition's table, replayed."""

from dungeons_tui.ui.games.expedition.screen import ExpeditionTable
from dungeons_tui.ui.screens.history.replay import Replaying


class Replay(Replaying, ExpeditionTable):
    def _building(self) -> str:
        return ""
