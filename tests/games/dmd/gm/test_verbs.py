"""The GM's verbs that the other subjects do not need, and names in action text."""

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import fold
from dungeons_tui.games.dmd.rules import stats
from tests.games.dmd.helpers import GAME, Scenario, duel, room

HALL = "1..#... ...#... ...#..."


def test_several_creatures_are_added_at_once_and_numbered_as_they_are_revealed():
    table = Scenario(HALL).gm("add dummy 2 1,1 hidden")
    assert (table.sees(), table.heard("party")) == ([], "")
    table.gm("reveal #3", "reveal #2")
    assert table.sees() == ["Dummy 2", "Dummy 1"]
    assert table.do("add dummy ally")["Dummy 3"].side == "allies"
    assert len({one.at for one in table.world.creatures}) == 4
    table.refuses("add dummy 15", "no room").refuses("add dummy 9,9", "off the map")


def test_a_creature_is_typed_in():
    table = Scenario("1..").do("create 'Big Rat' 7 13 4 1,0").fight("battle enemies")
    assert table.do("attack rat Ann", 11).end().ann.hp == 16
    assert table.do("attack Ann rat", 13)["Big Rat"].hp == 7
    table.refuses("create Ann 1 1", "taken").refuses("create #5 1 1", "cannot begin with #")


def test_a_new_hero_joins_at_the_partys_level_even_in_a_battle():
    table = Scenario("1.g", level=2).fight().do("recruit Zoe:plain")
    assert (table["Zoe"].level, table.order, table.view("Zoe").seat.role) == (
        2,
        "Ann Zoe Gob",
        "player",
    )
    table.refuses("recruit Zoe:plain", "taken").refuses("recruit Max:wizard", "no “wizard”")


def test_the_gm_puts_a_creature_anywhere_that_is_free():
    table = Scenario("1#.g", rooms=[room("yard")]).refuses("put Gob 1,0", "taken")
    assert table.refuses("put Gob 0,0", "taken").do("put Ann 2,0").ann.at == (2, 0)
    assert table.do("send yard Gob").gob.place == "yard"
    assert table.do("put Gob 0,0").gob.place == "hall"


def test_the_table_turns_for_the_gm_alone():
    table = Scenario(rooms=[room("yard")]).do("table yard")
    assert (table.view().world.stage, table.view("party").world.stage) == ("yard", "hall")
    table.gm("table hall").fight().refuses("table yard", "battle is on the table")


@pytest.mark.parametrize("verb", ["hide", "reveal", "remove", "disclose"])
def test_what_cannot_be_done_to_a_hero(verb):
    Scenario().refuses(f"{verb} Gob Ann", "to a hero")


def test_damage_healing_and_effects_are_marked_as_the_gms():
    table = Scenario().gm("set Ann fire resistant", "damage Ann 9 fire")
    assert table.heard("Ann") == "GM: Ann: −4 fire (Resistance); HP 16."
    assert table.do("heal Ann 9").ann.hp == 20
    table.gm("effect Ann 'Itchy nose'", "effect Ann a", "effect Ann b", "cure Ann a")
    assert table.effects("Ann") == ["Itchy nose", "b"]
    assert table.do("cure Ann").refuses("cure Ann", "no such effect").effects("Ann") == []


@pytest.mark.parametrize(
    ("thing", "field"),
    [("gem", "pack"), ("bolt", "powers"), ("cant", "languages"), ("coins", "coins")],
)
def test_the_gm_gives_and_takes_away(thing, field):
    table = Scenario().refuses(f"revoke Ann {thing}", "no such thing")
    before = table.ann
    assert getattr(table.do(f"grant Ann {thing}").ann, field) != getattr(before, field)
    assert table.do(f"revoke Ann {thing}").ann == before


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("hp 7", {"hp": 7, "max_hp": 20}),
        ("hp 30", {"hp": 30, "max_hp": 30}),
        ("max_hp 8", {"hp": 8, "max_hp": 8}),
        ("mana 9", {"mana": 9, "max_mana": 9}),
        ("max_mana 2", {"mana": 2, "max_mana": 2}),
        ("attack -3", {"attack": -3}),
        ("damage 6", {"fist": {"bludgeoning": 6}}),
        ("coins 70", {"coins": 70}),
        ("level 2", {"level": 2, "max_hp": 24}),
        ("speed 3", {"speed": 3}),
        ("prone да", {"prone": True}),
        ("хиты 3", {"hp": 3}),
    ],
)
def test_the_gm_sets_a_value_and_the_log_says_so(text, changes):
    table = Scenario().do(f"set Ann {text}")
    assert {field: getattr(table.ann, field) for field in changes} == changes
    assert table.heard("watch").startswith("GM sets Ann")


def test_defence_is_set_as_it_stands_with_armour_on():
    table = Scenario().edit("Ann", worn=("mail",)).do("set Ann defence 30")
    assert stats.defence(table.game.content.book, table.ann) == 30


