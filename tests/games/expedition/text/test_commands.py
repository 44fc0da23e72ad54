"""The text of actions: names, Russian words, bad input, and who may say what."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import AmbiguousError, DungeonsError, InvalidError
from dungeons_tui.engine.grammar import next_words, quote, split
from dungeons_tui.games.expedition.phases.departure import MAX_REASON, Depart
from tests.games.expedition.helpers import GAME, Scenario, say

AWKWARD_NAMES = [
    'Bo "the Axe"', '"', "'Tis", "O'Neil", "a/b\\c", "back slash\\", "[bold]x[/]", "{name}",
    "Élodie", "Алёна", "勇者", "🐉", "Sir Reginald III", "a:b", "12", "potion", "cheat", "all",
]  # fmt: skip


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_is_shown_as_typed_and_usable_in_commands(name):
    table, word = Scenario(f"{name}:human:mage", "Bob"), quote(name)
    assert f"{name} joins the party." in table.told
    table.do(f"buy {word} potion").do(f"give {word} Bob 1 potion").do(f"give Bob {word} 2")
    assert (table.coins, table["Bob"].items) == ([2, 2], ("potion",))
    for offer in GAME.offers(table.view()):
        assert GAME.parse(offer.text, table.view()) == offer.action


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_text_may_name_a_pet_or_be_a_reason(name):
    table = (
        Scenario("Ann").equip("Ann", f"pet {quote(name)} orc").do(f"depart roll {quote(name)}", 1)
    )
    assert (table.names, table.party.trip.reason) == (["Ann", name], name)


@pytest.mark.parametrize(
    ("name", "because"),
    [("", "empty"), ("-", "empty"), ("x" * 25, "24"), ("GM", "reserved"), ("АЛЕНА", "taken")],
)
def test_a_name_that_would_confuse_is_refused(name, because):
    with pytest.raises(InvalidError) as error:
        Scenario("Алёна", name)
    assert because in say(error.value.text)


def test_a_companion_cannot_take_a_name_in_use():
    Scenario("Ann").edit("Ann", coins=5).refuses("buy Ann pet ann", "taken")


def test_control_codes_never_enter_a_name():
    assert Scenario("A\x1b[31m\tnn\u202e").names == ["A[31m nn"]


def test_any_accepted_reason_can_be_read_back_from_the_actions_text():
    table = Scenario("Ann")
    longest = table.offer(f"depart greenskins {quote(chr(34) * MAX_REASON)}")
    assert longest.refusal is None
    assert GAME.parse(longest.text, table.view()) == Depart("greenskins", '"' * MAX_REASON)
    table.refuses("depart roll " + "so " * 162 + "so", f"at most {MAX_REASON}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("купить мира фонарь", "buy Мира lantern"),
        ("КУПИТЬ МИРА веревка", "buy Мира rope"),
        ('купить Мира "Лечебное Зелье"', "buy Мира potion"),
        ("купить Мира подзорная-труба", "buy Мира spyglass"),
        ("купить Мира союзник Гром орк воин", "buy Мира ally Гром orc warrior"),
        ("купить Мира питомец Гром человек", "buy Мира pet Гром human"),
        ("играть Мира 2 карта мухлевать", "gamble Мира 2 map cheat"),
        ("колдовать Мира Мира лечение сильно", "cast Мира Мира healing strong"),
        ("поход демоны", "depart demons"),
        ("все защита", "all defend"),
        ("  Buy  Мира  'Magic Weapon' ", "buy Мира weapon"),
    ],
)
def test_russian_and_loosely_typed_words_mean_the_same_action(typed, meant):
    assert Scenario("Мира").offer(typed).text == meant


def test_every_verb_has_its_own_word_in_each_language():
    words = [word for verb in GAME.verbs for word in (verb.verb.en, verb.verb.ru)]
    assert all(words)
    assert len(set(words)) == len(words)


def test_every_completion_of_a_ware_is_understood():
    view = Scenario("Ann").view()
    for word in next_words(["buy", "Ann"], GAME.verbs, view):
        assert GAME.parse(f"buy Ann {word.ru}", view).ware == word.en


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("", "No action"),
        ("atack Ann", "Did you mean “attack”?"),
        ("buy Ann lanturn", "Did you mean “lantern”?"),
        ("buy Zed map", "Choose from: Ann."),
        ("buy Ann", "WARE is missing"),
        ("retire now", "does not belong here"),
        ("gamble Ann -1", "does not belong here"),
        ("die " + "9" * 19, "not a whole number"),
        ("x" * 501, "at most 500"),
    ],
)
def test_bad_text_is_invalid_and_says_why(text, because):
    with pytest.raises(InvalidError) as error:
        Scenario("Ann").offer(text)
    assert because in say(error.value.text)


def test_a_word_with_several_meanings_is_ambiguous():
    with pytest.raises(AmbiguousError) as error:
        Scenario("Ann").offer("buy Ann magic")
    assert "weapon, armour, staff" in say(error.value.text)


def crowded_table():
    table = Scenario("Ann:demon:mage", "Bob", "Cy").equip("Ann", "pet Rex", "ally Al", "experience")
    return table.equip("Bob", "rod", "elixir", "potion", "torch").equip("Al", "map", "ale")


STATES = [
    *(crowded_table().reach(phase).state for phase in ("town", "obstacles", "traps", "treasure")),
    crowded_table().reach("boss").do("attack Cy", 1, 6).state,
    crowded_table().reach("boss").do("attack Ann", 1).state,
    crowded_table().reach("traps", 1).do("dodge Al", 1, 6).state,
    crowded_table().reach("town").do("carouse Bob", 6).state,
]
VERBS = st.sampled_from([verb.verb.en for verb in GAME.verbs])
NAMES = st.sampled_from(["Ann", "Bob", "Cy", "Rex", "Al"])
WORDS = NAMES | st.sampled_from([*GAME.content.wares, "0", "1", "99", "cheat", "strong", '""', "'"])
COMMANDS = st.builds(
    lambda verb, names, words: " ".join([verb, *names, *words]),
    VERBS,
    st.lists(NAMES, max_size=2),
    st.lists(WORDS | st.text(max_size=3), max_size=2),
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(COMMANDS | st.text())
def test_any_text_gives_a_sound_state_or_an_error_that_a_player_can_read(text):
    for state in STATES:
        view = GAME.view(state, GAME.seats.named(state, "party"))
        next_words(split(text), GAME.verbs, view)
        try:
            after = GAME.act(state, GAME.parse(text, view), Dice()).state()
        except DungeonsError as error:
            assert say(error.text)
        else:
            assert list(GAME.problems(after)) == []


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=12))
def test_any_accepted_name_is_usable_in_commands(name):
    table = None
    with suppress(InvalidError):
        table = Scenario(f"{name}:human:mage")
    if table:
        assert table.do(f"buy {quote(table.names[0])} map").coins == [1]


def test_a_watcher_can_do_nothing():
    offers = GAME.offers(crowded_table().view("watch"))
    assert {say(offer.refusal) for offer in offers} == {"A watcher cannot act."}


def test_a_player_acts_for_their_own_hero_and_its_companions():
    table = crowded_table().reach("boss")
    table.refuses("attack Bob", "another player", seat="Ann")
    table.refuses("attack Rex", "another player", seat="Bob")
    table.do("attack Rex", 5, seat="Ann").do("attack Bob", 5, seat="Bob")
    table.do("attack Cy", 5, seat="gm").do("all", 6, 6, seat="Ann")


def test_a_player_cannot_take_anothers_goods():
    table = crowded_table()
    table.refuses("give Bob Cy 1", "another player", seat="Cy")
    table.refuses("sell Bob rod", "another player", seat="Cy")


def test_a_companion_has_no_seat():
    with pytest.raises(InvalidError):
        crowded_table().view("Rex")


def test_the_leader_decides_for_the_party():
    table = Scenario("Ann", "Bob")
    table.refuses("depart", "The Leader decides", seat="Bob")
    table.refuses("leader Bob", "The Leader decides", seat="Bob")
    table.do("leader Bob", seat="Ann").do("depart", 1, seat="Bob").reach("halt")
    for text in ("onward", "home"):
        table.refuses(text, "The Leader decides", seat="Ann")
    table.reach("boss").do("all defend", 6, 6).refuses("flee", "The Leader decides", seat="Ann")


def test_the_leader_alone_shares_out_the_goods_of_the_dead():
    table = Scenario("Ann", "Bob", "Cy").reach("traps", 1).do("dodge Ann", 1, 6)
    table.refuses("share Cy", "The Leader decides", seat="Cy")
    table.do("share Cy", seat="Bob")


def test_a_question_is_answered_by_the_player_it_is_for():
    table = Scenario("Ann", "Bob").equip("Bob", "experience").reach("town").do("carouse Bob", 1)
    table.refuses("keep", "another player", seat="Ann")
    table.do("reroll", 6, seat="Bob").refuses("reward toughening", "another player", seat="Ann")
    table.do("reward toughening", seat="Bob")
