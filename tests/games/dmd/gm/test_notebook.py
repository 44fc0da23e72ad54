"""The GM gives quests and handouts, names people and invents items."""

import pytest

from dungeons_tui.games.dmd.text import notebook
from tests.games.dmd.helpers import Scenario, entry, say

OUTSIDERS = ("Bob", "watch")


def titles(table, kind, seat):
    return [page.title.en for page in notebook.pages(table.view(seat))[kind]]


def knows(table, seat, word):
    return word in repr(table.view(seat).world) + repr(table.view(seat).content) + table.heard(seat)


def test_a_quest_is_opened_closed_and_opened_again():
    table = Scenario().gm("quest Find the cat\nIt is grey.", "quest Pay the toll", "resolve 1")
    assert table.heard("Ann") == "Quest done: Find the cat"
    quests = notebook.pages(table.do("resolve 2 failed").view("Ann"))["quest"]
    assert [(one.text.en, one.status) for one in quests] == [
        ("It is grey.", "done"),
        ("", "failed"),
    ]
    table.do("resolve 1 open").refuses("resolve 3", "no such").refuses(
        "quest Pay the toll", "already"
    )


def test_a_handout_reaches_only_its_readers():
    table = Scenario("123").do('handout Ann,Cy "A letter" Zugzwang is coming')
    assert knows(table, "Ann", "Zugzwang")
    assert not any(
        knows(table, seat, word) for seat in OUTSIDERS for word in ("Zugzwang", "letter")
    )
    table.do("handout all Map Go north")
    assert [titles(table, "handout", seat) for seat in ("Cy", "watch")] == [
        ["A letter", "Map"],
        ["Map"],
    ]


def test_an_adventures_handout_is_secret_until_it_is_given_and_is_kept_once():
    table = Scenario(
        "12", handout=[entry("zugzwang", picture="/\\\n\\/")], quest=[entry("zwischenzug")]
    )
    assert not any(knows(table, "Ann", word) for word in ("ugzwang", "wischenzug"))
    table.gm("handout Ann zugzwang", "handout Bob zugzwang")
    [page] = table.world.notebook[1:]
    assert (page.picture, page.readers) == ("/\\\n\\/", (1, 2))
    assert table.view("Ann").world.notebook[-1].readers is None  # so Bob's copy is not betrayed
    table.refuses("handout Ann nothing", "there is no").refuses("handout Ann", "missing")


def test_the_gm_adds_a_person_or_says_more_of_one():
    table = Scenario("1n").gm("say Ned Hello", "person Ned A liar", "person Queen")
    people = notebook.pages(table.view("Ann"))["person"]
    assert [(one.title.en, one.text.en) for one in people] == [("Ned", "A liar"), ("Queen", "")]


@pytest.mark.parametrize("name", ["moon key", "Ключ [b]/\\ 鍵", "d'Arc"])
def test_an_invented_item_is_an_item_like_any_other(name):
    table = Scenario("12.").do(f'invent Ann "{name}" It hums.')
    item = table.view("Ann").content.book.items[key := table.ann.pack[0]]
    assert (say(item.name), say(item.about)) == (name, "It hums.")
    table.do(f'give Ann Bob "{name}"', seat="Ann").do(f'drop Bob "{name}"', seat="Bob")
    table.do("take Ann 1,0", seat="Ann").do(f'grant Bob "{name}"')
    assert (table.ann.pack, table["Bob"].pack) == ((key,), (key,))
    table.refuses(f'invent Bob "{name}"', "exists").refuses("invent Bob Sword", "exists")


def test_an_invented_item_in_an_npcs_pocket_is_secret():
    table = Scenario("1g").do("invent Gob Zugzwang A deed")
    assert not any(knows(table, seat, "Zugzwang") for seat in ("Ann", "party", "watch"))
    assert table.refusal("drop Ann Zugzwang", "Ann") == Scenario("1g").refusal(
        "drop Ann Zugzwang", "Ann"
    )
    assert knows(table.do("kill Gob"), "Ann", "Zugzwang")
