"""Healing, death, the Elixir and the goods of the dead."""

import pytest

from dungeons_tui.seat.confirmations import confirmation
from tests.games.expedition.helpers import Scenario


def hurt(*heroes, **options):
    table = Scenario(*heroes, **options)
    for name in table.names:
        table.edit(name, hp=1)
    return table


def test_nothing_heals_for_free():
    assert hurt("Ann").reach("town").reach("pathfinding").hp == [1]


@pytest.mark.parametrize(("target", "hp"), [("Ann", [3, 1]), ("Bob", [1, 3])])
def test_a_priest_heals_anyone_for_a_d3_once_a_trip(target, hp):
    table = hurt("Ann", "Bob").reach("halt").do(f"heal Ann {target}", 4)
    assert table.hp == hp
    table.reach("town").refuses("heal Ann Bob", "cannot heal again")
    table.reach("pathfinding").do("heal Ann Bob", 1)


def test_only_a_priest_prays():
    hurt("Ann:human:mage").refuses("heal Ann Ann", "no Priest")


def test_a_healer_race_heals_another_for_a_d3_once_a_trip():
    table = hurt("Ann:dryad:thief", "Bob").reach("halt")
    table.refuses("touch Ann Ann", "only on another")
    assert table.do("touch Ann Bob", 4).hp == [1, 3]
    table.refuses("touch Ann Bob", "cannot heal again")
    table.reach("pathfinding").do("touch Ann Bob", 1)


def test_an_angel_priest_has_both_healings():
    assert hurt("Ann:angel:priest", "Bob").do("touch Ann Bob", 1).do("heal Ann Bob", 1).hp == [1, 3]


def test_healing_stops_at_maximum_hp():
    table = Scenario("Ann").equip("Ann", "potion").edit("Ann", hp=5).do("heal Ann Ann", 6)
    assert table.hp == [6]
    table.refuses("potion Ann", "unhurt")


def test_a_potion_heals_oneself_or_another_for_a_d3_once():
    table = hurt("Ann", "Bob").equip("Ann", "potion", "potion")
    assert table.do("potion Ann", 4).do("potion Ann Bob", 5).hp == [3, 4]
    table.refuses("potion Ann", "no potion")


def test_heals_and_potions_are_free_actions_between_rolls():
    table = hurt("Ann", "Bob").equip("Ann", "potion").reach("boss").do("attack Bob", 5)
    assert table.do("heal Ann Bob", 1).do("potion Ann", 1).do("attack Ann", 5).phase == "treasure"


def test_the_rod_lasts_and_heals_one_for_a_d6_or_two_for_a_d3_each():
    table = hurt("Ann", "Bob", "Cy").equip("Ann", "rod").reach("halt")
    assert table.do("heal Ann Ann", 5).hp == [6, 1, 1]
    table.refuses("heal Ann Bob", "cannot heal again")
    assert table.reach("pathfinding").do("heal Ann Bob Cy", 5, 2).hp == [6, 4, 2]
    table.refuses("heal Ann Bob", "cannot heal again")


def test_a_split_healing_needs_the_rod_and_two_healable_targets():
    table = hurt("Ann", "Bob", "Cy:golem:thief")
    table.refuses("heal Ann Ann Bob", "with a rod")
    table.equip("Ann", "rod").refuses("heal Ann Bob Bob", "two different")
    table.refuses("heal Ann Bob Cy", "beyond the help")


def test_the_rod_serves_only_a_priest():
    table = hurt("Ann:angel:thief", "Bob").equip("Ann", "rod")
    assert table.do("touch Ann Bob", 5).hp == [1, 4]


@pytest.mark.parametrize("race", ["undead", "demon"])
def test_potions_the_amulet_carousing_and_the_elixir_work_on_the_unhealable(race):
    table = hurt(f"Ann:{race}:thief", "Bob").equip("Ann", "potion", "amulet").equip("Bob", "elixir")
    table.reach("boss").do("attack Ann", 1, 6).do("revive Bob Ann").do("potion Ann", 1)
    assert table.reach("treasure").do("home", 1).do("carouse Ann", 4, 1)["Ann"].hp == 4


def test_the_amulet_heals_its_wearer_a_d3_on_every_victorious_return():
    table = hurt("Ann", "Bob").equip("Ann", "amulet", "amulet")
    assert table.reach("treasure").do("home", 4).hp == [3, 1]
    assert table.reach("treasure").do("home", 1).hp == [4, 1]


def test_the_amulet_does_nothing_without_a_victory():
    assert hurt("Ann").equip("Ann", "amulet").reach("halt").do("home").hp == [1]


@pytest.mark.parametrize("last_stage", ["halt", "treasure"])
def test_the_town_rest_house_rule_heals_the_living_on_every_return(last_stage):
    table = hurt("Ann:orc:warrior", "Bob", house_rules=("town-rest",))
    table.reach("obstacles").do("all", 6, 1, 1)
    if last_stage != table.phase:
        table.reach(last_stage)
    assert table.do("home").hp == [8, 0]


def test_0_hp_is_death_which_no_healing_undoes():
    table = Scenario("Ann", "Bob").equip("Ann", "potion").reach("boss").do("attack Bob", 1, 6)
    assert "Bob dies" in table.told
    table.refuses("heal Ann Bob", "dead")
    table.refuses("potion Ann Bob", "dead")


