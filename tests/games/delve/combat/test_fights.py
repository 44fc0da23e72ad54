"""Initiative, the opening, melee, retreat, monsters' powers, Luck and odds."""

from fractions import Fraction

import pytest

from dungeons_tui.engine.dice.odds import possible_outcomes
from tests.games.delve.helpers import Scenario


def test_winning_initiative_allows_a_free_step_back():
    t = Scenario("warrior").meet("4/4", ambush=True).do("retreat")
    assert (t.at, t.hp, t.xp, t.world.rooms["0,1"].monster) == ("0,0", [8], [0], "foe")
    assert t.world.bestiary == ("foe",)


def test_losing_it_or_acting_makes_leaving_a_retreat():
    assert Scenario("warrior").meet("3/4").do("retreat", "2/8").hp == [6]
    t = Scenario("mage fire-arrow").meet("4/4").do("cast Ann fire-arrow", "1/6")
    assert t.do("retreat", "2/8").hp == [4]


def test_the_party_rolls_once_with_its_best_die():
    Scenario("warrior", "rogue dark-cloak", "mage").meet("4/8")
    Scenario("warrior", "halfling").edit("Bob", hp=0).meet("4/4")
    Scenario("halfling potion-grey").do("use Ann potion-grey").meet("4/12")


def test_one_light_serves_the_leader_and_cancels_every_cloak():
    t = Scenario("warrior elven-cloak", "mage lantern").do("light Bob lantern")
    t.enter("4/8", trap="pit").do("go south").meet("4/4")


def test_a_lantern_spares_the_torch():
    t = Scenario("warrior torch", "mage lantern").do("light Ann torch").do("light Bob lantern")
    assert t.enter("4/8", trap="pit").pack() == ["torch"]


def test_an_ambush_has_no_opening_and_strikes_first():
    t = Scenario("mage fire-arrow", "mage fire-arrow").meet("3/4 2/8", ambush=True)
    t.refuses("cast Ann fire-arrow", "back row").do("cast Bob fire-arrow", "1/6")
    assert t.hp == [4, 6]


def test_the_opening_gives_each_hero_one_action_even_when_surprised():
    t = Scenario("mage fire-arrow", "hunter long-bow arrows").meet("1/6")
    t.do("cast Ann fire-arrow", "1/6").refuses("cast Ann fire-arrow", "has acted")
    t.do("shoot Bob", "2/6").refuses("shoot Bob", "has acted")
    assert (t.dealt, t.hp) == (3, [6, 6])


def test_the_back_row_helps_once_a_round_and_never_in_melee():
    t = Scenario("hunter long-bow arrows", "mage fire-arrow short-bow arrows").melee()
    t.refuses("shoot Ann", "back row").refuses("attack Bob", "in front")
    t.do("shoot Bob", "1/3").refuses("cast Bob fire-arrow", "has acted").do("attack", "1/2 1/8")
    assert (t.do("cast Bob fire-arrow", "1/6").dealt, t.hp) == (3, [5, 6])


def test_an_item_replaces_the_attack():
    t = Scenario("warrior potion-yellow").edit("Ann", hp=4).melee()
    assert (t.do("use Ann potion-yellow", "3/4 1/8").hp, t.dealt) == ([6], 0)


def test_the_hero_strikes_first_and_a_kill_pays():
    t = Scenario("warrior iron-sword").meet(hp=3, level=3).do("attack", "3/6 2/6")
    assert (t.phase, t.hp, t.ann.gold, t.xp) == ("exploring", [10], 3, [5])


def test_a_monster_may_carry_an_item():
    t = Scenario("warrior", item_percent=100).meet(hp=1, level=4).do("attack", "1/2 1/6 1/6")
    assert t.game.content.wares[t.pack()[0]].tier == "precious"


