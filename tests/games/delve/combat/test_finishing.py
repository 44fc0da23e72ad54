"""Fighting a harmless fight out in one action."""

import pytest

from tests.games.delve.helpers import Scenario


def test_it_goes_on_to_the_end_and_asks_nothing_about_luck():
    t = Scenario("warrior iron-sword").edit("Ann", asks_luck="crucial").meet(hp=6, die=2)
    t.do("finish", "1/6 1/2 2/6 1/2 3/6 1/2")
    assert (t.phase, t.hp, t.ann.luck) == ("exploring", [6], 1)


def test_it_stops_before_a_round_that_could_leave_less_than_half():
    t = Scenario("warrior iron-sword").meet(die=3).do("finish", "1/6 1/3 1/6 1/3")
    assert (t.phase, t.hp) == ("fight", [6])
    t.refuses("finish", "could cost too much")


@pytest.mark.parametrize("move", ["corrode", "crush"])
def test_it_stops_before_a_costly_move(move):
    t = Scenario("warrior iron-sword").meet(die=2, moves=("wind-up", move))
    assert t.do("finish", "1/6").dealt == 1


def test_it_stops_when_neither_side_gains():
    t = Scenario("warrior iron-sword").meet(moves=("shell",)).do("finish", "1/6 " * 20)
    assert t.dealt == 20


def test_the_odds_of_luck_in_it_are_those_of_one_round():
    t = Scenario("warrior iron-sword").meet(hp=6, die=2).edit("Ann", asks_luck="always")
    assert t.do("finish", "1/6").offer("keep").odds.success == 0


def test_a_blow_that_is_sure_to_kill_needs_no_thought():
    t = Scenario("warrior iron-sword").meet(hp=1, die=12, moves=("crush",))
    assert t.do("finish", "1/6 1/2").phase == "exploring"
