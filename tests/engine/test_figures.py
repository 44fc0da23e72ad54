"""The figures beside a choice, against dice arithmetic and against trying every face."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d, lowest

from dungeons_tui.content.language import translator
from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import Forecast
from dungeons_tui.engine.dice.odds import Odds
from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.figures import hp_lost
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.simulation.forecast_text import forecast_texts
from tests.games.delve import helpers as delve
from tests.games.dmd.combat.test_monster_powers import monster
from tests.games.dmd.helpers import duel
from tests.games.expedition import helpers as expedition

say = translator("en")


def told(offer):
    return [say(figure.text) for figure in offer.figures]


def test_a_table_gives_every_row_and_only_the_best_is_called_clear():
    offer = expedition.Scenario("Ann").reach("pathfinding").offer("path Ann")
    assert told(offer) == ["No obstacles 33%", "Minor obstacle 33%", "Deadly obstacle 33%"]
    assert say(offer.figures[0].brief) == "clear 33%"


def test_a_search_gives_the_mean_of_its_coins():
    odds = expedition.Scenario("Ann").reach("treasure").offer("search Ann").odds
    assert odds.average("coins") == (d(3).mean() + d(6).mean() + (d(6) * 2).mean()) / 3


def test_a_round_gives_the_wounds_and_not_the_chance_that_every_roll_succeeds():
    offer = expedition.Scenario("Ann", "Bob", "Cy").reach("boss").offer("all")
    assert offer.odds.success == Fraction(1, 27)  # each hits on a 5 or a 6
    assert told(offer) == [
        "wounds dealt ≈1",
        "someone dies 30%",  # each dies of a miss and a 6: 1 − (8/9)³
        "no hero survives <1%",
        "the foe falls 4%",
        "HP lost ≈7",
    ]
    assert offer.odds.defeat == Fraction(1, 9) ** 3


def every_end(game, state, action, faces=()):
    """Yields the chance and the end of each sequence of faces, with none grouped or merged."""
    play = game.act(state, action, RealDice(faces))
    wanted = play.questions[0] if play.questions else None
    if not isinstance(wanted, DieWanted):
        yield Fraction(1), play
        return
    for face in range(1, wanted.sides + 1):
        for chance, end in every_end(game, state, action, (*faces, face)):
            yield chance / wanted.sides, end


@pytest.mark.parametrize(
    ("ann", "bob", "text"), [(1, 6, "all"), (2, 3, "all"), (2, 1, "all defend")]
)
def test_a_round_with_deaths_in_it_agrees_with_trying_every_face(ann, bob, text):
    table = expedition.Scenario("Ann:orc:warrior", "Bob").reach("boss")
    offer = table.edit("Ann", hp=ann).edit("Bob", hp=bob).offer(text)
    ends = list(every_end(expedition.GAME, table.state, offer.action))

    def mean(amount):
        return sum(chance * amount(play) for chance, play in ends)

    def left(play):
        hurt = {event.name: event.hp for event in play.events if event.kind == "hurt"}
        return [hurt.get("Ann", ann), hurt.get("Bob", bob)]

    def wounds(play):
        return max((event.wounds for event in play.events if event.kind == "wounded"), default=0)

    odds = offer.odds
    assert odds.death == mean(lambda play: not all(left(play)))
    assert odds.defeat == mean(lambda play: not any(left(play))) > 0
    assert odds.average("hp_lost") == mean(lambda play: ann + bob - sum(left(play)))
    assert odds.average("wounds") == mean(wounds)
    assert odds.average("wins") == mean(lambda play: wounds(play) == 2)


@pytest.mark.parametrize(("foe", "hero"), product((2, 50), (3, 9)))
def test_a_blow_in_delve_gives_its_damage_and_the_answer(foe, hero):
    table = delve.Scenario("rogue").melee(hp=foe).edit("Ann", hp=hero)
    offer = table.offer("attack")
    [sides] = offer.action.dice(table.view)
    survives = (d(sides) < foe).probability(True)
    assert offer.odds.average("damage") == lowest(d(sides), foe).mean()
    assert offer.odds.average("hp_lost") == survives * lowest(d(8), hero).mean()
    assert offer.odds.defeat == survives * (d(8) >= hero).probability(True)
    assert say(offer.figures[0].brief).startswith("kills " if foe == 2 else "dmg ≈")
    assert not any(text.endswith(" 0%") for text in told(offer))


def test_a_retreat_that_cannot_kill_still_gives_its_cost():
    table = delve.Scenario("rogue").melee(die=2)
    assert [text[:9] for text in told(table.offer("retreat"))][:1] == ["HP lost ≈"]


def test_what_costs_nothing_says_so_in_words():
    figure = hp_lost(Odds(None, Fraction(), ()))
    assert (say(figure.brief), say(figure.text)) == ("no harm", "HP lost 0")


def test_an_attack_in_dmd_gives_its_damage_only_to_a_seat_that_knows_the_foe():
    table = duel(gob={"hp": 8})
    offer = table.offer("attack Ann Gob")
    assert told(offer) == [
        "a hit 50%",
        "the target is knocked out 5%",
        "damage dealt ≈2.6",
        "a critical hit 5%",
    ]
    assert offer.odds.average("damage") == Fraction(9 * 5 + 8, 20)  # a critical's 10 finds 8 HP
    assert table.offer("attack Ann Gob", "Ann").figures == []


def test_an_area_adds_up_its_targets_and_a_miss_still_deals_half():
    table = monster(".3... ..1.. ....2", [0, 1], ["cone"]).edit("Bob", hp=9)
    offer = table.offer("cast Beast cone Ann")
    # Of 20 faces, 10 miss for 4, 9 hit for 9, and a critical's 18 finds only 9 HP in Bob.
    assert offer.odds.average("damage") == Fraction(40 + 81 + 18, 20) + Fraction(40 + 90, 20)
    assert told(offer)[1:] == ["foes knocked out ≈0.5", "every attack hits 25%"]


def test_a_routine_adds_up_its_attacks():
    offer = monster("1.", [1, 0], ["frenzy"]).edit("Ann", hp=7).offer("cast Beast frenzy Ann")
    fist = d(20).map(lambda face: 4 if face == 20 else 2 * (face > 10))
    sting = d(20).map(lambda face: 8 if face == 20 else 4 * (face > 3))
    dealt = lowest(fist + fist + sting, 7)
    assert offer.odds.average("damage") == dealt.mean()
    assert offer.odds.average("knockouts") == dealt.probability(7)
    assert say(offer.figures[0].brief) == "dmg ≈5.3"


def test_an_area_has_no_figures_for_a_seat_that_does_not_know_the_foe():
    table = monster(".1", [0, 0]).end().edit("Ann", powers=("cone",))
    assert table.offer("cast Ann cone Beast").figures
    assert table.offer("cast Ann cone Beast", "Ann").figures == []


@pytest.mark.parametrize(
    ("forecast", "text"),
    [
        (Forecast(Fraction(14, 25), Fraction(49, 50)), "win 56%, lose 44%; someone dies 98%"),
        # Wilson's interval for 1 in 40 is from 0.4% to 12.9%.
        (Forecast(Fraction(1, 40), Fraction(1), 40), "win 0–13%, lose 87–100%; someone dies ≥91%"),
        (Forecast(Fraction(9, 10), Fraction(0), 400), "win ≈90%, lose ≈10%; someone dies ≤1%"),
    ],
)
def test_a_forecast_tells_a_death_from_a_defeat_and_has_no_margin_below_zero(forecast, text):
    fullest = forecast_texts(Challenge("Trip"), forecast, "someone dies")[0]
    assert say(fullest) == f"Trip: {text}"
