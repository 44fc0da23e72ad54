"""The tale of a trip: fresh scenery, a memory of the party's past, and Russian that agrees."""

import re
from itertools import product
from typing import get_args

import pytest
from attrs import evolve

from dungeons_tui.content.language import in_both_languages, translator
from dungeons_tui.games.expedition.model.content import Moment
from dungeons_tui.games.expedition.text.tale import Told
from dungeons_tui.ui.art import sprite
from dungeons_tui.ui.games.expedition.pictures import ART, boss_picture
from tests.games.expedition.helpers import GAME, Scenario

CONTENT = GAME.content


def told(table):
    return {CONTENT.passages[one.passage].when: one for one in table.party.trip.tale}


def turn_back(table, faction):
    return table.do(f"depart {faction}").do("path Ann", 6).do("home")


def flee_boss(table, *faces):
    return table.reach("boss").do("all", *faces).do("flee")


@pytest.mark.parametrize("factions", [*([one] for one in CONTENT.factions), list(CONTENT.factions)])
def test_no_place_or_reason_comes_again_within_30_trips(factions):
    table = Scenario("Ann")
    trips = [turn_back(table, factions[at % len(factions)]).party.trip for at in range(40)]
    for at in range(11):
        assert len({trip.place for trip in trips[at : at + 30]}) == 30
        assert len({trip.suggested_reason for trip in trips[at : at + 30]}) == 30


def test_a_won_trip_is_told_from_its_reason_to_how_that_is_settled():
    table = Scenario("Ann", "Bob").reach("treasure").do("home")
    tale, trip = told(table), table.party.trip
    order = ["first", "road", "clear-road", "no-traps", "silence", "boss", "boss-beaten", "won"]
    assert list(tale) == order
    assert tale["boss-beaten"].hero == "Bob"  # who rolled second, and dealt the second wound
    assert CONTENT.passages[tale["won"].passage].about == trip.suggested_reason
    assert table.do("depart undead") and told(table)["after-victory"].boss == trip.boss


def test_a_typed_reason_is_not_given_the_ending_of_another():
    table = Scenario("Ann").do("depart undead For fun").reach("treasure").do("home")
    assert CONTENT.passages[told(table)["won"].passage].about == ""


def test_a_boss_from_whom_the_party_fled_waits_in_a_new_place():
    table = flee_boss(Scenario("Ann"), 1, 1)
    first = table.party.trip
    assert "after-flight" in told(turn_back(table, "undead"))
    table.reach("boss")
    assert (table.party.trip.boss, told(table)["rematch"].place) == (first.boss, first.place)
    assert table.party.trip.place != first.place
    assert {"after-turning-back", "boss-again"} <= told(table).keys()
    table.do("all", 6).do("home").do("depart greenskins")
    assert table.party.trip.boss != first.boss


def test_a_beaten_boss_comes_again_only_after_the_rest_and_as_a_successor():
    table = Scenario("Ann")
    bosses = [table.reach("treasure").do("home").party.trip.boss for _ in range(4)]
    assert len(set(bosses[:3])) == 3 and bosses[3] == bosses[0]
    assert "successor" in told(table)


def test_the_dead_are_mourned_recalled_and_avenged():
    table = flee_boss(Scenario("Ann", "Bob").edit("Bob", coins=0), 6, 1, 6)
    place = table.party.trip.place
    assert told(table)["death"].hero == "Bob"
    assert told(turn_back(table, "undead"))["mourning"].hero == "Bob"
    tale = told(table.reach("treasure"))
    for moment in ("revenge", "campfire", "avenged"):
        assert (tale[moment].hero, tale[moment].place) == ("Bob", place)
    for _trip in range(3):  # by when the same kind of Boss has come round again
        assert "avenged" not in told(table.do("home").reach("treasure"))


def test_a_hero_brought_back_is_not_mourned():
    table = Scenario("Ann", "Bob").equip("Ann", "elixir").edit("Bob", coins=0).reach("obstacles", 1)
    table.do("all", 6, 1, 6).do("revive Ann Bob").do("home").do("depart undead")
    assert "mourning" not in told(table)


