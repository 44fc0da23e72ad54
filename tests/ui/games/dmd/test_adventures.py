"""Going on to another adventure, and editing the running one, by keys."""

import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.state import GM, Seat
from tests.campaign.test_revising import begun, tale
from tests.ui.pilot import playing


@pytest.fixture
def campaign():
    with begun() as made:
        yield made


async def shown(user, words):
    """Waits for what a thread is preparing."""
    for _try in range(500):
        if words in user.screen:
            return
        await user.pilot.pause(0.02)
    raise AssertionError(f"no “{words}” on:\n{user.screen}")


async def test_a_lone_player_goes_on_from_the_ending_and_back_again(campaign):
    adventures.write(adventures.own_folder() / "mine.toml", tale("Second", "Gem", "crypt"))
    (adventures.own_folder() / "broken.toml").write_text("name = ")
    campaign.command("finish victory", GM)
    async with playing(campaign) as user:
        await user.choose("Go on to another adventure")
        assert "broken" in user.screen and "crypt" not in user.screen
        await user.choose("Second")
        await shown(user, "╭ Second's start")
        assert user.lines[0].startswith(" Second · ")
        await user.press("escape")
        await user.choose("Adventures", "First", "Go back to")
        assert "╭ First's start" in user.screen
        await user.press("u", "u")
        assert user.highlighted == "Go on to another adventure"


async def test_a_draft_waits_until_it_is_applied_and_follows_the_campaign(campaign):
    async with playing(campaign, seat=GM) as user:
        await user.press("E", "right", "space", "escape")
        await user.choose("Close, and apply it later")
        assert campaign.game.content.location("start").rows == ("....",)
        await user.press("O", "enter", *"Inn", "enter")
        await shown(user, "Does the party go there?")
        await user.press("enter", "E", "escape")
        await user.choose("Apply it to the campaign")
        await shown(user, "Free play")
    start, inn = campaign.game.content.adventure.location
    assert (start.rows, inn.name.en) == ((".#..",), "Inn")


async def test_a_tall_screen_tells_of_the_other_adventures_too(campaign):
    async with playing(campaign, size=(160, 50)) as user:
        await user.press("escape")
        await user.choose("Adventures")
        assert "Every hearth in the city" in user.screen and "The dam is cracking" in user.screen


async def test_a_player_reads_the_name_of_the_adventure_that_is_being_played(campaign):
    adventures.write(adventures.own_folder() / "mine.toml", tale("Second", "Gem", "crypt"))
    async with playing(campaign, seat=GM) as gm:
        await gm.press("escape")
        await gm.choose("Adventures", "Second")
        await shown(gm, "╭ Second's start")
    async with playing(campaign, seat=Seat("player", (1,))) as player:
        assert player.lines[0].startswith(" Second · ")
