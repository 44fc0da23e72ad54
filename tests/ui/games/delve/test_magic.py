"""Seep and a curse on a comrade, as a player reaches them on the screens and in line mode."""

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import GM, PARTY
from tests.textmode.test_whole_games import Reader
from tests.ui.games.delve.test_play import beside_the_entrance, world
from tests.ui.pilot import playing


def with_petrify(campaign) -> Campaign:
    made = campaign("Ann:mage", "Bob:warrior", game="delve", moves=("descend",))
    made.command("grant Ann scroll-petrify", GM, [])
    made.command("fix 1", GM, [])
    return made


async def test_a_curse_on_a_comrade_is_confirmed_first(campaign):
    async with playing(with_petrify(campaign)) as player:
        await player.press("space")
        await player.choose("Petrify → Bob")
        assert "Bob is a comrade" in player.words
        await player.press("escape")
        await player.command("cast Ann petrify Bob")
        assert not world(player)[2].stone
        await player.choose("Yes, all the same", "Keep the result")
        assert world(player)[2].stone


def test_and_in_line_mode_too(campaign):
    made = with_petrify(campaign)
    reader = Reader(made)
    assert "Bob is a comrade" in reader.type("cast Ann petrify Bob")
    reader.type("no")
    assert not made.view(PARTY).questions
    for line in ("cast Ann petrify Bob", "yes", "keep"):
        reader.type(line)
    assert made.view(PARTY).world[2].stone


async def test_one_hero_seeps_through_and_the_other_follows(campaign):
    made = campaign("Ann:warrior:potion-clear,rope,torch", "Bob:warrior", game="delve")
    made = beside_the_entrance(made, doors="L...")
    for text in ("stock 0 2 nothing", "descend", "go north"):
        made.command(text, GM, [])
    async with playing(made) as player:
        await player.press("space")
        await player.choose("Clear Potion")
        assert (world(player).group.members, world(player).group.at) == ((1,), "0,2")
        for label in ("Play the group of Bob", "North", "Join the others"):
            await player.press("space")
            await player.choose(label)
        assert (world(player).group.members, world(player).group.at) == ((2, 1), "0,2")
