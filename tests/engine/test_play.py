"""Scenes, questions, secrets and real dice, on the toy game."""

from fractions import Fraction
from random import Random

import icepool
import pytest
from attrs import evolve

from dungeons_tui.content.codec import Codec
from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.odds import odds_of, possible_outcomes
from dungeons_tui.engine.dice.sources import Dice, RealDice, every_sequence
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.state import GM, PARTY, WATCH, Seat, State
from tests.engine.toy_game import GOAL, Ballot, Count, Finish, Scored, Toss, Toy, World

TOY = Toy(None)
CODEC = Codec(TOY.rules.records)
START = TOY.begin(Setup(), Dice()).state()
ANN, BOB = Seat("player", (1,)), Seat("player", (2,))


def act(state, text, *faces, seat=GM):
    """Every state passes through its saved form, so each test also shows that nothing is lost."""
    state = CODEC.read(CODEC.write(state, State[World]), State[World])
    action = TOY.parse(text, TOY.view(state, seat))
    return TOY.act(state, action, RealDice(faces), seat)


def refusal(state, text, **where):
    with pytest.raises(RefusedError) as error:
        act(state, text, **where)
    return translator("en")(error.value.text)


def offered(state):
    return [offer.text for offer in TOY.offers(TOY.view(state, GM))]


def test_a_game_knows_its_own_verbs_and_the_engines_but_no_other_games():
    assert {verb.verb.en for verb in TOY.verbs} == {
        "die",
        "toss",
        "whisper",
        "vote",
        "aye",
        "narrate",
    }


def test_the_agenda_waits_for_every_open_question_answered_in_any_order():
    state = act(START, "vote").state()
    assert offered(state) == ["aye Ann", "aye Bob"]
    state = act(state, "aye Bob", 2, seat=BOB).state()
    assert (state.world.points, state.scenes[0].agenda) == (2, (Count(),))
    assert refusal(state, "aye Bob") == "Voted already."
    assert refusal(state, "aye Ann", seat=BOB) == "That is for another player."
    assert act(state, "aye Ann", 3, seat=ANN).world.points == 15


def test_answering_a_question_asked_twice_closes_only_one():
    play, ballot = TOY.begin(Setup(), Dice()), Ballot(1)
    play.ask(ballot)
    play.ask(ballot)
    assert play.answered(Ballot) == ballot
    assert play.questions == (ballot,)


@pytest.mark.parametrize(
    ("audience", "hearers"),
    [(None, [GM, PARTY, WATCH, ANN, BOB]), ((1,), [GM, PARTY, ANN]), ((), [GM])],
)
def test_an_event_reaches_only_its_audience(audience, hearers):
    event = Scored(1, audience=audience)
    assert [seat for seat in (GM, PARTY, WATCH, ANN, BOB) if seat.hears(event)] == hearers


def test_a_secret_is_in_no_view_or_imagined_state_of_another_seat():
    play = act(START, "whisper 42", seat=ANN)
    assert not any(BOB.hears(event) for event in play.events)
    assert TOY.view(play.state(), ANN).world.secret == 42
    assert TOY.view(play.state(), BOB) == TOY.view(START, BOB)
    assert TOY.plausible_state(TOY.view(play.state(), BOB)).world.secret == 0


def test_a_step_with_several_dice_unwinds_until_the_last_is_typed():
    play = act(START, "toss", 4)
    assert (play.world, play.events, play.state().dice) == (World(), (), 0)
    assert play.questions == (DieWanted(Toss(), 6, (4,)),)
    assert refusal(play.state(), "die 7") == "A d6 cannot show 7."
    play = act(play.state(), "die 5")
    assert (play.world, play.questions) == (World(), (DieWanted(Toss(), 8, (4, 5)),))
    play, at_once = act(play.state(), "die 8"), act(START, "toss", 4, 5, 8)
    assert (play.state(), play.events) == (at_once.state(), at_once.events)
    assert play.world.points == 17


def test_dice_given_with_a_typed_face_follow_it():
    assert act(act(START, "toss").state(), "die 1", 2, 3).faces == (1, 2, 3)


def test_an_answer_may_wait_for_a_real_die_while_other_questions_are_open():
    state = act(act(START, "vote").state(), "aye Bob", seat=BOB).state()
    assert offered(state) == [f"die {face}" for face in range(1, 7)]
    assert refusal(state, "aye Bob").startswith("Answer first: Roll a d6")
    assert refusal(state, "die 4", seat=ANN) == "That is for another player."
    play = act(state, "die 4", seat=BOB)
    assert (play.world.points, play.questions) == (4, (Ballot(1),))


def test_an_automatic_transition_may_wait_for_a_real_die():
    play = act(evolve(START, world=World(GOAL)), "toss", 1, 1, 1)
    assert (play.world.points, play.questions[0].sides) == (GOAL + 3, 20)
    play = act(play.state(), "die 20")
    assert (play.world.points, play.phase, play.questions) == (GOAL + 23, Finish(), ())


def test_the_same_state_rolls_the_same_dice_and_the_next_state_new_ones():
    first, again = (TOY.act(START, Toss(), Dice("seed")) for _ in range(2))
    assert first.faces == again.faces
    assert TOY.act(first.state(), Toss(), Dice("seed")).faces != first.faces


def test_futures_are_every_sequence_of_faces_once():
    found = {play.faces: chance for chance, play in possible_outcomes(TOY, START, Toss())}
    assert (len(found), set(found.values())) == (4 * 6 * 8, {Fraction(1, 192)})


def test_the_odds_of_a_step_with_several_dice_agree_with_icepool():
    high = (icepool.d4 + icepool.d6 + icepool.d8 > 15).probability(True)
    odds = odds_of(TOY, START, Toss())
    assert (odds.success, odds.death) == (high, 0)
    assert dict(odds.outcomes) == {"high": high, "low": 1 - high}


@pytest.mark.parametrize("dice", [Dice("seed"), RealDice()])
def test_the_random_bot_plays_any_game_to_its_end(dice):
    state, rng = START, Random(1)
    while not (view := TOY.view(state, GM)).phase.over:
        state = TOY.act(state, TOY.bot("random")(TOY, view, rng), dice, GM).state()
    assert refusal(state, "toss") == "The campaign is over."


@pytest.mark.parametrize(
    ("sides", "ways_of_face"),
    [(2, {1: 1, 2: 1}), (4, {1: 1, 3: 2, 4: 1}), (9, {2: 3, 5: 3, 8: 3})],
)
def test_a_die_cut_into_three_ranges_shows_the_middle_of_each(sides, ways_of_face):
    rolled = {dice.roll(0, sides, None): dice.ways for dice in every_sequence(most_faces=3)}
    assert rolled == ways_of_face
