"""DmD's table, replayed."""

from dungeons_tui.ui.games.dmd.screen import DmdScreen
from dungeons_tui.ui.screens.history.replay import ReplayControls


class Replay(ReplayControls, DmdScreen):
    def reset_modes(self) -> None:
        self.in_list, self.story_pages = True, None
