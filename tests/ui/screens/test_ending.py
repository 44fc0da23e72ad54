"""The screen that tells the story of a run, and the ways on from it."""

import pytest

from tests.history.test_ending import LAST_TRIP
from tests.ui.pilot import playing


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
