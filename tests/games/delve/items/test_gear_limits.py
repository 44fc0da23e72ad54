"""The Assassin's axe, resin on paired daggers, and one Backpack to a hero."""

import pytest

from dungeons_tui.engine.state import GM
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.model.world import Item
from tests.games.delve.helpers import Scenario, say


@pytest.mark.parametrize("brittle", [False, True])
@pytest.mark.parametrize(("axe", "die"), [("iron", 3), ("steel", 4), ("adamantine", 6)])
def test_the_assassins_axe_deals_its_lowest_die_against_any_foe(axe, die, brittle):
    t = Scenario(f"assassin {axe}-axe").meet(brittle=brittle)
    assert t.do("attack", f"{die}/{die} 1/8").dealt == die


def paired():
    return Scenario("assassin iron-dagger iron-dagger resin resin resin").meet().do("use Ann resin")


def test_two_doses_at_once_poison_both_daggers_for_the_fight():
    t = paired().do("use Ann resin").refuses("use Ann resin", "already")
    assert t.do("attack", "6/6 6/6 1/8").do("attack", "6/6 6/6 1/8").dealt == 24


def test_a_later_dose_poisons_the_other_dagger():
    t = paired().do("attack", "6/6 3/3 1/8").do("use Ann resin", "1/8")
    assert t.do("attack", "6/6 6/6 1/8").do("attack", "6/6 6/6 1/8").dealt == 33


@pytest.mark.parametrize("first", ["backpack", "+backpack", "magic-bag +backpack"])
def test_a_second_backpack_is_refused_however_it_comes(first):
    t = Scenario(f"warrior {first}", "mage +backpack", surface=True).edit("Ann", gold=9)
    t.refuses("buy Ann backpack", "only one").refuses("give Bob Ann backpack", "only one")
    view = t.game.view(t.state, GM)
    assert "only one" in say(t.game.refusal(view, t.game.parse("grant Ann backpack", view)))
    t.do("descend").do("drop Bob backpack").refuses("take Ann backpack", "only one")


def test_a_backpack_that_is_found_goes_to_a_hero_without_one(monkeypatch):
    monkeypatch.setattr(DungeonGenerator, "chest", lambda _self, _spot: (2, "backpack"))
    t = Scenario("warrior backpack", "mage").enter(chest="shut")
    assert (t.pack("Ann"), t.pack("Bob")) == ([], ["backpack"])


def test_a_hero_saved_with_two_backpacks_plays_on():
    t = Scenario("warrior backpack", surface=True).edit("Ann", pack=(Item("backpack"),))
    assert t.do("descend").do("home").do("sell Ann backpack").gear() == ["backpack"]
