"""Spells, the Staff and the rerolls of Experience."""

import pytest

from tests.games.expedition.helpers import Scenario

MAGE = "Ann:human:mage"


@pytest.mark.parametrize("caster", [MAGE, "Ann:djinn:priest"])
@pytest.mark.parametrize("target", ["Ann", "Bob"])
def test_a_spell_gives_1_to_one_roll_of_anyone_once_a_trip(caster, target):
    table = Scenario(caster, "Bob").reach("boss").do(f"cast Ann {target}")
    assert table.bonus(f"attack {target}") == 1
    table.do("all defend", 6, 6).refuses("cast Ann Bob", "no spell left")
    assert table.bonus(f"attack {target}") == 0


def test_a_spell_is_declared_before_the_roll():
    table = Scenario(MAGE, "Bob").equip("Bob", "experience").reach("boss").do("attack Bob", 4)
    table.refuses("cast Ann Bob", "Answer first")
    table.do("keep", 1).refuses("cast Ann Bob", "no such roll")


def test_a_spell_is_never_an_extra_question():
    assert Scenario(MAGE).reach("boss").do("attack Ann", 4, 1).question is None


@pytest.mark.parametrize(
    ("phase", "roll"),
    [
        ("pathfinding", "path Ann"),
        ("obstacles", "cross Ann"),
        ("traps", "dodge Ann"),
        ("minions", "attack Ann"),
        ("treasure", "search Ann"),
        ("town", "carouse Ann"),
        ("town", "gamble Ann 1"),
        ("town", "steal Ann"),
    ],
)
def test_a_spell_may_go_on_any_check(phase, roll):
    assert Scenario(MAGE).reach(phase).do("cast Ann Ann").bonus(roll) == 1


def test_a_spell_may_go_on_help():
    table = Scenario(MAGE, "Bob").reach("boss").do("attack Ann", 5).do("cast Ann Ann")
    assert table.bonus("help Ann Bob") == 1


def test_a_spell_may_go_on_a_healing_die():
    table = Scenario(MAGE, "Bob").edit("Ann", hp=1).do("cast Ann Bob healing")
    assert table.do("heal Bob Ann", 6).hp == [5, 6]


def test_a_spell_may_go_on_a_coin_die():
    table = Scenario(MAGE).reach("treasure").do("cast Ann Ann coins")
    assert table.bonus("search Ann") == 0
    assert table.do("search Ann", 3, 6).coins == [10]


def test_a_demon_mage_has_two_spells_and_they_stack():
    table = Scenario("Ann:demon:mage").reach("boss").do("cast Ann Ann").do("cast Ann Ann")
    assert table.bonus("attack Ann") == 2
    table.refuses("cast Ann Ann", "no spell left")


def test_once_a_trip_lasts_through_the_town_visit_that_follows():
    table = Scenario(MAGE).reach("boss").do("cast Ann Ann").reach("town")
    table.refuses("cast Ann Ann", "no spell left")
    table.reach("pathfinding").do("cast Ann Ann")


def test_a_spell_does_not_wait_for_the_next_trip():
    table = Scenario(MAGE).reach("town").do("cast Ann Ann").reach("pathfinding")
    assert table.bonus("path Ann") == 0


def test_the_staff_gives_one_more_spell():
    table = Scenario(MAGE).equip("Ann", "staff", "staff").reach("boss").do("cast Ann Ann")
    table.refuses("cast Ann Ann strong", "unused spell")
    table.do("cast Ann Ann").refuses("cast Ann Ann", "no spell left")
    assert table.bonus("attack Ann") == 2


def test_or_the_staff_makes_one_spell_2_which_no_item_cap_touches():
    table = Scenario(MAGE).equip("Ann", "staff", "spyglass").reach("pathfinding")
    assert table.do("cast Ann Ann strong").bonus("path Ann") == 3
    table.refuses("cast Ann Ann", "no spell left")


def test_the_staff_lasts_and_its_mode_is_chosen_anew_each_trip():
    table = Scenario(MAGE).equip("Ann", "staff").reach("boss").do("cast Ann Ann strong")
    table.reach("pathfinding").do("cast Ann Ann").do("cast Ann Ann")


def test_the_staff_serves_only_a_mage():
    table = Scenario("Ann:demon:thief").equip("Ann", "staff").reach("boss")
    table.refuses("cast Ann Ann strong", "Only a Mage")
    table.do("cast Ann Ann").refuses("cast Ann Ann", "no spell left")


def experienced(*heroes, times=1):
    return Scenario(*heroes or ["Ann"]).equip("Ann", *["experience"] * times)


def test_experience_rerolls_one_die_a_trip_for_good():
    table = experienced().reach("boss").do("defend Ann", 1).do("reroll", 6)
    assert table.do("attack Ann", 1, 2).hp == [4]
    assert table.reach("pathfinding").do("path Ann", 1).question == "may-reroll"


def test_a_kept_result_saves_the_reroll():
    table = experienced().reach("boss").do("attack Ann", 1).do("keep", 1)
    assert table.hp == [5]
    assert table.do("attack Ann", 1).question == "may-reroll"


def test_the_second_result_stands_and_a_die_is_rerolled_once():
    table = experienced(times=2).reach("pathfinding").do("path Ann", 3).do("reroll", 1)
    assert table.question is None
    assert "Deadly obstacle" in table.told
    assert table.do("cross Ann", 1).do("reroll", 4).hp == [6]


def test_bonuses_carry_over_to_the_reroll_and_are_paid_for_once():
    table = experienced(MAGE).equip("Ann", "map", "map").reach("pathfinding")
    table.do("cast Ann Ann").do("path Ann map", 1).do("reroll", 3)
    assert (table.phase, table["Ann"].items) == ("halt", ("map",))


def test_a_damage_die_may_be_rerolled_before_it_kills():
    table = experienced().reach("boss").do("attack Ann", 1).do("keep", 6)
    assert table.hp == [6]
    assert table.do("reroll", 2).hp == [4]


def test_healing_and_coin_dice_may_be_rerolled():
    assert experienced().edit("Ann", hp=1).do("heal Ann Ann", 1).do("reroll", 6).hp == [4]
    assert experienced().reach("treasure").do("search Ann", 6, 1).do("reroll", 6).coins == [15]


def test_experience_is_for_ones_own_dice():
    assert experienced("Ann", "Bob").reach("boss").do("attack Bob", 1, 3).hp == [6, 3]


def test_a_reroll_is_offered_only_if_it_could_do_better():
    assert experienced().reach("boss").do("attack Ann", 5).question is None


def test_a_roll_for_everyone_goes_on_after_a_reroll():
    table = experienced("Ann", "Bob").reach("boss").do("all", 1).do("reroll", 5, 5)
    assert table.phase == "treasure"
