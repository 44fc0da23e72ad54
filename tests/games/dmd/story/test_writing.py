"""Notes and backgrounds belong to those who write them."""

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import RealDice
from tests.games.dmd.gm.test_notebook import knows, titles
from tests.games.dmd.helpers import Scenario

SEATS = ("Ann", "Bob", "gm", "party", "watch")


@pytest.mark.parametrize("writer", ["Ann", "gm", "party"])
def test_a_note_is_for_its_own_seat_alone(writer):
    table = Scenario("12").do("write Zugzwang", seat=writer)
    assert [seat for seat in SEATS if knows(table, seat, "Zugzwang")] == [writer]


def test_the_party_has_its_usual_russian_name_as_a_writer():
    table = Scenario().do("write Plan", seat="party")
    [told] = table.events
    assert translator("ru")(told.tell(table.game.content)) == "Отряд делает запись в дневнике."


def test_a_seat_numbers_and_changes_only_its_own_notes():
    table = Scenario("12").do("write Theirs", seat="Bob").sit("Ann").refuses("strike 1", "Yours: 0")
    table.do("write One").do("write Two").do("rewrite 2 Deux\nMore").do("strike 1")
    assert [titles(table, "note", seat) for seat in ("Ann", "Bob")] == [["Deux"], ["Theirs"]]
    table.refuses("write Hi", "watcher", "watch")


def test_a_background_is_for_its_player_and_the_gm():
    table = Scenario("12").gm("background Ann Old").do("background Ann Zugzwang", seat="Ann")
    assert [seat for seat in SEATS if knows(table, seat, "Zugzwang")] == ["Ann", "gm", "party"]
    assert titles(table, "background", "gm") == ["Ann"]
    table.refuses("background Ann Mine", "another", "Bob")


def test_a_note_is_taken_while_a_real_die_is_awaited():
    table = Scenario("12").play("check Ann dex 9", RealDice()).play("write Hi", RealDice(), "Bob")
    assert (titles(table, "note", "Bob"), table.question) == (["Hi"], "die-wanted")


def test_evenings_are_numbered():
    table = Scenario().gm("evening", "evening The siege").refuses("evening", "GM", "Ann")
    assert table.heard("Ann") == "Evening 3: The siege"