def test_a_side_a_name_and_following_are_set():
    table = duel(plan="1gh").gm(
        "set Hob side allies", "set Hob follows yes", "set Hob name Old Tom"
    )
    assert (table.order, table["Old Tom"].follows) == ("Ann Old Tom Gob", True)
    table.refuses("set Ann hp many", "from 0 to").refuses("set Gob name ann", "taken")
    table.refuses("set Ann follows yes", "hero").refuses("set Ann side up", "no “up”")


def test_the_gm_moves_the_fog():
    table = Scenario("1..#g.")
    assert (table.known_map(), table.sees()) == ("...#??", [])
    assert (table.do("unfog 4,0").known_map(), table.sees()) == ("...#.?", ["Gob"])
    assert (table.do("sight").known_map(), table.sees()) == ("...#.?", [])
    assert table.do("fog 2,0 4,0").known_map() == "..????"
    assert table.do("sight").known_map() == "...#??"
    assert table.do("unfog").refuses("fog 9,9", "off the map").known_map() == "...#.."


def test_the_gm_paints_terrain_and_lays_things_down():
    table = Scenario("1...").refuses("paint wall 0,0 1,0", "taken").do("paint pit 2,0 3,0")
    assert table.known_map() == "..__"
    assert table.do("place gem 1,0").do("take Ann 1,0", seat="Ann").ann.pack == ("gem",)


def test_narration_is_for_all_a_whisper_for_one_and_notes_for_none():
    table = Scenario("12g")

    def hearers(text):
        table.do(text)
        return [
            seat for seat in ("gm", "party", "Ann", "Bob", "watch") if "owl" in table.heard(seat)
        ]

    assert (
        hearers("narrate An owl")
        == hearers("say Gob owl")
        == ["gm", "party", "Ann", "Bob", "watch"]
    )
    assert hearers("whisper Bob An owl") == ["gm", "party", "Bob"]
    assert hearers("note owl") == hearers("pin 1,0 owl") == hearers("flag owl") == ["gm"]
    assert [note.at for note in table.world.notes_on("hall")] == [(-1, -1), (1, 0)]
    assert "owl" not in repr(table.view("party"))


def test_the_adventure_is_ended_by_the_gm_or_left_by_the_party():
    assert duel().do("finish victory").phase == "victory"
    assert Scenario().do("retire", seat="party").refuses("heal Ann 1", "is over").phase == "retired"


def test_no_two_verbs_share_a_word():
    words = [fold(word) for verb in GAME.verbs for word in (verb.verb.en, verb.verb.ru)]
    assert len(set(words)) == len(words)


@pytest.mark.parametrize(
    ("typed", "english", "russian"),
    [
        ("add dummy 2 ъъъ", "Choose from: hidden, ally.", "Варианты: скрыто, союзник."),
        ("add dummy 2 zzz", "Choose from: hidden, ally.", "Варианты: скрыто, союзник."),
        ("grant Ann ъъъ", "elvish", "эльфийский"),
        ("kill ъъъ", "all, enemies.", "все, враги."),
    ],
)
def test_a_bad_word_is_refused_with_the_words_of_the_readers_language(typed, english, russian):
    with pytest.raises(InvalidError) as refused:
        Scenario(HALL).offer(typed, "gm")
    in_english, in_russian = (translator(one)(refused.value.text) for one in ("en", "ru"))
    assert english in in_english and russian not in in_english
    assert russian in in_russian and english not in in_russian


def test_a_creature_is_named_by_its_name_its_token_or_its_id():
    table = Scenario("1..").do("add dummy 2")
    for word in ("'Dummy 2'", "dummy-2", "d2", "#3"):
        assert table.offer(f"kill {word}").text == 'kill "Dummy 2"'
    assert (
        table.refuses("kill dummy", "could mean: Dummy 1, Dummy 2").offer("kill an").action.who == 1
    )


NAMES = ["a/b\\c", 'O\'Neil "Red"', "[b]{x}", "Zoë", "Ёж Пётр", "龍の子", "7", "3,4", "Allies"]


@pytest.mark.parametrize("name", [*NAMES, "Dummy 1"])
def test_any_name_is_shown_as_typed_and_usable_in_commands(name):
    quoted = grammar.quote(name)
    table = Scenario("1....").gm(
        "add dummy", f"create {quoted} 9 9", f"recruit {grammar.quote(f'{name}:plain')}"
    )
    assert table.do(f"narrate {quoted}").told == name
    assert table.do("say #4 hi").told == f"{name}: “hi”"
    assert table.do(f"counter #4 {quoted} 1").told == f"{name}: {name} 1/1."
    assert table.do(f"effect #3 {quoted}").told == f"GM: {name} is under an effect: {name}."
    for who in (2, 3, 4):
        for text in ("kill", "battle", "cast Ann bolt", "effect Ann x"):
            offer = table.offer(f"{text} #{who}")
            assert table.offer(offer.text).action == offer.action
