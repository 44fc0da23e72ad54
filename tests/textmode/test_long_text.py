"""Line mode keeps long text with its paragraphs, or refuses it; it never cuts it."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, WATCH
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.textmode.test_whole_games import Reader


@pytest.fixture
def gm():
    setup = Setup(("Ann:orc:warrior",))
    with Campaign.create(
        paths.save_path("t"), load_game("expedition"), setup, Options(), "1"
    ) as made:
        yield Reader(made, GM)


def test_paragraphs_are_typed_after_a_backslash_and_told_on_lines_of_their_own(gm):
    first, second = "a" * 1999, "b" * 1999
    for line in (f"narrate {first}\\\n", "\\\r\n", f"{second}\n"):
        gm.type(line)
    at = gm.lines.index(second)
    assert gm.lines[at - 2].endswith(first)
    assert gm.lines[at - 1] == ""


def test_the_end_of_input_finishes_a_text(gm):
    gm.type("narrate It rains.\\")
    gm.interpreter.finish()
    assert any("It rains." in line for line in gm.lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["narrate It rains" + " " * 9000 + "no more."],
        ["narrate It rains\\", *["a" * 900 + "\\"] * 20, "1"],
    ],
)
def test_what_is_too_long_is_refused_whole(gm, lines):
    before = len(gm.lines)
    for line in lines:
        gm.type(line)
    assert gm.lines[before:] == ["An action has at most 8500 characters."]


@pytest.mark.parametrize("words", ["", "/explain ", "/log "])
def test_a_number_of_5000_digits_is_no_crash(gm, words):
    gm.type(words + "9" * 5000)
    gm.type("/quit")
    assert gm.interpreter.done


def test_with_no_choices_to_explain_it_says_what_can_be_typed(gm):
    watcher = Reader(gm.interpreter.session.release_campaign(), WATCH)
    watcher.type("/explain 1")
    assert watcher.lines[-1].startswith("Type a number, or an action in words.")