def test_a_lost_campaign_ends_its_tale():
    table = Scenario("Ann").reach("boss").do("all", 1, 6)
    assert list(told(table))[-2:] == ["death", "lost"]


@pytest.mark.parametrize(
    ("passage", "boss", "russian"),
    [
        ("road.1", "hydra", "Все следы ведут к гидре, чьё логово в Паутинном логу."),
        ("road.3", "hydra", "Говорят, в Паутинном логу обосновалась гидра."),
        ("road.3", "dragon", "Говорят, в Паутинном логу обосновался дракон."),
        ("road.5", "spider-queen", "До королевы пауков три дня пути: она ждёт"),
        ("fled.boss.1", "manticore", "Отряд уносит ноги. Мантикора не гонится следом"),
        ("after-victory.4", "orc-chieftain", "Синяки после встречи с вождём орков"),
        ("won.3", "dragon", "В Паутинном логу теперь тихо."),
    ],
)
def test_russian_agrees_in_case_and_gender(passage, boss, russian):
    text = Told(passage, "Анна", boss, "webbed-hollow").tell(CONTENT)
    assert translator("ru")(text).startswith(russian)


def test_a_heros_name_stays_as_it_was_typed():
    text = Told("clear-road.1", "d'{boss}", "dragon", "black-keep").tell(CONTENT)
    assert translator("en")(text).startswith("d'{boss} finds")


def test_every_passage_is_whole_in_both_languages():
    assert {passage.when for passage in CONTENT.passage} == set(get_args(Moment))
    for passage, boss in product(CONTENT.passage, ("dragon", "hydra")):
        text = in_both_languages(Told(passage.id, "Ъ", boss, "black-keep").tell(CONTENT))
        assert not re.search("[{}|]|[а-яё]", text.en) and not re.search("[{}|a-z]", text.ru)
        # A past tense after a name must agree with it, as in {hero:ушёл|ушла}.
        assert not re.search(r"Ъ (не )?\w+л[аи]?\b", text.ru), passage.id


def test_every_boss_has_a_picture_of_its_own_in_both_sizes():
    names = [boss_picture(CONTENT, f.id, boss.id) for f in CONTENT.faction for boss in f.bosses]
    for large in (False, True):
        assert len({sprite(ART, name, large) for name in names}) == 27


@pytest.mark.parametrize("change", [{"passage": "none"}, {"boss": "goblins"}, {"place": "dragon"}])
def test_an_edited_tale_is_refused(change):
    state = Scenario("Ann").do("depart undead").state
    tale = (evolve(state.world.trip.tale[0], **change),)
    assert list(GAME.problems(evolve(state, world=state.world.on_trip(tale=tale))))


@pytest.mark.parametrize(("faces", "about"), [((6, 1, 6, 6), "one"), ((6, 1, 6, 1, 6), "")])
def test_a_victory_remembers_those_whom_it_cost(faces, about):
    table = Scenario("Ann", "Bob", "Cid").edit("Bob", coins=0).edit("Cid", coins=0)
    table.reach("obstacles", face=1).do("all", *faces).reach("treasure").do("home")
    toast = told(table)["toast"]
    assert (toast.hero, CONTENT.passages[toast.passage].about) == ("Bob", about)


def test_a_pets_death_is_told_at_once():
    table = Scenario("Ann").equip("Ann", "pet Rex human").reach("obstacles", face=1)
    assert told(table.do("cross Rex", 1, 6))["companion-death"].hero == "Rex"


def test_a_roll_in_town_has_a_scene_that_stays_out_of_the_trips_tale():
    table = Scenario("Ann").reach("treasure").do("home").do("steal Ann", 6, 1)
    scenes = CONTENT.passages_for["town", "stealing"]
    assert any(table.told.startswith(one.text.en.format(hero="Ann")) for one in scenes)
    assert "town" not in told(table)
