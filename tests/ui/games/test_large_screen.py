"""The room that a short list leaves on a large screen is put to use."""

import pytest

from scripts.screen_gallery import SHOTS
from scripts.screens import opened
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing


@pytest.mark.parametrize("name", ["map", "delve-event"])
async def test_the_selected_heros_chances_stand_under_a_short_list(name):
    shot = next(shot for shot in SHOTS if shot.name == name)
    async with opened(shot, (160, 50)) as (app, _pilot):
        menu = app.screen.menu
        lines = [menu.render_line(y).text.strip("│ ") for y in range(1, menu.size.height - 1)]
        assert any(line.startswith(f"{app.screen.member.name} · Chances") for line in lines)
        assert lines.count("") <= 2


def last_written(pane):
    """Return how far down its pane the last line with something on it stands, from 0 to 1."""
    lines = [pane.render_line(y).text.strip("│ ") for y in range(1, pane.size.height - 1)]
    return max(y for y, line in enumerate(lines, 1) if line) / len(lines)


@pytest.mark.parametrize(
    ("name", "pane"),
    [("seats", "menu"), ("dmd-outline", "detail"), ("dmd-contents", "detail"), ("jobs", "detail")],
)
async def test_a_tall_pane_is_used_past_its_middle(name, pane):
    shot = next(shot for shot in SHOTS if shot.name == name)
    async with opened(shot, (160, 50)) as (app, _pilot):
        assert last_written(app.screen.query_one(f"#{pane}")) > 0.75


@pytest.mark.parametrize("keys", [("Q",), ("r", *"dagger")])
async def test_so_is_that_of_a_young_notebook_or_a_short_rule(keys):
    async with playing(hall(), size=(160, 50)) as player:
        await player.press(*keys)
        assert last_written(player.app.screen.reader) > 0.75


async def test_so_are_those_of_the_editors_lists():
    async with playing(size=(160, 50)) as gm:
        for rows in (("Workshop", "Adventure editor"), ("Homebrew packs",)):
            await gm.choose(*rows)
            assert last_written(gm.app.screen.reader) > 0.75


async def test_a_story_too_long_for_a_large_screens_log_gets_a_page(campaign):
    async with playing(campaign("Ann:rogue", game="dmd"), size=(160, 50)) as player:
        await player.press("enter")
        assert "▸ Leap and catch her" in player.screen and "above" not in player.lines[40]
