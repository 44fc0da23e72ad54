"""Both bots know the answers to the monsters' moves, and the keepers' ruses."""

from random import Random

import pytest

from tests.games.delve.combat.test_keepers import lair
from tests.games.delve.helpers import Scenario

pytestmark = pytest.mark.parametrize("bot", ["plain", "smart"])


def choice(t, bot):
    return t.game.bot(bot)(t.game, t.view, Random(1)).kind


def test_it_braces_against_a_crushing_blow_that_could_kill(bot):
    t = Scenario("barbarian iron-sword").melee(hp=7, die=4, moves=("crush", "wind-up", "wind-up"))
    assert choice(t, bot) == "brace"


def test_it_waits_out_a_riposte(bot):
    t = Scenario("barbarian iron-sword").melee(hp=7, die=4, moves=("parry", "wind-up", "strike"))
    assert choice(t, bot) == "wait"


def test_an_idle_halfling_distracts(bot):
    t = Scenario("barbarian iron-sword", "halfling").melee(hp=7, die=3, moves=("crush", "strike"))
    assert choice(t, bot) == "distract"


def test_a_giant_covers_a_frail_comrade(bot):
    t = Scenario("barbarian iron-sword", "giant", "mage").edit("Cy", hp=1)
    assert choice(t.melee(hp=7, die=4, level=3, moves=("reach", "strike")), bot) == "cover"


def test_it_does_not_fight_a_keeper_that_it_cannot_beat(bot):
    t = lair("iron-marshal", "halfling", hp=200, initiative="4/12")
    t.edit("Ann", level=10, xp=300 * 12, hp=13, luck=10)
    assert choice(t, bot) in ("outwit", "retreat")[: 1 if bot == "smart" else 2]
