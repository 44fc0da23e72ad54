"""Rolling afresh, and the choice between an older save and the latest state."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import PARTY
from tests.ui.games.expedition.test_play import ANN, BOB, TO_BOSS
from tests.ui.pilot import playing


async def test_undo_repeats_a_roll_and_undo_afresh_does_not(campaign):
    made = campaign(ANN, BOB, moves=TO_BOSS)
    async with playing(made) as player:

        async def roll_then(*keys):
            await player.press("a")
            dice = tuple(made.journal.get(made.journal.last).dice)
            await player.press(*keys)
            return dice

        assert len({await roll_then("u") for _try in range(2)}) == 1
        assert len({await roll_then("ctrl+p", *"afre", "enter") for _try in range(4)}) > 1
        typed = ("colon", *"отменить заново", "enter")
        assert len({await roll_then(*typed) for _try in range(4)}) > 1


async def test_rolling_afresh_is_not_offered_without_a_roll(campaign):
    async with playing(campaign(ANN, moves=("buy Ann map",))) as player:
        await player.press("escape")
        assert "Undo" in player.words
        assert "afresh" not in player.words


@pytest.mark.parametrize(
    ("keys", "items"),
    [(["enter"], ("map", "torch")), (["escape"], ("map", "torch")), (["down", "enter"], ("map",))],
)
async def test_an_older_save_that_is_put_back_is_asked_about(campaign, keys, items):
    with campaign(ANN, coins=9, moves=("buy Ann map",)) as made:
        made.save()
        older = made.path.read_bytes()
        made.command("buy Ann torch", PARTY)
    made.path.write_bytes(older)
    async with playing(Campaign.open(made.path)) as player:
        assert "This save is an older copy" in player.words
        assert "holds 1 later action." in player.words
        assert not [one for one in player.app.session.notices if "branch" in player.app.say(one)]
        await player.press(*keys)
        assert (player.page, player.party["Ann"].items) == ("PlayScreen", items)
