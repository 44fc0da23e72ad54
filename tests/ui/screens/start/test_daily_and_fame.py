"""The daily game from the title screen, and what the hall of fame shows of it."""

from dungeons_tui.campaign.daily import create_daily, today
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from tests.ui.pilot import playing


async def test_todays_game_is_begun_once_and_then_continued():
    for state in ("not played yet", "begun"):
        async with playing() as player:
            await player.choose("Daily game")
            assert state in next(line for line in player.lines if "▸ Expedition" in line)
            await player.press("enter")
            assert "Ironman" in player.screen
            player.app.session.close()
    assert len(paths.saves()) == 1


async def test_the_hall_copies_a_result_and_shows_records_and_all_the_feats():
    with create_daily(paths.save_path("mine"), load_game("expedition"), "2026-05-01") as made:
        while not made.over:
            made.play_bot_move(made.game.bot("plain"), made.seat("party"))
    async with playing() as player:
        await player.choose("Hall of fame")
        await player.press("enter")
        assert player.app.clipboard.startswith("Dungeons · Expedition, daily game of 2026-05-01")
        await player.press("home")
        assert (
            made.game.content.classes[made.state.world.heroes[0].hero_class].name.en
            in player.screen
        )
        await player.press("down", "tab", "end")
        assert made.game.content.feat[-1].name.en in player.screen


async def test_todays_game_is_named_in_russian_and_found_again_in_english():
    for row in ("Игра дня", "Daily game"):
        async with playing() as player:
            if row not in player.screen:
                await player.press("f2")
            await player.choose(row)
            await player.press("enter")
            assert player.app.session.title == f"Поход {today()}"
            player.app.session.close()


async def test_on_a_large_screen_an_empty_hall_is_full_of_what_there_is_to_earn():
    async with playing(size=(160, 50)) as player:
        await player.choose("Hall of fame")
        for page in ("Bard", "A quiet old age"):
            drawn = [at for at, line in enumerate(player.lines[2:-2]) if line[53:-1].strip()]
            assert page in player.screen and drawn[-1] > 36
            await player.press("down")
