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


async def test_a_short_list_in_a_tall_pane_is_followed_by_its_keys(campaign):
    campaign("Ann:human:priest").close()
    for size, listed in (((80, 24), False), ((160, 50), True)):
        async with playing(size=size) as player:
            await player.choose("Load")
            assert ("Keys ─" in player.words) == listed
