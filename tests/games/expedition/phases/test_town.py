"""Carousing, gambling and stealing."""

import pytest

from tests.games.expedition.helpers import Scenario

ROLLS = pytest.mark.parametrize(
    ("roll", "dice"), [("carouse {}", [3]), ("gamble {} 1", [4]), ("steal {}", [5, 1])]
)


def victorious(*heroes, **options):
    return Scenario(*heroes or ["Ann"], **options).reach("town")


@ROLLS
def test_no_town_roll_comes_before_the_first_trip(roll, dice):
    Scenario("Ann").refuses(roll.format("Ann"), "first trip")
    victorious().equip("Ann", "ally Al").refuses(roll.format("Al"), "first trip")


@ROLLS
def test_each_town_roll_is_once_for_each_character_after_each_trip(roll, dice):
    table = victorious("Ann", "Bob").do(roll.format("Ann"), *dice)
    table.refuses(roll.format("Ann"), "Only once")
    table.do(roll.format("Bob"), *dice).reach("town").do(roll.format("Ann"), *dice)


def test_only_carousing_needs_a_victory_on_this_very_trip():
    table = victorious().reach("halt").do("home")
    table.refuses("carouse Ann", "victory")
    table.do("gamble Ann 1", 4).do("steal Ann", 5, 1)


@pytest.mark.parametrize(("face", "hp"), [(1, 1), (2, 1), (3, 5), (4, 5)])
def test_carousing_costs_a_d3_on_1_or_2_and_heals_a_d3_on_3_or_4(face, hp):
    assert victorious().edit("Ann", hp=3).do("carouse Ann", face, 4).hp == [hp]


@pytest.mark.parametrize("face", [5, 6])
def test_a_grand_revel_heals_a_d6_rolled_after_the_choice(face):
    table = victorious().edit("Ann", hp=1).do("carouse Ann", face).do("reward healing", 4)
    assert (table.hp, table["Ann"].upgrades) == ([5], ())


@pytest.mark.parametrize(("upgrade", "hp"), [("toughening", 2), ("experience", 1)])
def test_or_a_grand_revel_gives_one_free_upgrade(upgrade, hp):
    table = victorious().edit("Ann", hp=1).do("carouse Ann", 5).do(f"reward {upgrade}")
    assert (table.hp, table.coins, table["Ann"].upgrades) == ([hp], [3], (upgrade,))
    assert table.question is None


def test_a_bard_earns_a_d3_on_any_evening_that_he_survives():
    def bard():
        return victorious("Ann:human:bard", "Bob", dice=[1]).edit("Ann", hp=3)

    assert bard().do("carouse Ann", 1, 1, 5).coins == [7, 3]
    assert bard().do("carouse Ann", 2, 1, 5).coins == [7, 3]
    assert bard().do("carouse Ann", 4).do("reward experience", 5).coins == [7, 3]
    assert bard().do("carouse Ann", 1, 6).coins == [0, 7]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_bet_is_lost_on_1_to_3_and_doubled_on_4_to_6(face):
    table = victorious().do("gamble Ann 2", face)
    assert (table.coins, table.hp) == ([1 if face <= 3 else 5], [6])


@pytest.mark.parametrize(("face", "coins", "items"), [(3, 2, ()), (4, 9, ("rope",))])
def test_staked_items_count_at_their_price(face, coins, items):
    table = victorious().equip("Ann", "rope").do("gamble Ann 1 rope", face)
    assert (table.coins, table["Ann"].items) == ([coins], items)


def test_a_stake_is_something_that_one_has():
    table = victorious()
    table.refuses("gamble Ann 0", "Name some")
    table.refuses("gamble Ann 4", "It costs 4")
    table.refuses("gamble Ann rope", "does not have")


def test_cheating_gives_1_and_a_natural_1_means_a_beating():
    assert victorious().do("gamble Ann 1 cheat", 3).coins == [4]
    assert victorious().do("gamble Ann 1 cheat", 2).hp == [6]
    table = victorious().do("gamble Ann 1 cheat", 1, 5)
    assert (table.coins, table.hp) == ([2], [3])


def test_a_beaten_cheat_may_still_win_the_bet():
    table = victorious("Ann:goblin:bard", dice=[1]).do("gamble Ann 4 cheat", 1, 1)
    assert (table.coins, table.hp) == ([8], [4])


def test_holy_races_cannot_gamble_but_can_steal():
    table = victorious("Ann:saint:priest")
    table.refuses("gamble Ann 1", "too holy")
    assert table.do("steal Ann", 5, 1).coins == [4]


def test_a_stake_has_no_limit_without_the_house_rule():
    assert victorious().edit("Ann", coins=500).do("gamble Ann 500", 4).coins == [1000]


def test_the_stake_limit_house_rule_allows_no_bet_above_10():
    table = victorious(house_rules=("stake-limit",)).equip("Ann", "rope").edit("Ann", coins=20)
    table.refuses("gamble Ann 11", "above 10")
    table.refuses("gamble Ann 6 rope", "above 10")
    assert table.do("gamble Ann 10", 4).coins == [30]


@pytest.mark.parametrize("face", range(1, 7))
def test_stealing_costs_a_d3_of_hp_on_1_to_4_and_brings_a_d3_of_coins_on_5_or_6(face):
    table = victorious().do("steal Ann", face, 4)
    assert (table.hp, table.coins) == (([4], [3]) if face <= 4 else ([6], [5]))


def test_a_theft_may_be_taken_as_an_item_of_that_value():
    table = victorious().do("steal Ann", 5, 4).do("take Ann potion")
    assert (table.coins, table["Ann"].items) == ([3], ("potion",))