def test_in_a_retreat_armour_counts_and_a_shield_does_not_and_the_monster_heals():
    t = Scenario("warrior iron-sword steel-shield leather-armour", "mage").meet()
    t.do("attack", "4/4 1/8").do("retreat", "4/8")
    assert (t.at, t.hp, t.meet().dealt) == ("0,0", [5, 6], 0)


def test_the_rest_escape_if_the_parting_blow_kills():
    assert Scenario("mage", "mage").melee().do("retreat", "6/8").at == "0,0"
    assert Scenario("mage").melee().do("retreat", "6/8").phase == "defeat"


def test_no_wanderer_is_rolled_on_a_retreat():
    t = Scenario("warrior").enter().place_foe("0,2").do("go north", "1/4").do("retreat", "1/8")
    assert t.at == "0,1"


def test_a_retreat_ends_what_lasts_one_fight_and_a_step_back_does_not():
    t = Scenario("mage stoneskin levitation").do("cast Ann stoneskin").do("cast Ann levitation")
    assert len(t.meet().do("retreat").ann.buffs) == 2
    assert t.melee().do("retreat", "3/8").hp == [5]
    assert [buff.source for buff in t.ann.buffs] == ["levitation"]


def test_the_order_of_defences():
    t = Scenario("dwarf wooden-shield steel-armour", "mage stoneskin double invulnerability").meet()
    t.do("cast Bob stoneskin Ann").do("wait").do("cast Bob double Ann").do("wait", "1/6 2/8")
    t.do("cast Bob invulnerability Ann").do("wait").do("wait", "1/6 3/8")
    assert [item.worn for item in t.ann.gear] == [1, 0]
    assert t.do("wait", "1/6 8/8").hp == [6, 6]
    assert [item.worn for item in t.ann.gear] == [2, 2]


def test_the_next_hero_steps_up_and_the_dead_are_carried_and_earn_nothing():
    t = Scenario("mage", "hunter long-bow arrows").melee(hp=3).do("shoot Bob", "1/6")
    t.do("wait", "6/8").refuses("shoot Bob", "back row").do("attack", "2/2 2/2")
    assert (t.xp, t["Bob"].gold, t.do("home").hp) == ([0, 2], 2, [0, 6])


def test_a_charm_is_tried_once_a_fight_and_turns_the_weapon_on_its_owner():
    t = Scenario("warrior iron-sword").melee(special="charm")
    assert t.do("wait", "3/6 5/6").do("wait", "1/8").hp == [2]
    assert Scenario("warrior").melee(special="charm").do("wait", "4/6").do("wait", "1/8").hp == [7]


def test_petrification_takes_a_hero_out_and_rest_does_not_cure_it():
    t = Scenario("warrior", "mage").melee(special="petrify").do("wait", "3/6")
    assert t.do("wait", "1/8").hp == [8, 5]
    assert t.do("retreat", "1/8").do("home").ann.stone
    assert Scenario("warrior").melee(special="petrify").do("wait", "3/6").phase == "defeat"


def test_a_monsters_own_immunity():
    t = Scenario("mage fireball blade-fire").meet(immune=("fire",)).do("cast Ann fireball")
    t.do("attack", "1/6 1/8")


def lucky(hero, policy="always", **changes):
    return Scenario(hero).edit("Ann", asks_luck=policy, **changes)


def test_luck_is_offered_after_the_roll_and_the_better_result_stands():
    t = lucky("warrior iron-sword", luck=2).meet().do("attack", "3/6")
    t.refuses("attack", "Answer first").do("reroll", "1/6 1/8")
    assert (t.dealt, t.ann.luck) == (3, 1)
    assert t.do("attack", "1/6").do("keep", "1/8").do("attack", "6/6 1/8").dealt == 10
    assert t.do("attack", "1/6").do("reroll", "5/6 1/8").do("attack", "1/6 1/8").dealt == 16
    assert t.do("retreat", "1/8").do("home").ann.luck == 0


