"""A hidden creature with no seen NPC beside it in the order shows the players no pause."""

import pytest

from dungeons_tui.engine.dice.sources import RealDice
from tests.games.dmd.helpers import Scenario, say


def shown(table, seat):
    view = table.view(seat)
    offers = [(offer.text, offer.refusal) for offer in table.game.offers(view)]
    situation = say(table.game.summary(view).situation)
    return situation, view.world.fight.order[:1], offers, table.game.seats.awaited(table.state)


def ambush(plan="12g", *hidden):
    """It is round 2 for the players, and the hidden have not yet acted in round 1."""
    return Scenario(plan).gm(f"hide {' '.join(hidden or ['Gob'])}").fight().end(2)


@pytest.mark.parametrize("position", [1, 2, 3])
@pytest.mark.parametrize("seat", ["Ann", "Bob", "watch"])
def test_a_battle_with_a_hidden_ally_looks_like_one_without_it(position, seat):
    sly = Scenario("12..g.n").gm("hide Ned").fight().gm(f"order Ned {position}")
    plain = Scenario("12..g.n").gm("remove Ned").fight()
    for _turn in range(9):
        for table in (sly, plain):
            if table.turn == "Ned" and plain.turn == "Gob":
                assert shown(sly, seat) == shown(plain, seat)
                table.end()
            table.do(f"end {plain.turn}", seat="gm" if plain.turn == "Gob" else plain.turn)
        assert shown(sly, seat) == shown(plain, seat)


def test_the_next_heros_turn_begins_at_once_and_the_gm_keeps_the_creatures():
    table = ambush()
    assert "Round 2" in table.heard("Ann")
    assert shown(table, "Bob")[0] == "Hall, round 2. To act: Ann · action, 6 m."
    assert table.game.seats.awaited(table.state) == {table.ann.id}
    assert (table.turn, table.movement) == ("Gob", 6)


def test_each_of_the_two_turns_keeps_what_is_left_of_it():
    table = ambush(".1..2...g").gm("move Gob 6,0").do("move Ann 0,0", seat="Ann")
    assert (table.turn, table.movement, table.view("Ann").world.fight.movement) == ("Gob", 4, 5)
    assert (table.end().turn, table.movement) == ("Ann", 5)


def test_quick_players_cost_the_hidden_no_turn():
    table = ambush("12gh", "Gob", "Hob").do("end Ann", seat="Ann")
    assert [table.turn, table.end().turn, table.end().turn] == ["Gob", "Hob", "Bob"]


@pytest.mark.parametrize(
    ("order", "turn", "public"),
    [("kill Ann", "Gob", "Bob"), ("bench Ann", "Gob", "Bob"), ("remove Gob", "Hob", "Ann")],
)
def test_a_turn_whose_creature_is_gone_ends(order, turn, public):
    table = ambush("12gh", "Gob", "Hob").gm(order)
    assert (table.turn, table.world.label(table.view("Bob").world.fight.turn).en) == (turn, public)


def test_a_players_real_die_is_rolled_in_the_players_own_turn():
    table = ambush().play("search Ann", RealDice(), "Ann").play("die 2", RealDice(), "gm")
    assert (table.turn, table.world.fight.action) == ("Gob", True)
    assert not table.view("Ann").world.fight.action
