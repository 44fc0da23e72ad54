"""The room that a short list leaves on a large screen is put to use."""

import pytest

from scripts.screen_gallery import SHOTS
from scripts.screens import opened


@pytest.mark.parametrize("name", ["map", "delve-event"])
async def test_the_selected_heros_chances_stand_under_a_short_list(name):
    shot = next(shot for shot in SHOTS if shot.name == name)
    async with opened(shot, (160, 50)) as (app, _pilot):
        menu = app.screen.menu
        lines = [menu.render_line(y).text.strip("│ ") for y in range(1, menu.size.height - 1)]
        assert any(line.startswith(f"{app.screen.member.name} · Chances") for line in lines)
        assert lines.count("") <= 2
