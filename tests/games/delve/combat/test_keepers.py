"""Each keeper's own mechanic, its later stage and its ruse. The dice of all are set to d4."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeons_tui.games.delve.game import Delve
from dungeons_tui.games.delve.model.world import Item
from tests.games.delve.helpers import GAME, Scenario

KEEPERS = [keeper.id for keeper in GAME.content.keepers]
GIANT = "giant"  # 12 HP, and a d2 with bare hands


def lair(keeper, *heroes, hp=40, initiative="4/4"):
    t = Scenario(*heroes)
    real = GAME.content.monsters[keeper]
    plain = evolve(real, hp=hp, hp_per_hero=0, die=4, element_die=4 * bool(real.element_die))
    t.game = Delve(evolve(t.game.content, monster=(*t.game.content.monster, plain)))
    return t.enter(initiative, monster=keeper, relic=True)


def left(t):
    return t.view.phase.hp


def test_there_are_seven_and_each_has_stages_rumours_and_a_ruse():
    assert len(KEEPERS) == 7
    assert all(one.stages and one.ruse and len(one.rumours) == 3 for one in GAME.content.keepers)


def test_the_keeper_of_the_relic_changes_its_immunity():
    t = lair("relic-keeper", "warrior blade-cold")
    t.do("attack", "1/12 1/4").do("attack", "1/8 1/4").do("attack", "1/12 1/4")
    assert left(t) == 37


def test_the_marshals_guards_each_stop_one_hit():
    t = lair("iron-marshal", "warrior iron-sword", "hunter short-bow +arrows", initiative="4/6")
    t.do("attack", "5/6 1/4").do("shoot Bob", "4/4")
    assert (left(t), "A guard takes the hit" in t.told) == (35, True)
    assert left(t.do("attack", "6/6 1/4")) == 29


def test_the_king_rises_twice_even_from_banishment():
    t = lair("thrice-buried-king", "warrior mithril-sword +living-water", hp=10)
    assert t.offer("attack").odds.success == Fraction(1, 10)
    assert left(t.do("attack", "10/10")) == 8  # rising takes its attack
    assert left(t.do("use Ann living-water thrice-buried-king")) == 7
    t.do("attack", "7/10 1/6 1/6")
    assert (t.phase, t.world.group.relic) == ("exploring", True)


def test_the_hydra_grows_a_head_unless_burnt_and_each_head_bites():
    t = lair("lake-hydra", f"{GIANT} +torch").do("attack", "1/2 1/4")
    assert t.do("attack", "1/2 2/4").hp == [12 - 1 - 2 * 2]
    t.do("attack torch", "1/6 1/4")
    assert (t.hp, t.view.phase.heads) == ([7 - 2], 0)


def test_the_spore_mothers_cloud_hurts_all_who_have_nothing_against_poison():
    t = lair("spore-mother", GIANT, "warrior steel-armour", "mage amulet-poison")
    assert t.do("attack", "1/2").hp == [11, 7, 6]
    assert t.do("attack", "1/2 2/4").hp == [8, 6, 6]


def test_the_titan_is_open_only_while_it_vents():
    t = lair("furnace-titan", "warrior iron-sword", "mage")
    assert left(t.do("attack", "5/6 1/4").do("wait", "1/4")) == 40 - 3
    assert (left(t.do("attack", "5/6 2/4")), t.hp) == (37 - 10, [4, 4])


def test_the_archivist_throws_back_the_hardest_hit():
    t = lair("last-archivist", "warrior iron-sword", "hunter short-bow +arrows", initiative="4/6")
    t.do("shoot Bob", "4/4")
    assert t.do("attack", "3/6").hp == [8, 2]
    alone = lair("last-archivist", "warrior iron-sword").edit("Ann", hp=5)
    assert alone.offer("attack").odds.death == Fraction(2, 6)


@pytest.mark.parametrize("keeper", [one for one in KEEPERS if one != "thrice-buried-king"])
def test_a_new_stage_begins_with_a_new_round_and_is_announced(keeper):
    [stage] = GAME.content.monsters[keeper].stages
    t = lair(keeper, GIANT, "mage slow", hp=100).do("cast Bob slow").do("wait")
    [scene] = t.state.scenes
    hurt = evolve(scene.phase, hp=stage.hp + 1)
    t.state = evolve(t.state, scenes=(evolve(scene, phase=hurt),))
    assert stage.about.en in t.do("attack", "1/2").told
    assert t.game.summary(t.view).facts["fight"]["move"] == stage.moves[0]


HALFLING = {"initiative": 12, "traps": 8, "obstacles": 8, "lockpick": 8, "charm": 6}


@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_ruse_takes_the_relic_and_leaves_the_keeper(keeper):
    t = lair(keeper, "halfling", initiative="4/12")
    dice = [HALFLING[check] for check in GAME.content.monsters[keeper].ruse.checks]
    t.do("outwit Ann", " ".join(f"4/{sides}" for sides in dice))
    assert (t.at, t.world.group.relic, t.xp) == ("0,0", True, [1])
    assert t.world.rooms["0,1"].monster == keeper


def test_the_bait_stands_in_for_the_first_check_and_the_odds_show_it():
    t = lair("furnace-titan", "halfling", initiative="4/12")
    assert t.offer("outwit Ann").odds.success == Fraction(5, 8) ** 4
    t.edit("Ann", pack=(Item("potion-red"),))
    assert t.offer("outwit Ann").odds.success == Fraction(5, 8) ** 3
    assert t.do("outwit Ann", "4/8 4/8 4/8").pack() == []


def test_a_failed_ruse_draws_a_double_blow_on_whoever_tried_and_the_fight_is_on():
    t = lair("iron-marshal", "warrior", "rogue", initiative="4/6").do("outwit Bob", "4/6 3/6 2/4")
    assert (t.hp, t.phase, t.view.phase.round) == ([8, 2], "fight", 1)
    t.refuses("outwit Bob", "has seen the party")


def test_luck_works_on_a_ruse_only_where_it_always_does():
    t = lair("iron-marshal", "rogue", initiative="4/6").edit("Ann", asks_luck="crucial", luck=2)
    t.do("outwit Ann", "1/6").do("reroll", "4/6 1/6 1/4")
    assert (t.question, t.hp) == (None, [4])


def test_no_ruse_with_a_barbarian_or_when_noticed():
    lair("iron-marshal", "barbarian").refuses("outwit Ann", "never turns away")
    lair("iron-marshal", "warrior", initiative="3/4").refuses("outwit Ann", "has seen")
