"""Who is selected after an undo."""

from dungeons_tui.engine.state import PARTY
from tests.ui.games.expedition.test_play import ANN, BOB, TO_BOSS
from tests.ui.pilot import playing


async def test_attack_undo_attack_is_the_same_hero_twice(campaign):
    made = campaign(ANN, BOB, "Cat:orc:warrior", moves=TO_BOSS)
    async with playing(made) as player:
        for key, name in (("1", "Ann"), ("3", "Cat")):
            await player.press(key, "a", "u", "a")
            assert next(made.history(PARTY)).action == f"attack {name}"
            await player.press("u")


async def test_undoing_an_action_of_an_earlier_sitting_selects_who_took_it(campaign):
    async with playing(campaign(ANN, BOB, moves=(*TO_BOSS, "defend Bob"))) as player:
        await player.press("u")
        assert player.app.screen.member.name == "Bob"
