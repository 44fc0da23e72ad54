"""What the GM changes while a real die is awaited."""

from attrs import evolve

from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.state import GM
from tests.games.delve.helpers import Scenario


def act(t, text, *faces):
    """Return the dice that are then asked for, each with the faces typed before it."""
    action = t.game.parse(text, t.game.view(t.state, GM))
    t.state = t.game.act(t.state, action, RealDice(faces), GM).state()
    return [(asked.sides, asked.faces) for asked in t.state.scenes[0].questions]


def with_one_of_two_dice_typed():
    t = Scenario("assassin iron-dagger iron-dagger").meet()
    assert act(t, "attack", 3) == [(3, (3,))]
    return t


def test_a_die_that_the_gm_has_made_needless_is_no_longer_asked_for():
    t = Scenario("warrior").enter().do("go south")
    assert act(t, "go north") == [(6, ())]  # the wanderer's
    assert (act(t, "grant Ann butlers-slippers"), t.at) == ([], "0,1")


def test_a_change_that_leaves_the_dice_alone_keeps_the_faces_typed_so_far():
    assert act(with_one_of_two_dice_typed(), "set Ann gold 5") == [(3, (3,))]


def test_a_typed_face_that_no_longer_fits_its_die_is_asked_for_again():
    t = with_one_of_two_dice_typed()
    too_high = evolve(t.view.questions[0], faces=(4,))
    t.state = evolve(t.state, scenes=(evolve(t.state.scenes[0], questions=(too_high,)),))
    assert act(t, "set Ann gold 5") == [(3, ())]
