"""By default Luck is offered only when something hangs on the roll."""

import pytest

from dungeons_tui.games.delve.model.world import Item
from tests.games.delve.helpers import Scenario

ASKED = "may-use-luck"


def hero(spec="warrior iron-sword", **changes):
    return Scenario(spec).edit("Ann", asks_luck="crucial", **changes)


def test_on_a_blow_that_could_kill_only_if_the_answer_could():
    assert hero().meet(hp=5, die=8).do("attack", "2/6").question == ASKED
    assert hero().meet(hp=5, die=6).do("attack", "2/6 1/6").question is None
    assert hero().meet(hp=7, die=8).do("attack", "2/6 1/8").question is None


def test_on_a_blow_that_could_stop_a_thief():
    t = hero(gold=3).melee(hp=5, die=2, moves=("steal", "flee")).do("wait")
    assert t.do("attack", "2/6").question == ASKED


def test_on_initiative_only_if_neither_fighting_nor_fleeing_is_safe():
    assert hero().meet("1/4", hp=3, die=8).question is None
    assert hero().meet("1/4", hp=20, die=6).question is None
    assert hero().meet("1/4", hp=20, die=8).question == ASKED
    assert hero().meet("1/4", hp=20, die=4, ambush=True).question == ASKED


@pytest.mark.parametrize(("hp", "rolls", "question"), [(5, "1/6 1/4", None), (4, "1/6", ASKED)])
def test_on_a_trap_only_if_it_could_kill(hp, rolls, question):
    assert hero(hp=hp).enter(rolls, trap="pit").question == question


@pytest.mark.parametrize(("picks", "question"), [(2, None), (1, ASKED)])
def test_on_a_chest_only_with_the_last_pick(picks, question):
    t = hero(pack=(Item("lockpick"),) * picks).enter(chest="locked")
    assert t.do("pick Ann", "1/6").question == question
