"""The GM's verbs take several creatures, a list, or a word for a group."""

import pytest

from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.games.dmd.text.arguments import token
from tests.games.dmd.helpers import Scenario, entry, say


def hit_points(table):
    return [one.hp for one in table.world.creatures]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("damage Gob Hob 4", [20, 20, 16, 16, 20]),
        ("damage Gob,Hob 4 fire", [20, 20, 16, 16, 20]),
        ("damage Gob Gob 4", [20, 20, 16, 20, 20]),
        ("damage all 4", [16, 16, 20, 20, 20]),
        ("урон враги 4", [20, 20, 16, 16, 20]),
        ("damage all Ned 4", [16, 16, 20, 20, 16]),
        ("set Ann Hob hp 7", [7, 20, 20, 7, 20]),
        ("kill Gob Hob", [20, 20, 0, 0, 20]),
    ],
)
def test_each_target_is_touched_once(text, left):
    assert hit_points(Scenario("12ghn").do(text)) == left


def test_the_whole_party_checks_in_its_order():
    table = Scenario("12").do("check all dex 12", 13, 12)
    assert [(event.who.en, event.success) for event in table.events] == [
        ("Ann", True),
        ("Bob", False),
    ]


def test_each_real_die_of_a_party_check_is_its_own_players():
    table = Scenario("12").play("check all dex 12", RealDice()).refuses("die 5", "another", "Bob")
    assert "Ann, Dexterity: [5]" in table.play("die 5", RealDice(), "Ann").told
    assert "Bob, Dexterity: [15]" in table.do("die 15", seat="Bob").told


def test_those_that_it_does_not_fit_are_passed_over():
    table = Scenario("12").gm("level Ann", "level all", "level all")
    assert [one.level for one in table.world.heroes] == [3, 3]
    table.refuses("level all", "no level left")


def test_all_is_every_npc_for_a_verb_that_takes_no_hero():
    assert Scenario("1ghn").do("hide all").sees() == []


def test_free_words_are_told_from_further_targets():
    table = Scenario("12g").gm("effect Ann Bob wet 2", "effect Gob wet")
    assert [table.effects(name) for name in ("Ann", "Bob", "Gob")] == [["wet"]] * 3
    table.do("cure Ann Gob")
    assert [table.effects(name) for name in ("Ann", "Bob")] == [[], ["wet"]]


def test_a_text_may_begin_with_a_name():
    table = Scenario("123").do("whisper Ann Bob is a spy")
    assert ("Bob is a spy" in table.heard("Ann"), table.heard("Bob")) == (True, "")
    table.do("whisper Ann,Bob Run")
    assert ["Run" in table.heard(name) for name in ("Ann", "Bob", "Cy")] == [True, True, False]


@pytest.mark.parametrize("name", ["All", "Gob,Hob", "One, two", 'Sir "Ü" Ю', "12"])
def test_any_name_is_a_target_and_is_written_back(name):
    table = Scenario("1ghk").do(f"set Kob name {grammar.quote(name)}")
    for text in ("damage #4 Gob 1", "damage Gob Hob 1", "kill Ann #4"):
        offer = table.offer(text)
        assert table.offer(offer.text).action == offer.action
    assert hit_points(table.do(f"damage {grammar.quote(name)} 4")) == [20, 20, 20, 16]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("damage Gob Hbo 4", "there is no “Hbo”"),
        ("damage Gob,Hbo 4", "there is no “Hbo”"),
        ("check all dx 12", "STAT: there is no “dx”"),
        ("damage Gob Hob", "AMOUNT is missing. Write: damage NAME… AMOUNT [TYPE]"),
        ("damage , 4", "names nobody"),
        ("set Gob Hob name Twin", "one creature at a time"),
        ("damage " + "Gob " * 300 + "1", "250"),
    ],
)
def test_a_mistake_is_named(text, cause):
    Scenario("1gh").refuses(text, cause)


def test_completion_offers_more_targets_and_what_follows_them():
    table = Scenario("12")
    offered = grammar.next_words(["check", "Ann", "Bob"], table.game.verbs, table.view())
    assert {"dex", "Ann"} <= {*map(say, offered)}


def test_kinds_whose_names_begin_alike_have_tokens_of_their_own():
    names = {"Goblin": "Скелет", "Goblin Archer": "Стражник", "Ant": "Слизень"}
    kinds = [
        entry(en[-3:].lower(), name={"en": en, "ru": ru}, hp=9, defence=10)
        for en, ru in names.items()
    ]
    table = Scenario("1....", creature=kinds).gm("add lin", "add her", "add ant")
    npcs = table.edit("Goblin 1", alias=None).world.creatures[1:]  # as in an older save
    for language, tokens in (("en", "g1 o1 a1"), ("ru", "с1 т1 л1")):
        assert " ".join(token(one, language, table.world) for one in npcs) == tokens
    assert hit_points(table.gm("damage g1 1", "damage o1 2", "damage л1 3")) == [20, 8, 7, 6]
