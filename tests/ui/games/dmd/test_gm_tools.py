"""The GM's tools work on what the screen shows, and say what they work on."""

from dungeons_tui.engine.state import GM
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing


async def test_the_keys_leave_alone_a_selected_creature_that_stayed_behind():
    async with playing(hall("add wolf 1 6,3"), seat=GM) as gm:
        await gm.press("t", "enter")
        assert "Moves: Wolf 1" in gm.screen
        await gm.command("send inn")
        await gm.press("R")
        assert "Roll a check: Ann" in gm.screen
