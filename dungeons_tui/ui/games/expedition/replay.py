"""Expedition's table, replayed."""

from dungeons_tui.ui.games.expedition.screen import ExpeditionScreen
from dungeons_tui.ui.screens.history.replay import ReplayControls


class Replay(ReplayControls, ExpeditionScreen):
    def _building(self) -> str:
        return ""
