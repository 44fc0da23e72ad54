"""A terminal with no line editor puts an escape sequence in the line for each arrow."""

import pytest

from dungeons_tui.engine.state import GM
from tests.textmode.test_undo import campaign  # noqa: F401
from tests.textmode.test_whole_games import Reader


@pytest.mark.parametrize(
    "key", ["\x1b[D", "\x1bOH", "\x1b[1~", "\x1b[1;5C", "\x1b\x1b[A", "\x1b[[A"]
)
def test_a_special_key_leaves_nothing_in_what_is_said(campaign, key):  # noqa: F811
    gm = Reader(campaign, GM)
    gm.type(f"{key}narrate The [old] do{key}or{key}")
    assert campaign.journal.get(campaign.journal.last).action == 'narrate "The [old] door"'
