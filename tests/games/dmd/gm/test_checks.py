"""A check that the GM asks for is the player's to roll, and holds nobody else up."""

from fractions import Fraction
from random import Random

import pytest

from dungeons_tui.engine.dice.sources import Dice, RealDice
from tests.games.dmd.helpers import Scenario


def asked(text="ask all dex 12", dice=Dice):
    return Scenario("12...").play(text, dice())


def test_others_play_on_while_a_player_has_not_rolled():
    table = asked().do("respond Bob", 13, seat="Bob")
    assert table.told == "Bob, Dexterity: [13], must beat 12. Success."
    table.do("move Bob 4,0", seat="Bob").refuses("respond Bob", "No check", "Bob")
    assert table.game.seats.awaited(table.state) == {table.ann.id}
    assert table.do("respond Ann", 12, seat="Ann").outcome == "failure"


def test_the_roll_is_the_first_offer_and_has_its_odds():
    table = asked()
    offer = table.game.offers(table.view("Ann"))[0]
    assert (offer.text, offer.odds.success) == ("respond Ann", Fraction(8, 20))
    assert table.game.coach.advise(table.view("Ann"), Random()).action == offer.action


def test_nobody_rolls_for_another_or_chooses_a_face():
    asked().refuses("respond Ann", "another", "Bob").refuses("respond Ann 20", "app rolls", "Ann")


def test_a_hidden_difficulty_leaves_no_trace():
    easy, hard = (asked(f"ask Ann dex {difficulty} hidden") for difficulty in (3, 17))
    assert (easy.view("Ann"), easy.heard("Ann")) == (hard.view("Ann"), hard.heard("Ann"))
    assert hard.offer("respond Ann", "Ann").odds is None
    assert "17" not in hard.do("respond Ann", 9, seat="Ann").heard("Ann")


def test_real_dice_are_given_one_by_one_with_no_question():
    table = asked("ask Ann dex 12 advantage", RealDice).refuses("respond Ann", "face", "Ann")
    table.do("respond Ann 3", seat="Ann")
    assert (table.question, len(table.world.asked)) == (None, 1)
    assert "[3][15] advantage" in table.do("respond Ann 15", seat="Ann").told
    assert table.world.asked == ()


def test_with_no_difficulty_the_gm_judges_the_roll():
    assert (
        asked("ask Ann dex").do("respond Ann", 9, seat="Ann").do("difficulty 8").outcome
        == "success"
    )


def test_it_is_rolled_off_turn_in_a_battle():
    table = Scenario("12g").fight().play("ask Bob str 5", Dice()).do("respond Bob", 6, seat="Bob")
    assert (table.outcome, table.turn) == ("success", "Ann")


def test_the_gm_takes_it_back():
    table = asked().do("withdraw Ann")
    assert [check.who for check in table.world.asked] == [table["Bob"].id]
    table.do("withdraw").refuses("withdraw", "No check")


@pytest.mark.parametrize(
    ("text", "cause"), [("ask Gob dex", "hero"), ("ask Ann dex 9 secret", "secret")]
)
def test_what_no_player_could_roll_is_refused(text, cause):
    Scenario().refuses(text, cause)
