"""Minions, the Boss, help and fleeing."""

import pytest

from tests.games.expedition.helpers import Scenario


@pytest.mark.parametrize(("face", "needed"), [(1, 6), (2, 6), (3, 3), (4, 3)])
def test_a_few_minions_take_a_wound_a_hero_and_a_horde_twice_that(face, needed):
    assert Scenario("Ann", "Bob", "Cy").reach("minions", face).stage.needed == needed


@pytest.mark.parametrize("face", [5, 6])
def test_ominous_silence_means_no_fight(face):
    assert Scenario("Ann").reach("halt").do("onward", 6).do("onward", face).phase == "halt"


@pytest.mark.parametrize("face", range(1, 7))
def test_minions_are_wounded_on_4_and_otherwise_deal_a_d3(face):
    table = Scenario("Ann", "Bob").reach("minions").do("attack Ann", face, *[5] * (face < 4))
    assert (table["Ann"].hp, table.stage.wounds) == ((3, 0) if face < 4 else (6, 1))


@pytest.mark.parametrize("face", range(1, 7))
def test_the_boss_is_wounded_on_5_and_otherwise_deals_a_d6(face):
    table = Scenario("Ann", "Bob").reach("boss").do("attack Ann", face, *[5] * (face < 5))
    assert (table["Ann"].hp, table.stage.wounds) == ((1, 0) if face < 5 else (6, 1))


def test_the_boss_takes_a_wound_for_each_hero_alive_at_the_start():
    table = Scenario("Ann", "Bob", "Cy").reach("traps", 1).do("all", 1, 6, 6, 6).do("split")
    assert table.reach("boss").stage.needed == 2
    assert table.do("all", 1, 6, 1, 1).stage.needed == 2


def test_wounds_last_from_round_to_round():
    table = Scenario("Ann").reach("minions", 1).do("attack Ann", 4).do("attack Ann", 1, 1)
    assert (table.stage.round, table.stage.wounds) == (3, 1)
    assert table.do("attack Ann", 4).phase == "halt"


def test_everyone_rolls_even_after_the_final_wound():
    table = Scenario("Ann", "Bob").reach("boss").do("all", 5, 1, 1).do("attack Ann", 5)
    assert table.phase == "boss"
    table.do("attack Bob", 1, 2)
    assert (table.phase, table.hp) == ("treasure", [6, 3])


def test_when_everyone_rolls_those_after_the_final_wound_defend():
    table = Scenario("Ann", "Bob").equip("Ann", "weapon").reach("boss").do("all", 5, 4)
    assert (table.phase, table.hp) == ("treasure", [6, 6])


@pytest.mark.parametrize(("foe", "face"), [("minions", 3), ("boss", 4)])
def test_defend_gives_1_and_deals_no_wound(foe, face):
    table = Scenario("Ann").reach(foe).do("defend Ann", face).do("all defend", face)
    assert (table.hp, table.stage.wounds) == ([6], 0)


def test_a_failed_defend_takes_full_damage():
    assert Scenario("Ann").reach("boss").do("defend Ann", 3, 5).hp == [1]


def test_there_is_no_defending_outside_a_fight():
    Scenario("Ann").reach("obstacles").refuses("all defend", "nothing to defend")


def test_the_battle_bonus_counts_for_attack_defend_and_help():
    table = Scenario("Ann:orc:warrior", "Bob").reach("boss")
    assert (table.bonus("attack Ann"), table.bonus("defend Ann")) == (2, 3)
    assert table.do("attack Ann", 3).bonus("help Ann Bob") == 2


def test_race_class_item_spell_help_and_defend_all_add_up():
    table = Scenario("Ann:elf:hunter", "Bob:human:mage").equip("Ann", "rope").reach("obstacles", 1)
    table.do("cross Bob", 4).do("help Bob Ann", 4).do("cast Bob Ann")
    assert table.bonus("cross Ann") == 5
    table = Scenario("Ann:orc:warrior", "Bob:human:mage").reach("boss")
    table.do("attack Bob", 5).do("help Bob Ann", 5).do("cast Bob Ann")
    assert table.bonus("defend Ann") == 5


HELPED_STAGES = pytest.mark.parametrize(
    ("stage", "verb"), [("obstacles", "cross"), ("minions", "attack"), ("boss", "attack")]
)


