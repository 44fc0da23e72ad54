"""Undo in line mode, away from a table."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.textmode.test_whole_games import Reader


@pytest.fixture
def campaign():
    setup = Setup(("Ann:fighter",))
    with Campaign.create(paths.save_path("t"), load_game("dmd"), setup, Options(), "1") as made:
        made.command("dismiss", GM)
        yield made


@pytest.mark.parametrize(
    ("words", "rolls_differ"), [("undo", False), ("undo afresh", True), ("/отменить заново", True)]
)
def test_only_undo_afresh_changes_the_roll(campaign, words, rolls_differ):
    gm, rolls = Reader(campaign, GM), set()
    for _try in range(5):
        gm.type("search Ann")
        rolls.add(tuple(campaign.journal.get(campaign.journal.last).dice))
        gm.type(words)
    assert (len(rolls) > 1) == rolls_differ


def test_undo_with_other_words_undoes_nothing(campaign):
    gm, last = Reader(campaign, GM), campaign.journal.last
    gm.type("undo afrsh")
    assert "Did you mean “afresh”?" in gm.lines[-1]
    assert campaign.journal.last == last
