"""How many keys the common acts take. Typed prose is not counted."""

import pickle

import pytest

from dungeons_tui.engine.state import GM
from tests.hosting.conftest import host  # noqa: F401
from tests.ui.games.delve.test_fights import facing
from tests.ui.games.dmd.test_play import DUEL, hall, labels, named, world
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps, settle

SCROLLS = ("heal-wounds", "ice-arrow", "slow", "haste", "stoneskin", "double", "fireball")


async def within(most, player, *keys):
    assert len(keys) <= most
    await player.press(*keys)


def letter_of(player, label):
    """The letter that the picker shows beside a row."""
    return next(
        row.letter for row in player.app.screen.menu.choices if label in player.app.say(row.label)
    )


async def test_a_spell_in_a_late_delve_fight_takes_two_keys_and_again_one(campaign):
    made = campaign("Ann:warrior", "Bob:mage", "Cy:mage", game="delve")
    for order in (f"grant {who} scroll-{spell}" for who in ("Bob", "Cy") for spell in SCROLLS):
        made.command(order, GM)
    made.command("set Ann hp 3", GM)
    async with playing(facing(made, 4, *[1] * 9, monster="zombie")) as player:
        await within(1, player, "z")
        await within(1, player, letter_of(player, "Heal Wounds → Ann"))  # who alone is hurt
        assert world(player)[2].mana == 2
        await player.press("a")
        await within(1, player, "full_stop")
        assert world(player)[2].mana == 1


async def test_a_fight_that_cannot_hurt_is_finished_with_one_key(campaign):
    made = facing(campaign("Ann:warrior", game="delve"), 4, 1, 1, 1, 1, 1, monster="cellar-rat")
    async with playing(made) as player:
        await within(1, player, "f")
        assert player.app.session.view.phase.kind == "exploring"


@pytest.mark.parametrize(
    ("game", "heroes", "ware"),
    [
        ("expedition", ("Ann:human:warrior", "Bob:elf:mage", "Cy:orc:thief"), "Lantern"),
        ("delve", ("Ann:warrior", "Bob:mage", "Cy:rogue"), "Lockpick"),
        ("dmd", ("Ann:fighter", "Bob:mage", "Cy:rogue"), "Spear"),
    ],
)
async def test_the_party_pools_its_coins_and_buys_in_two_keys(campaign, game, heroes, ware):
    made = campaign(*heroes, game=game)
    purse = "gold" if game == "delve" else "coins"
    price = {"expedition": 5, "delve": 2, "dmd": 5}[game]
    orders = [f"set Bob {purse} 1", f"set Cy {purse} {price - 1}"]
    orders += {"expedition": ["set Ann coins 0"], "dmd": ["dismiss", "set Ann coins 0"]}.get(
        game, []
    )
    for order in orders:
        made.command(order, GM)
    async with playing(made) as player:
        await player.press("s")
        await player.go_to(ware)
        await within(2, player, "enter", "enter")
        assert any(label.startswith(f"Sell: {ware}") for label in labels(player))
        assert "".join(player.lines[2:9]).count(" 0 ¤ │") == 3


@pytest.mark.parametrize(("mana", "turn"), [(0, 2), (1, 1)])
async def test_a_dmd_turn_ends_by_itself_unless_a_bonus_spell_is_left(mana, turn):
    async with playing(hall(*DUEL, f"set Ann mana {mana}")) as player:
        await player.command("move Ann 8,5")  # all her six metres
        assert world(player).fight.turn == 1
        await player.press("a")
        assert world(player).fight.turn == turn
        await player.press("u")
        assert world(player).fight.turn == 1  # it stays undone


async def test_narration_does_not_end_a_spent_turn():
    spent = hall(*DUEL, "set Ann mana 0", "move Ann 8,5", "put w1 9,5", "attack Ann w1")
    async with playing(spent, seat=GM) as player:
        await player.command("narrate The torch gutters.")
        assert "The torch gutters." in player.screen and world(player).fight.turn == 1


@pytest.mark.parametrize(("key", "page"), [("f7", "Replay"), ("f8", "LabSetup")])
async def test_the_replay_and_the_lab_are_within_four_keys(campaign, key, page):
    async with playing(campaign("Ann:human:warrior", moves=("depart undead",))) as player:
        await within(4, player, key)
        assert player.page == page
        pickle.dumps(player.app.session.game)  # as the lab will, after odds have been shown


@pytest.mark.parametrize("keys", [("a",), ("t", "enter")])
async def test_the_gm_aims_an_npc_at_the_nearest_hero_in_two_keys(keys):
    async with playing(hall(*DUEL, "end Ann", "end Bob"), seat=GM) as gm:
        await within(2, gm, *keys)
        assert "Wolf 1 → Ann" in gm.screen and not world(gm).fight.action


@pytest.mark.parametrize("game", ["expedition", "dmd"])
async def test_the_gm_pauses_with_one_key_and_whispers_with_three(host, game):  # noqa: F811
    table = host(game)
    async with OpenApps() as party:
        gm, ann, bob = await party.sit(table, "gm", "Ann", "Bob")
        await ann.press("P")
        assert not table.seating.list.paused
        await within(1, gm, "P")
        assert table.seating.list.paused
        await within(2, gm, "W", "b")
        await gm.type("Psst")
        await within(1, gm, "enter")
        await settle(ann, bob)
        assert ("Psst" in ann.screen, "Psst" in bob.screen) == (False, True)


async def test_the_gm_checks_the_party_in_five_keys_and_levels_it_in_four():
    async with playing(hall(), seat=GM) as gm:
        await within(5, gm, "C", "b", "enter")
        assert "Ann, Dexterity: [" in gm.screen and "Bob, Dexterity: [" in gm.screen
        await within(4, gm, "U", "enter")
        assert [one.level for one in world(gm).heroes] == [2, 2]


async def test_everything_is_looted_after_a_battle_in_two_keys():
    bodies = ("add goblin 1 5,1", "add goblin 1 6,5", "add goblin 1 3,3")
    made = hall(*bodies, "set enemies coins 2", "battle", "kill enemies")
    async with playing(made) as player:
        before = named(player, "Ann").coins
        await within(2, player, "enter", "enter")
        assert named(player, "Ann").coins == before + 6
