"""Odds are shown where a seat knows the numbers, and are those of rolling every die."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.records import Verdict
from tests.games.dmd.helpers import Scenario, duel, entry

ROLLS = ("attack Ann Gob", "engage Ann Gob", "throw Ann Gob", "shove Ann Gob", "steal Ann Gob")


@pytest.mark.parametrize("text", [*ROLLS, "cast Ann bolt Gob"])
def test_odds_are_shown_only_where_the_seat_knows_the_numbers(text):
    table = duel(ann={"powers": ("bolt",)})
    assert table.offer(text).odds.success == Fraction(1, 2)
    assert [table.offer(text, seat).odds for seat in ("party", "Ann")] == [None, None]
    assert table.do("disclose Gob").offer(text, "Ann").odds.success == Fraction(1, 2)


@pytest.mark.parametrize(("defence", "twentieths"), [(0, 20), (1, 19), (19, 1), (20, 0), (9999, 0)])
def test_an_attack_can_be_certain_or_impossible(defence, twentieths):
    assert duel(gob={"defence": defence}).offer(ROLLS[0]).odds.success == Fraction(twentieths, 20)


def test_a_check_is_never_certain_or_impossible():
    assert Scenario().offer("check Ann str 0").odds.success == Fraction(19, 20)
    assert Scenario().offer("check Ann str 9999").odds.success == Fraction(1, 20)
    assert Scenario().offer("check Ann str").odds is None


@pytest.mark.parametrize(("hidden", "chance"), [(False, Fraction(1, 4)), (True, None)])
def test_a_choice_shows_odds_unless_its_difficulty_is_hidden(hidden, chance):
    option = {"text": "Try", "check": {"stat": "int", "difficulty": 15, "hidden": hidden}}
    table = Scenario(scene=[{"id": "s", "option": [option]}]).do("scene s")
    assert getattr(table.offer("choose 1", "Ann").odds, "success", None) == chance


@pytest.mark.parametrize(
    ("text", "effect", "dice"),
    [
        ("check Ann str 12 +3", {}, 1),
        ("check Ann str 12 advantage", {}, 2),
        ("check Ann str 12 reroll", {}, 2),
        ("shove Ann Gob", {"disadvantage": ["str"], "checks": 2}, 2),
        ("steal Ann Gob", {"reroll": ["dex"]}, 2),
        ("attack Ann Gob", {"advantage": ["attack"], "attack": -4}, 2),
        ("throw Ann Gob", {"reroll": ["attack"], "reroll_on": "success"}, 2),
    ],
)
def test_odds_equal_a_count_over_every_face(text, effect, dice):
    table = duel(effect=[entry("x", **effect)]).do("effect Ann x")
    offer, counted, passed = table.offer(text), Counter(), 0
    for faces in product(range(1, 21), repeat=dice):
        events = table.game.act(table.state, offer.action, RealDice(faces), offer.view.seat).events
        [verdict] = (event for event in events if isinstance(event, Verdict))
        counted[verdict.outcome] += Fraction(1, 20**dice)
        passed += Fraction(verdict.success, 20**dice)
    assert (offer.odds.success, dict(offer.odds.outcomes)) == (passed, counted)