def test_each_of_two_dice_may_be_rerolled_once():
    t = lucky("barbarian iron-sword iron-sword", luck=5).meet().do("attack", "2/4 1/4")
    t.do("reroll", "2/4").do("reroll", "3/4 1/8")
    assert (t.dealt, t.ann.luck) == (5, 3)


def test_the_rolls_that_luck_may_change():
    assert lucky("warrior").meet("1/4").do("reroll", "4/4").do("retreat").hp == [8]
    assert lucky("halfling").melee().do("retreat", "1/12").do("reroll", "4/12").hp == [4]
    assert lucky("warrior").enter("1/6", trap="pit").do("reroll", "4/6").hp == [8]
    t = lucky("warrior lockpick").enter(doors="L...").do("pick Ann north", "1/6")
    assert t.do("reroll", "4/6").pack() == ["lockpick"]
    t = lucky("mage petrify").meet().do("cast Ann petrify", "1/6")
    assert t.do("reroll", "4/6 1/2").phase == "exploring"
    t = lucky("mage heal-wounds", hp=1).do("cast Ann heal-wounds", "1/10")
    assert t.do("reroll", "3/10").hp == [4]


def test_the_rolls_that_it_may_not():
    assert not lucky("warrior").enter(obstacle="chasm").do("cross", "1/6 1/4").question
    assert not lucky("warrior").melee(special="charm").do("wait", "1/6 1/2").question
    assert not lucky("bard").meet().do("soothe Ann", "1/6 1/8").question


def test_the_setting_says_when_luck_is_offered():
    t = Scenario("warrior iron-sword").do("luck Ann crucial").meet("1/4", hp=7).do("keep")
    t.do("attack", "1/6 1/8").do("attack", "1/6").do("keep", "1/8")
    t.do("luck Ann never").do("attack", "1/6 1/8")


def test_the_odds_of_a_blow_and_of_its_reroll():
    t = lucky("warrior iron-sword", hp=5).meet(hp=5)
    odds = t.offer("attack").odds
    assert (odds.success, odds.death) == (Fraction(1, 3), Fraction(1, 3))
    assert t.do("attack", "1/6").offer("reroll").odds.success == Fraction(1, 3)


@pytest.mark.parametrize(
    ("hero", "cast", "attack"),
    [
        ("monk haste", "cast Ann haste", "attack 2"),
        ("priest haste blade-vampiric", "cast Ann haste", "attack"),
        ("giant iron-axe blade-vampiric elixir-black", "use Ann elixir-black", "attack"),
    ],
)
def test_merged_odds_are_those_of_every_future(hero, cast, attack):
    t = Scenario(hero).do(cast).edit("Ann", hp=4).meet(hp=8)
    offer = t.offer(attack)
    ends = list(possible_outcomes(t.game, t.state, offer.action))
    assert offer.odds.death == sum(p for p, play in ends if play.phase.kind == "defeat")
    assert offer.odds.success == sum(p for p, play in ends if play.phase.kind == "exploring")


def test_the_risk_of_a_luck_answer_includes_the_monsters_coming_blow():
    t = lucky("warrior iron-sword", hp=5).meet(hp=5).do("attack", "1/6")
    # Its d8 kills on 5+, unless a second d6 kills it first on 5+.
    assert t.offer("keep").odds.death == Fraction(1, 2)
    assert t.offer("reroll").odds.death == Fraction(2, 3) * Fraction(1, 2)


def test_of_equal_initiative_dice_the_hero_with_luck_rolls():
    t = Scenario("warrior", "mage").edit("Ann", luck=0).edit("Bob", asks_luck="crucial")
    assert t.meet("1/4").do("reroll", "4/4").do("retreat").hp == [8, 6]
    assert t["Bob"].luck == 0


def test_invisibility_is_kept_when_a_cloak_gives_the_same_die():
    t = Scenario("mage invisibility", "rogue elven-cloak").do("cast Ann invisibility")
    assert t.meet("4/10").ann.buffs
