"""Draws Hoard's screen. The choices, the tracker, the log and the keys are the shared ones."""

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.lab.declaration import LabTest
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.pane import Panel

_DRAGON = (
    r"        /\_/\_/\      z Z",
    r"  <\___/        \__,^. z",
    r"   \________________-_>",
)


class HoardView(GameView):
    def banner(self) -> tuple[Text, Text]:
        return self.session.title, self.session.now.summary.progress

    def picture(self, width: int, height: int) -> Panel:
        coins, goal = self.view.world.coins, self.view.content.goal
        dragon: list[Line] = [[(row, "bad")] for row in _DRAGON]
        sack = [("  " + "$" * coins, "gold"), ("." * (goal - coins), "quiet")]
        return Panel([[], *dragon, [], sack])


SCREENS = GameScreens(
    view=HoardView,
    lab_tests=[LabTest(_("One raid"), _("Won by leaving with enough coins."))],
)