def test_an_optional_roll_that_could_kill_carries_a_warning():
    table = Scenario("Ann").reach("town")
    assert not table.edit("Ann", hp=4).offer("steal Ann").risky
    assert table.edit("Ann", hp=3).offer("steal Ann").risky
    assert table.offer("carouse Ann").risky
    assert table.offer("gamble Ann 1 cheat").risky
    assert not table.offer("gamble Ann 1").risky


def test_helping_and_trailblazing_are_optional_but_an_attack_is_not():
    table = hurt("Ann", "Bob").reach("traps")
    assert table.offer("blaze Ann").risky
    assert table.do("dodge Ann", 6).offer("cover Ann Bob").risky
    assert not table.reach("boss").offer("attack Ann").risky
    assert table.do("attack Ann", 6).offer("help Ann Bob").risky


@pytest.mark.parametrize(("ann", "bob", "asked"), [(3, 1, False), (3, 3, False), (1, 3, True)])
def test_cover_is_asked_about_only_if_it_makes_a_death_likelier(ann, bob, asked):
    table = Scenario("Ann", "Bob").reach("traps").do("dodge Ann", 6)
    offer = table.edit("Ann", hp=ann).edit("Bob", hp=bob).offer("cover Ann Bob")
    assert offer.risky and bool(confirmation(offer)) == asked


@pytest.mark.parametrize(("ann", "asked"), [(6, False), (4, True)])
def test_help_is_asked_about_only_if_it_makes_a_death_likelier(ann, asked):
    # Ann fails 1 time in 2, and her success takes 1/6 off Bob's chance of death: 1/12 in all.
    # With 6 HP a d6 kills her 1 time in 6, so she risks just as much.
    table = Scenario("Ann", "Bob").reach("obstacles", 1).do("cross Ann", 6)
    offer = table.edit("Ann", hp=ann).edit("Bob", hp=1).offer("help Ann Bob")
    assert offer.risky and bool(confirmation(offer)) == asked


def fallen_to_the_boss():
    """Ann has an Elixir; Bob lies dead with a rope and 3 coins; round 2 is to begin."""
    table = Scenario("Ann", "Bob", "Cy").equip("Ann", "elixir").equip("Bob", "rope")
    return table.reach("boss").do("all", 5, 1, 6, 5)


def test_the_elixir_brings_a_hero_back_with_1_hp_once():
    table = fallen_to_the_boss()
    table.refuses("revive Ann Cy", "alive")
    table.do("revive Ann Bob")
    assert (table.hp, table["Ann"].items, table["Bob"].items) == ([6, 1, 6], (), ("rope",))
    assert table.do("all", 5, 4, 4).phase == "treasure"


def test_the_elixir_needs_a_living_user():
    table = Scenario("Ann", "Bob").equip("Ann", "elixir").reach("boss").do("attack Ann", 1, 6)
    table.refuses("revive Ann Ann", "dead")
    table.refuses("revive Bob Ann", "no Elixir")


def test_the_elixir_works_in_town_and_goods_handed_out_stay_where_they_are():
    table = fallen_to_the_boss().reach("treasure").do("share Cy").do("home").do("revive Ann Bob")
    assert (table.hp, table.coins, table["Cy"].items) == ([6, 1, 6], [3, 0, 6], ("rope",))


def test_the_elixir_works_after_turning_home():
    table = hurt("Ann", "Bob").reach("traps").do("all", 6, 1, 1).do("home").do("buy Ann elixir")
    assert table.do("revive Ann Bob").hp == [1, 1]


def test_the_elixir_is_too_late_after_fleeing():
    fallen_to_the_boss().do("flee").refuses("revive Ann Bob", "too late")


def test_the_elixir_is_too_late_after_the_next_departure():
    table = fallen_to_the_boss().reach("treasure").do("share Cy").reach("pathfinding")
    table.refuses("revive Ann Bob", "too late")


def test_the_goods_of_the_dead_are_lost_on_fleeing():
    table = fallen_to_the_boss().do("flee")
    assert (table.question, table.coins) == (None, [3, 0, 3])
    assert [one.items for one in table.party.characters] == [("elixir",), (), ()]


def test_the_leader_hands_out_the_goods_of_the_dead_once_the_fight_is_won():
    table = fallen_to_the_boss()
    assert table.question is None
    table.reach("treasure").refuses("home", "Answer first")
    table.refuses("share Cy 4", "It costs 4")
    table.refuses("share Bob", "dead")
    table.do("share Ann 1").do("share Cy rope").do("share Cy 2")
    assert (table.question, table.coins, table["Cy"].items) == (None, [4, 0, 5], ("rope",))


def test_an_even_split_gives_the_spare_coin_to_the_leader():
    table = fallen_to_the_boss().do("leader Cy").reach("treasure").do("split")
    assert table.coins == [4, 0, 5]


@pytest.mark.parametrize(
    ("phase", "verb"), [("obstacles", "cross"), ("traps", "dodge"), ("town", "steal")]
)
def test_after_any_other_death_the_goods_are_handed_out_at_once(phase, verb):
    table = hurt("Ann", "Bob").equip("Ann", "map").reach(phase).do(f"{verb} Ann", 1, 1)
    assert (table.phase, table.coins, table["Bob"].items) == (phase, [0, 6], ("map",))
