"""A foe's long name must not push out of a small screen what a row does, or to whom."""

import pytest

from dungeons_tui.engine.state import GM, PARTY
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("seat", [PARTY, GM], ids=["party", "gm"])
async def test_the_rows_and_the_detail_are_whole_at_80_by_24(language, seat):
    with hall("put Ann 2,3", "put Bob 1,5", "add walking-toadstool 2 4,3", "battle") as made:
        async with playing(made, seat=seat, language=language) as player:
            menu = player.app.screen.menu
            aimed = [line for line in player.words.split("▸")[1:] if "→" in line]
            assert aimed and "…" not in player.words
            detail = " ".join(" ".join(player.lines[16:18]).split())
            assert detail.endswith(player.app.say(menu.current.about))
