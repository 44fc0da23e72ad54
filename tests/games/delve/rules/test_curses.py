"""Enslave beside Slow, blows that an immunity stops, and curses on a comrade."""

from fractions import Fraction

import pytest

from tests.games.delve.helpers import Scenario, say


@pytest.mark.parametrize("slow_first", [True, False])
def test_slow_and_enslave_cost_the_monster_an_attack_each(slow_first):
    t = Scenario("warrior", "mage slow", "mage enslave").meet()
    casts = [("cast Bob slow", ""), ("cast Cy enslave", "4/6 5/8")]
    for cast in casts if slow_first else casts[::-1]:
        t.do(*cast)
    assert t.do("attack", "1/2").do("attack", "1/2").ann.hp == 8
    assert (t.do("attack", "1/2 3/8").ann.hp, t.dealt) == (5, 8)


def test_an_enslaved_monster_strikes_nobody_in_the_back():
    t = Scenario("mage enslave").meet().do("cast Ann enslave", "4/6 5/8")
    assert (t.do("retreat").at, t.hp) == ("0,0", [6])


def test_the_log_says_why_an_enslaved_monster_is_unhurt():
    t = Scenario("mage enslave").meet(nature="demon", element="fire").do("cast Ann enslave", "4/6")
    assert "immune to its own blow" in t.told
    assert (t.dealt, t.do("attack", "1/2").hp) == (0, [6])


def test_the_log_says_why_a_bolt_or_a_breath_does_nothing():
    t = Scenario("warrior potion-red", "mage fire-arrow").meet(nature="demon", element="fire")
    assert "foe is immune" in t.do("cast Bob fire-arrow").told
    assert "foe cannot harm Ann" in t.do("use Ann potion-red").do("attack", "1/2").told


@pytest.mark.parametrize("in_a_fight", [True, False])
@pytest.mark.parametrize(("victim", "die"), [("warrior", 6), ("dwarf", 8)])
def test_a_comrade_rolls_against_petrify(victim, die, in_a_fight):
    for face, stone in ((3, True), (4, False)):
        t = Scenario(victim, "mage petrify")
        t = t.meet() if in_a_fight else t
        t.do("cast Bob petrify Ann", f"{face}/{die}")
        assert (t.ann.stone, t["Bob"].mana, t.phase == "fight") == (stone, 2, in_a_fight)


def test_an_enslaved_comrade_takes_a_blow_of_their_own_weapon():
    t = Scenario("warrior iron-sword leather-armour", "mage enslave")
    assert t.do("cast Bob enslave Ann", "3/6 2/6").ann.hp == 6  # armour is for fights only
    assert t.meet().do("cast Bob enslave Ann", "3/6 2/6").ann.hp == 5
    assert t.do("attack", "1/6 2/8").ann.hp == 4


def test_a_curse_on_a_hero_in_a_form():
    t = Scenario("mage beast-form", "mage enslave petrify").meet().do("cast Ann beast-form")
    t.do("cast Bob enslave Ann", "1/6 5/8")
    assert (t.view.phase.stand_ins[0].hp, t.ann.hp) == (3, 6)
    t.do("wait").do("cast Bob petrify Ann", "1/6")
    assert (t.view.phase.stand_ins, t.ann.stone) == ((), True)


def test_a_curse_on_a_comrade_is_offered_with_a_caution_and_its_odds():
    t = Scenario("warrior", "mage petrify banish").meet(nature="undead")
    offers = {offer.text: offer for offer in t.game.offers(t.view)}
    hostile = offers["cast Bob petrify Ann"]
    assert "Ann is a comrade" in say(hostile.action.caution(t.view))
    assert (hostile.odds.success, hostile.odds.death) == (0, Fraction(1, 2))
    assert offers["cast Bob petrify"].action.caution(t.view) is None
    t.refuses("cast Bob petrify Bob", "oneself").refuses("cast Bob banish Ann", "another hero")
    t.edit("Ann", stone=True).refuses("cast Bob petrify Ann", "is stone")
