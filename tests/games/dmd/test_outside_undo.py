"""Speech, notes and free rolls change nothing that an undo would have to take back."""

import pytest
from attrs import evolve

from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.adventure import Note
from tests.games.dmd.helpers import Scenario


def notes(table):
    return [note.text.en for note in table.world.notes_on("hall")]


@pytest.mark.parametrize(
    "text",
    ["say Ann Hi", "speak Gob elvish Hi", "whisper Ann Hi", "roll 3", "secret 3", "note Hi",
     "pin 0,0 Hi", "erase 1", "write Hi", "background Ann Hi", "evening", "chart T A; B"],
)  # fmt: skip
def test_it_changes_nothing_but_the_notes(text):
    table = Scenario().gm("note First")
    before = table.state
    assert table.offer(text).action.outside_undo
    table.do(text)
    bare = table.game.rules.without_notes
    assert evolve(table.state, world=bare(table.world)) == evolve(before, world=bare(before.world))


def test_a_note_has_its_own_delete():
    table = Scenario().gm("note One", "pin 1,0 Two", "note Three", "erase 2")
    assert notes(table) == ["One", "Three"]
    assert (table.told, table.heard("party")) == ("A private note is deleted: Two", "")
    assert table.view("party").world.notes == ()
    table.refuses("erase 3", "no such note").refuses("erase 1", "GM", seat="Ann")


def test_the_notes_of_an_older_save_show_and_can_be_deleted():
    table = Scenario()
    site = evolve(table.world.site("hall"), notes=(Note(Localized("Old")),) * 2)
    table.state = evolve(table.state, world=table.world.with_site("hall", site))
    assert notes(table.gm("note New", "erase 1")) == ["Old", "New"]
    assert notes(table.gm("erase 1", "note Old")) == ["New", "Old"]
    assert table.world.site("hall") == site


@pytest.mark.parametrize(("seat", "name"), [("Bob", "Bob"), ("gm", "GM"), ("party", "the party")])
def test_a_free_roll_says_who_rolled_and_leaves_the_chosen_faces(seat, name):
    table = Scenario("12")
    table.state = evolve(table.state, fixed=(20,))
    table.do("roll d20", 7, seat=seat)
    assert table.heard("Ann") == f"A free roll ({name}): d20: [7] = 7"
    assert table.state.fixed == (20,)


def test_a_free_roll_with_real_dice_stays_its_rollers():
    table = (
        Scenario("12").play("roll d6", RealDice(), "Bob").refuses("die 4", "another", seat="Ann")
    )
    assert table.do("die 4", seat="gm").told == "A free roll (Bob): d6: [4] = 4"
