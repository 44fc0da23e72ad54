"""Luck works on any die of a spell's effect."""

from fractions import Fraction

import pytest

from tests.games.delve.helpers import Scenario


def lucky(*heroes):
    return Scenario(*heroes).edit("Ann", asks_luck="always")


@pytest.mark.parametrize("text", ["cast Ann double", "use Ann elixir-black"])
def test_on_the_doubles_die(text):
    def struck():
        return lucky("mage double elixir-black").do(text).melee().do("wait", "3/6")

    t = struck()
    assert (t.offer("keep").odds.death, t.offer("reroll").odds.death) == (
        Fraction(3, 8),
        Fraction(3, 16),
    )
    t.do("reroll", "4/6")
    assert (t.hp, t.ann.buffs, t.ann.luck, t.view.phase.round) == ([6], (), 0, 2)
    for t in (struck().do("reroll", "1/6 2/8"), struck().do("keep", "2/8")):
        assert (t.hp, len(t.ann.buffs), t.question) == ([4], 1, None)


def test_on_levitation_but_not_on_a_plain_climb():
    t = lucky("mage levitation").enter(obstacle="chasm").do("cast Ann levitation")
    assert t.do("cross", "3/10").do("reroll", "4/10").hp == [6]
    assert lucky("mage").enter(obstacle="chasm").do("cross", "3/6 2/4").hp == [4]


def test_on_magic_shield_but_not_on_plain_resistance_to_a_monster():
    t = lucky("mage magic-shield").do("cast Ann magic-shield").melee(special="petrify")
    assert not t.do("wait", "3/10").do("reroll", "4/10").ann.stone
    assert lucky("mage").melee(special="petrify").do("wait", "3/6").ann.stone


def test_on_the_roll_against_a_comrades_spell():
    t = lucky("warrior", "mage petrify").do("cast Bob petrify Ann", "3/6")
    assert not t.do("reroll", "4/6").ann.stone


def test_on_an_enslaved_monsters_blow():
    t = lucky("mage enslave").meet(hp=8).do("cast Ann enslave", "4/6 1/8")
    assert t.do("reroll", "7/8").dealt == 7