@HELPED_STAGES
def test_help_stacks_but_each_helps_once_a_round(stage, verb):
    table = Scenario("Ann", "Bob", "Cy").reach(stage).do(f"{verb} Ann", 5).do(f"{verb} Bob", 5)
    assert table.do("help Ann Cy", 5).bonus(f"{verb} Cy") == 1
    table.refuses("help Ann Cy", "once a round")
    assert table.do("help Bob Cy", 5).bonus(f"{verb} Cy") == 2


@HELPED_STAGES
def test_the_helper_succeeds_first_and_the_target_rolls_last(stage, verb):
    table = Scenario("Ann", "Bob", "Cy").reach(stage)
    table.refuses("help Ann Cy", "must first succeed")
    table.do(f"{verb} Ann", 5).do(f"{verb} Bob", 1, 1)
    table.refuses("help Bob Cy", "Only one who succeeded")
    table.refuses("help Ann Bob", "rolled already")
    table.refuses("help Ann Ann", "rolled already")


@HELPED_STAGES
def test_failed_help_deals_the_stages_damage_to_the_helper(stage, verb):
    table = Scenario("Ann", "Bob").reach(stage).do(f"{verb} Ann", 5).do("help Ann Bob", 3, 5)
    assert table.hp == [1 if stage == "boss" else 3, 6]
    assert table.bonus(f"{verb} Bob") == 0
    table.refuses("help Ann Bob", "once a round")


@pytest.mark.parametrize("dice", [(5,), (1, 1)])
def test_help_neither_deals_a_wound_nor_takes_one_back(dice):
    table = Scenario("Ann", "Bob").reach("boss").do("attack Ann", 5).do("help Ann Bob", *dice)
    assert table.stage.wounds == 1


def test_help_received_does_not_count_for_help_given():
    table = Scenario("Ann", "Bob", "Cy").reach("boss").do("attack Ann", 5).do("help Ann Bob", 5)
    assert table.do("attack Bob", 4).bonus("help Bob Cy") == 0


def test_help_expires_with_the_round():
    table = Scenario("Ann", "Bob").reach("boss").do("attack Ann", 5).do("help Ann Bob", 5)
    assert table.do("attack Bob", 1, 1).bonus("attack Bob") == 0


def test_the_right_to_help_expires_with_the_round():
    table = Scenario("Ann", "Bob").reach("boss").do("all", 5, 1, 1).do("attack Ann", 1, 1)
    table.refuses("help Ann Bob", "Only one who succeeded")


def test_a_defender_cannot_help():
    Scenario("Ann", "Bob").reach("boss").do("defend Ann", 6).refuses(
        "help Ann Bob", "did not defend"
    )


def test_there_is_no_help_in_traps():
    Scenario("Ann", "Bob").reach("traps").do("dodge Ann", 6).refuses("help Ann Bob", "not possible")


@pytest.mark.parametrize("foe", ["minions", "boss"])
def test_fleeing_is_free_and_comes_between_rounds_after_at_least_one(foe):
    table = Scenario("Ann", "Bob").reach(foe)
    table.refuses("flee", "between rounds")
    table.do("all defend", 6, 6).do("defend Ann", 6).refuses("flee", "between rounds")
    table.do("defend Bob", 6).do("flee")
    assert (table.phase, table.hp, table.coins) == ("town", [6, 6], [3, 3])


def test_after_fleeing_the_next_dungeon_is_fresh():
    table = Scenario("Ann", "Bob").reach("boss").do("all", 5, 1, 1).do("flee").reach("boss")
    assert (table.party.trip.number, table.stage.round, table.stage.wounds) == (2, 1, 0)


def test_when_the_last_in_order_dies_on_their_turn_the_first_begins_the_next_round():
    table = Scenario("Ann", "Bob", "Cy").reach("boss").do("defend Ann", 6).do("defend Bob", 6)
    assert table.do("attack Cy", 1, 6).stage.round == 2
    assert table.do("all", 1, 1, 1, 2).hp == [5, 4, 0]


def test_when_the_first_in_order_dies_the_second_begins_the_next_round():
    table = Scenario("Ann", "Bob", "Cy").reach("boss").do("all defend", 1, 6, 6, 6)
    table.refuses("attack Ann", "dead")
    assert table.do("all", 1, 1, 1, 2).hp == [0, 5, 4]


def test_a_bonus_that_waits_for_one_heros_roll_survives_anothers():
    table = Scenario("Ann", "Bob", "Cy:human:mage").reach("boss").do("cast Cy Bob")
    table.do("attack Cy", 5).do("help Cy Bob", 5).do("attack Ann", 5)
    assert table.bonus("attack Bob") == 2
