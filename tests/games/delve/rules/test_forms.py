"""A Form has HP of its own, and shuts its caster's spells and items off for the whole fight."""

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.state import GM
from tests.games.delve.helpers import Scenario, say


def shifted(things="", *others):
    """Ann as a beast of 8 HP."""
    return Scenario(f"mage beast-form {things}", *others).meet().do("cast Ann beast-form")


def returned(things="", *others):
    """Ann in her own shape again, in the same fight."""
    t = shifted(things, *others).do("attack", "1/8 8/8")
    assert (t.view.phase.stand_ins, t.ann.hp) == ((), 6)
    return t


@pytest.mark.parametrize(
    ("text", "rolls", "left"),
    [
        ("cast Bob heal-scratches Ann", "3/4", 6),
        ("cast Bob heal-wounds Ann", "10/10", 8),
        ("use Bob potion-yellow Ann", "2/4", 5),
        ("use Bob living-water Ann", "", 8),
    ],
)
def test_healing_reaches_the_form(text, rolls, left):
    t = shifted("", "priest heal-scratches heal-wounds potion-yellow living-water")
    t.edit("Ann", hp=2).refuses(text, "unhurt").do("attack", "1/8 5/8").do(text, rolls)
    assert (t.view.phase.stand_ins[0].hp, t.ann.hp) == (left, 2)
    assert f"Beast Form regains {left - 3} HP" in t.told


@pytest.mark.parametrize("saviour", ["resurrection", "+staff-resurrection", "living-water"])
def test_after_a_form_nothing_raises_the_caster_by_itself(saviour):
    t = returned(saviour, "warrior")
    before = t.ann
    assert t.do("attack", "1/2 8/8").hp == [0, 8]
    assert (t.ann.mana, t.ann.pack) == (before.mana, before.pack)


def test_nor_while_another_group_is_being_played():
    t = Scenario("mage beast-form living-water", "warrior").do("split Ann")
    t.meet().do("cast Ann beast-form").do("switch Bob")
    kill = t.game.parse("set Ann hp 0", t.game.view(t.state, GM))
    assert t.game.act(t.state, kill, Dice(), GM).world[t.ann.id].hp == 0


def test_after_a_form_neither_a_torch_nor_a_bow_works():
    t = returned("torch +short-bow arrows", "mage summon-familiar")
    t.refuses("attack Ann torch", "After a Form")
    t.do("cast Bob summon-familiar animal-1").refuses("shoot Ann", "After a Form")


def test_in_a_form_luck_works_and_a_talisman_does_not():
    t = shifted("talisman").edit("Ann", asks_luck="always")
    assert "1 point left" in say(t.do("attack", "1/8").view.questions[0].prompt(t.view))
    t.do("reroll", "2/8 1/8")
    assert (t.ann.luck, t.pack()) == (0, ["talisman"])
    assert t.do("attack", "1/8 1/8").question is None


def test_everything_works_again_in_the_next_fight():
    t = returned("living-water").do("retreat", "1/8").melee()
    assert (t.do("wait", "8/8").hp, t.pack()) == ([1], [])
