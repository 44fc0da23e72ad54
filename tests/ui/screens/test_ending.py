"""The screen that tells the story of a run, and the ways on from it."""

import asyncio

import pytest

from dungeons_tui.engine.state import GM
from dungeons_tui.ui.screens.ending import screen
from tests.history.test_ending import LAST_TRIP
from tests.ui.pilot import playing
from tests.ui.screens.play.test_playback import clock  # noqa: F401


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_story_is_one_key_from_the_ending_and_a_new_run_one_more(campaign, size):
    async with playing(campaign("Ann:human:priest", moves=LAST_TRIP), size) as player:
        await player.press("enter")
        for words in ("The route", "Foes overcome", "Checks passed: 1 of 3.", "† "):
            assert words in player.screen
        await player.press("enter")
        session = player.pilot.app.session
        assert (session.title, session.view.phase.kind) == ("test 2", "town")


async def test_a_new_party_opens_the_builder(campaign):
    async with playing(campaign("Ann:human:priest", moves=LAST_TRIP)) as player:
        await player.choose("The story of the run", "With a new party")
        assert "Begin the campaign" in player.screen


async def test_the_story_opens_once_after_the_last_blow_and_a_late_enter_does_not_leave_it(
    campaign,
    clock,  # noqa: F811
    monkeypatch,
):
    monkeypatch.setattr(screen, "time", clock)
    made = campaign("Ann:human:priest", moves=LAST_TRIP[:-1])
    made.command("fix 1 6", GM)
    async with playing(made, pace="normal") as player:
        await player.press("enter")
        playback = player.app.screen.game_view.playback
        assert made.over and playback.frame and player.page == "PlayScreen"
        clock.now += 60
        playback.next_frame()
        async with asyncio.timeout(30):
            while player.page != "EndingScreen":
                await player.settle()
        await player.press("enter")
        assert player.page == "EndingScreen"
        await player.press("escape")
        await player.press("down")
        assert player.page == "PlayScreen"


async def test_a_short_story_leaves_room_for_the_party_to_be_drawn(campaign):
    async with playing(campaign("Ann:human:priest", moves=LAST_TRIP), (160, 50)) as player:
        await player.press("enter")
        assert sum("█" in line[:50] for line in player.lines[10:]) >= 8


async def test_the_story_cuts_nothing_off_in_russian_on_the_smallest_screen(campaign):
    moves = [move.replace("Ann", "Анастасия") for move in LAST_TRIP]
    async with playing(campaign("Анастасия:human:priest", moves=moves), language="ru") as player:
        await player.press("enter")
        assert player.page == "EndingScreen" and "…" not in player.screen


async def test_the_route_ticks_a_trip_for_its_boss_and_not_for_its_minions(campaign):
    to_minions = ("depart undead", "path Ann | 6", "onward | 6", "onward | 3")
    given_up = (*to_minions, "all | 6 6", "home")
    won_with_a_death = (*given_up[:-1], "onward", "all | 6 1 6", "all | 6", "home")
    moves = (*given_up, *won_with_a_death, "retire")
    async with playing(campaign("Ann:human:warrior", "Bob:human:thief", moves=moves)) as player:
        await player.press("enter")
        route = " ".join(line[1:42] for line in player.lines).partition("The route")[2]
        first, second = route.partition("Foes overcome")[0].split("→")
        assert "✓" not in first and "✓†" in second


async def test_the_story_leads_to_the_replay_and_back(campaign):
    async with playing(campaign("Ann:human:priest", moves=LAST_TRIP)) as player:
        await player.choose("The story of the run", "Replay")
        assert player.page == "Replay"
        await player.press("escape")
        assert player.page == "EndingScreen"
