"""Names as people type them, the names that are refused, and what a wrong one is answered with."""

import re

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.gm_actions import Narrate
from dungeons_tui.engine.refusals import name_refusal, new_name_refusal, roster_refusal
from dungeons_tui.engine.state import GM
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.registry import load_game

say = translator("en")


def reader(*names, game="expedition", traits="human:mage"):
    rules = load_game(game)
    state = rules.begin(Setup(tuple(f"{name}:{traits}" for name in names)), Dice()).state()
    view = rules.view(state, GM)

    def read(text):
        action = rules.parse(text, view)
        assert rules.parse(grammar.write(action, view), view) == action
        return action

    return read


@pytest.mark.parametrize("quotes", ["«»", "“”", "„“", "‘’", "””", '"”', "‹›"])
def test_typographic_quotes_hold_a_name_together(quotes):
    read = reader("Bob", "Old K'tesh")
    assert read("buy {}Old K’tesh{} map".format(*quotes)) == read('buy "Old K\'tesh" map')
    assert read("buy {}Bob{} map".format(*quotes)) == read("buy Bob map")


@pytest.mark.parametrize(
    ("name", "typed"), [("K'tesh", "K’tesh"), ("K’tesh", "k'tesh"), ("Ann-Li", "Ann–Li")]
)
def test_apostrophes_and_dashes_read_as_the_plain_ones(name, typed):
    assert reader("Bob", name)(f"buy {typed} map").who == 2


def test_a_dash_is_a_minus_and_joins_an_id():
    assert reader("Ann", game="delve", traits="mage")("travel –1 0").x == -1
    assert grammar.look_up("town—rest", {"town-rest": Localized("Rest")}, "") == "town-rest"


@pytest.mark.parametrize("text", ["«Стой!»", "“Halt,” she said — K’tesh", "«Стой, кто идёт»"])
def test_prose_keeps_its_typography(text):
    assert reader("Ann")(f"narrate {text}") == Narrate(text)
    assert reader("Ann")(f"depart undead {text}").why == text
    assert reader("Ann", game="dmd", traits="mage")(f"say Ann {text}").text == text


def test_a_hero_is_recruited_in_typographic_quotes():
    assert (
        reader("Ann", game="delve", traits="mage")("recruit «Old Bob:mage»").spec == "Old Bob:mage"
    )


@pytest.mark.parametrize(
    "names", [("K'tesh", "K’tesh"), ("Ann", "Ann\u200b"), ("Ann", "«Ann»"), ("ГМ", "\u200b")]
)
def test_heroes_whose_names_a_save_may_hold_are_each_addressed(names):
    assert name_refusal(names[0], ()) is name_refusal(names[1], names[:1]) is None
    read = reader(*names)
    assert [read(f"buy {name} map").who for name in names] == [1, 2]


@pytest.mark.parametrize(
    ("name", "because"),
    [
        *((name, "empty") for name in ("\u200b", "\u3164", "\u2800\u2060", "\u0301", "—")),
        *(
            (name, "taken")
            for name in ("Ann\u200b", "A\xadnn", "\u0410nn", "Ａｎｎ", "K’tesh", "Ann\ufe0f")
        ),
        *((name, "reserved") for name in ("гм", "G\u200bM", "G\u041c", "ГM", "open\u2800")),
    ],
    ids=ascii,
)
def test_a_new_name_is_judged_by_how_it_looks(name, because):
    assert because in say(new_name_refusal(name, ("Ann", "K'tesh")))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_title_of_every_seat_is_reserved(language):
    for title in (_("GM"), _("Party"), _("Watcher"), _("Newcomer")):
        assert "reserved" in say(new_name_refusal(translator(language)(title), ()))


def test_other_names_are_free():
    assert not any(new_name_refusal(name, ["Ann"]) for name in ("Анн", "Anna", "李", "Zoë", "🐉"))
    assert new_name_refusal("Watcher", (), seated=False) is None


def test_a_party_keeps_its_old_names_but_gets_no_such_new_one():
    old = {1: "ГМ", 2: "Ann", 3: "Ann\u200b"}
    assert roster_refusal(old, {**old, 4: "Bob"}) is None
    assert "taken" in say(roster_refusal(old, {**old, 1: "Ann\u2060"}))


MANY = {f"beast-{n}": Localized(f"Grey Beast {n}", f"Серый зверь {n}") for n in range(6000)}


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("zzz", r"Choose from: beast-0, .* and 59\d\d more"),
        ("z" * 500, "Choose from"),
        ("grey", r"could mean: beast-0, .* and 59\d\d more"),
        ("baest-4321", "Did you mean “beast-4321”"),
    ],
    ids=lambda text: text[:10],
)
def test_a_wrong_word_among_thousands_gets_a_short_answer(word, answer):
    with pytest.raises(InvalidError) as error:
        grammar.look_up(word, MANY, "CREATURE")
    assert re.search(answer, say(error.value.text))
    assert len(say(error.value.text)) < 450
