"""The Load screen."""

import sys

import pytest

from dungeons_tui.storage import paths
from tests.ui.pilot import playing


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
async def test_deleting_a_link_says_that_only_the_link_goes(campaign, tmp_path):
    made = campaign("Ann:human:warrior")
    made.close()
    real = made.path.rename(tmp_path / "real.toml")
    made.path.symlink_to(real)
    async with playing() as player:
        await player.choose("Load")
        await player.press("x")
        assert "is a link" in player.words and "whole history" not in player.words
        await player.choose("Yes")
    assert real.exists() and not paths.saves()
