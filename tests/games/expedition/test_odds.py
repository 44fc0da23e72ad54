"""The odds of a whole trip against known figures, and of one action against brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import icepool
import pytest

from dungeons_tui.engine.dice.odds import possible_outcomes
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.records import Verdict
from dungeons_tui.engine.state import PARTY, State
from dungeons_tui.games.expedition.model.world import Leg
from dungeons_tui.games.expedition.rules.rolls import Keep
from tests.games.expedition.helpers import GAME, Scenario

PLAIN = GAME.bot("plain")


def without_history(state):
    """States that differ only in how they were reached have the same future."""
    *past, present = state.world.trip.legs
    legs = (*(Leg(leg.stage) for leg in past), Leg(present.stage, present.row))
    return State(state.world.on_trip(legs=legs, tale=()), state.scenes)


@cache
def chance_to_beat_the_boss(state):
    view = GAME.view(state, PARTY)
    if view.world.trip.won or view.phase.over:
        return Fraction(view.world.trip.won)
    ends = Counter()
    for chance, play in possible_outcomes(GAME, state, PLAIN(GAME, view, Random())):
        ends[without_history(play.state())] += chance
    assert ends.total() == 1
    return sum(chance * chance_to_beat_the_boss(end) for end, chance in ends.items())


def solo(hero, verb):
    return chance_to_beat_the_boss(Scenario(f"Ann:{hero}").do(f"{verb} greenskins").state)


@pytest.mark.parametrize(
    ("hero", "verb", "chance"),
    [
        ("human:warrior", "depart", Fraction(652290997267, 1057916215296)),
        ("human:warrior", "epic", Fraction(3056497, 17006112)),
        ("human:thief", "epic", Fraction(6155, 104976)),
        ("halfling:thief", "epic", 0),
    ],
)
def test_a_lone_heros_exact_chance_to_beat_the_boss(hero, verb, chance):
    assert solo(hero, verb) == chance


@pytest.mark.parametrize(
    ("hero", "chance"), [("human:thief", "0.361500"), ("halfling:thief", "0.142")]
)
def test_a_lone_heros_rounded_chance_to_beat_the_boss(hero, chance):
    assert round(solo(hero, "depart"), len(chance) - 2) == Fraction(chance)


TRIPS = 1200


def four_warriors(seed, epic):
    dice, rng = Dice(str(seed)), Random(seed)
    state = GAME.begin(Setup(tuple(f"{name}:human:warrior" for name in "ABCD")), dice).state()
    while GAME.rules.run_result(view := GAME.view(state, PARTY)) is None:
        first = epic and not view.world.trip.number
        action = GAME.rules.hardest_start if first else PLAIN(GAME, view, rng)
        state = GAME.act(state, action, dice).state()
    return state.world


def three_standard_errors(chance):
    """About 0.035 for the figures below."""
    return pytest.approx(chance, abs=3 * (chance * (1 - chance) / TRIPS) ** 0.5)


def test_four_warriors_mostly_win_but_all_come_home_one_trip_in_seven():
    parties = [four_warriors(seed, epic=False) for seed in range(TRIPS)]
    assert sum(party.trip.won for party in parties) / TRIPS == three_standard_errors(0.792385)
    assert sum(len(party.living) == 4 for party in parties) / TRIPS == three_standard_errors(1 / 7)


def test_four_warriors_seldom_win_the_epic():
    wins = sum(four_warriors(seed, epic=True).trip.won for seed in range(TRIPS))
    assert wins / TRIPS == three_standard_errors(0.226214)


def possible_runs(state, action, chance=1, events=()):
    """Every way in which an action can go when rerolls are declined, with nothing merged."""
    for step_chance, play in possible_outcomes(GAME, state, action):
        story = chance * step_chance, (*events, *play.events)
        if play.questions and play.questions[0].kind == "may-reroll":
            yield from possible_runs(play.state(), Keep(), *story)
        else:
            yield story


def brute_force(table, text):
    success = death = 0
    outcomes = Counter()
    for chance, events in possible_runs(table.state, table.offer(text).action):
        verdicts = [event for event in events if isinstance(event, Verdict)]
        success += chance * all(verdict.success for verdict in verdicts)
        death += chance * any(event.fatal for event in events)
        outcomes[verdicts[0].outcome] += chance
    return success, death, outcomes


def mixed_party():
    table = Scenario("Ann:orc:warrior", "Bob:golem:mage", "Cy:goblin:bard", dice=[1])
    table.equip("Ann", "weapon", "torch", "map").equip("Bob", "armour", "experience")
    return table.edit("Ann", hp=3).edit("Bob", hp=4).edit("Cy", hp=2)


@pytest.mark.parametrize(
    ("phase", "before", "text"),
    [
        ("pathfinding", [], "path Ann map"),
        ("obstacles", [], "all"),
        ("obstacles", [("cross Ann", 6)], "help Ann Cy"),
        ("obstacles", [("cross Ann", 6), ("help Ann Cy", 6), ("cast Bob Bob",)], "all"),
        ("halt", [], "onward"),
        ("traps", [], "all"),
        ("traps", [], "dodge Ann torch"),
        ("traps", [], "blaze Ann"),
        ("traps", [("cast Bob Bob",)], "blaze Bob"),
        ("traps", [("dodge Cy", 6)], "blaze Cy"),
        ("minions", [], "all"),
        ("boss", [], "all"),
        ("boss", [], "all defend"),
        ("boss", [("attack Bob", 6)], "all"),
        ("treasure", [("search Cy", 1, 1)], "all"),
        ("town", [], "carouse Cy"),
        ("town", [], "gamble Cy 1 cheat"),
        ("town", [], "steal Bob"),
    ],
)
def test_shown_odds_agree_with_brute_force(phase, before, text):
    table = mixed_party().reach(phase, 1 if phase in ("obstacles", "traps") else 3)
    for action in before:
        table.do(*action)
    odds = table.offer(text).odds
    assert (odds.success, odds.death, dict(odds.outcomes)) == brute_force(table, text)


def test_grouping_faces_that_act_alike_changes_no_odds(monkeypatch):
    def figures():
        table = mixed_party().reach("boss")
        found = [brute_force(table, text) for text in ("attack Ann", "defend Bob")]
        table.reach("town")
        return [*found, *(brute_force(table, text) for text in ("carouse Cy", "gamble Cy 1 cheat"))]

    grouped = figures()
    monkeypatch.setattr(
        "dungeons_tui.engine.play.Play.roll",
        lambda play, sides, alike=None: play.dice.roll(0, sides, None),
    )
    assert figures() == grouped


def test_the_odds_of_a_round_against_the_boss_agree_with_icepool():
    d6, party = icepool.d6, Scenario(*(f"{name}:human:warrior" for name in "ABCDEF"))
    party.reach("boss")
    for hp, name in enumerate(party.names, 1):
        party.edit(name, hp=hp)
    deaths = sum((d6 + 1 >= 5).if_else(0, (d6 >= hp).if_else(1, 0)) for hp in range(1, 7))
    odds = party.offer("all").odds
    assert odds.death == (deaths > 0).probability(True)
    assert odds.success == (6 @ (d6 + 1 >= 5)).probability(6)


def test_the_odds_of_an_armoured_golem_in_the_epic_agree_with_icepool():
    table = Scenario("Ann:golem:warrior").equip("Ann", "armour").do("epic greenskins").reach("boss")
    damage = (icepool.d6 + 1 - 1 >= 5).if_else(0, icepool.d6 * 2 - 2)
    assert table.offer("attack Ann").odds.death == (damage >= 7).probability(True)


def test_certain_and_impossible_rolls():
    table = Scenario("Ann:orc:warrior", "Bob:goblin:mage").reach("minions")
    assert table.offer("defend Ann").odds.success == 1
    table = Scenario("Ann:goblin:mage").do("epic greenskins").reach("boss")
    assert table.offer("attack Ann").odds.success == 0


def test_a_spell_shows_the_odds_of_the_roll_that_it_improves():
    table = Scenario("Ann:human:mage").reach("boss")
    assert table.offer("cast Ann Ann").prepared.odds.success == Fraction(1, 2)


def test_a_reroll_shows_the_odds_of_both_answers():
    table = Scenario("Ann").equip("Ann", "experience").reach("boss").do("attack Ann", 1)
    keep, reroll = table.offer("keep").odds, table.offer("reroll").odds
    assert (keep.success, keep.death) == (0, Fraction(1, 6))
    assert (reroll.success, reroll.death) == (Fraction(1, 3), Fraction(1, 9))


def test_a_trailblazer_is_told_the_chance_that_all_get_through():
    table = Scenario("Ann:human:thief", "Bob", "Cid").reach("traps")
    assert table.offer("blaze Ann").figures[0].chance == Fraction(2, 3) ** 3  # 3+ for each
