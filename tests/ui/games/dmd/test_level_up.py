"""DmD's level-up screen, by keys alone."""

from dungeons_tui.ui.games.dmd.level_up import LevelUp
from tests.ui.games.dmd.test_play import hall, labels, named
from tests.ui.pilot import playing


async def test_each_heros_choices_are_made_in_turn_and_then_the_screen_closes():
    async with playing(hall("level Ann", "level Ann", "level Bob")) as player:
        await player.press("space")
        assert labels(player)[0] == "Level up…"
        await player.press("enter", "down", "enter", "down", "enter")
        assert isinstance(player.app.screen, LevelUp)
        await player.press("enter")
        assert not isinstance(player.app.screen, LevelUp) and "Level up…" not in labels(player)
        ann, bob = named(player, "Ann"), named(player, "Bob")
        assert (ann.traits, ann.powers[-1]) == (("quick-hands",), "binding-threads")
        assert bob.traits == ("quick-hands",)
