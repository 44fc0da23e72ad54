"""The job board and the tale, by keys."""

import re

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.expedition.rules.twists import twists_of
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.ui.games.expedition.test_play import ANN, BOB, TO_TOWN
from tests.ui.pilot import playing


async def test_a_job_is_read_and_taken_from_the_board():
    setup = Setup((ANN,), ("jobs",))
    made = Campaign.create(paths.save_path("jobs"), load_game("expedition"), setup, Options(), "1")
    quest = made.state.world.board[2]
    async with playing(made) as player:
        await player.choose("Take a job")
        await player.press("down", "down")
        assert made.game.content.jobs[quest.job].name.en in player.screen
        assert "8 coins a hero" in player.screen
        # A harsh job against a mild foe may be the safer one, so only the forecast speaks of risk.
        assert "harsh terms" in player.screen and "risk" not in player.screen
        await player.press("enter")
        assert made.state.world.trip.boss == quest.boss
        assert "Find the path" in player.screen


async def test_the_tale_of_the_last_trip_is_read_in_town(campaign):
    async with playing(campaign(ANN, BOB, moves=TO_TOWN)) as player:
        await player.choose("The tale of the last trip")
        assert "Trip 1 · " in player.screen and "Bob" in player.screen


def test_deaths_at_one_stage_are_told_in_turn_from_trip_to_trip(campaign):
    fall = ("depart undead", "path Ann | 1")
    heroes = (f"{name}:human:thief" for name in ("Ann", "Bob", "Cy", "Di"))
    first = (*fall, "all | 6 1 6 1 6 6", "share Ann", "share Ann", "home")
    with campaign(*heroes, moves=(*first, *fall, "all | 6 1 6")) as made:
        events = (event for turn in made.told(PARTY) for event in turn.events)
        told = [e.passage for e in events if getattr(e, "passage", "").startswith("death")]
    assert len(told) == len(set(told)) == 3


async def test_the_board_and_the_sheet_count_a_jobs_twists_as_the_roll_does():
    setup, game = Setup((ANN,), ("jobs",)), load_game("expedition")
    made = Campaign.create(paths.save_path("jobs"), game, setup, Options(), "1")
    every = twists_of(game.content, made.state.world.board[2])
    changes = [game.content.twists[twist].stages.get("traps") for twist in every]
    bonus = sum(change.bonus for change in changes if change)
    assert bonus
    through = re.compile(rf"Traps .* {round(100 * (3 + bonus) / 6)}%")  # a total of 4 or more
    async with playing(made, size=(160, 50)) as player:
        await player.choose("Take a job")
        await player.press("down", "down")
        assert through.search(player.screen)
        await player.press("enter", "c")
        assert player.page == "Sheet" and through.search(player.screen)
