"""The log reads a page of entries for a key, however long the campaign and wherever it is."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, WATCH
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.journal import Journal
from dungeons_tui.storage.save import Options
from tests.hosting.conftest import guests_without_forecasts, host  # noqa: F401
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


def yard(*commands):
    here = {"id": "yard", "name": "Yard", "map": "....\n....", "entrance": [1, 1]}
    game = load_game("dmd").with_adventure({"format": 1, "name": "Yard", "location": [here]})
    campaign = Campaign.create(
        paths.save_path("yard"), game, Setup(("Ann:fighter",)), Options(), "1"
    )
    for command in commands:
        campaign.command(command, GM)
    return campaign


def verses(first, last):
    return [f"narrate Verse {number}." for number in range(first, last + 1)]


def shown(player):
    return [line.strip("│▌ ") for line in player.lines[2:-2]]


@pytest.fixture
def entries_read(monkeypatch):
    numbers, get = set(), Journal.get
    monkeypatch.setattr(Journal, "get", lambda self, n: numbers.add(n) or get(self, n))
    return numbers


@pytest.mark.parametrize("unheard", [("move Ann 2,1", "move Ann 1,1"), ("secret 1d6",) * 2])
async def test_a_key_reads_no_entry_that_tells_the_seat_nothing(entries_read, unheard):
    async with playing(yard(*verses(1, 3), *unheard * 60), seat=WATCH) as player:
        entries_read.clear()
        await player.press("tab", "o", "up")
        assert "Verse 3." in player.screen
    assert len(entries_read) < 10


async def test_the_start_of_a_long_log_is_reached_without_reading_its_middle(entries_read):
    async with playing(yard(*verses(1, 200)), seat=WATCH) as player:
        entries_read.clear()
        await player.press("o", "home", "down", "pagedown", "pageup", "up")
        assert "Verse 1." in player.screen
    assert not entries_read & {*range(70, 170)}


async def test_scrolling_passes_every_line_once_with_table_talk_in_its_place(host):  # noqa: F811
    table, told = host("dmd"), []
    for number in range(12):
        table.campaign.command(f"narrate Verse {number}.", GM)
        table.announce(f"Aside {number}a.")
        table.announce(f"Aside {number}b.")
        told += [f"Verse {number}.", f"Aside {number}a.", f"Aside {number}b."]
    async with OpenApps() as party:
        [watcher] = await party.sit(table, "watch")
        watcher.app.session.notices.clear()
        await watcher.press("o")
        end = shown(watcher)
        assert end == told[-20:]
        for up in range(1, 5):
            await watcher.press("up")
            assert shown(watcher) == told[-20 - up : -up]
        await watcher.press("home")
        lines = shown(watcher)
        while shown(watcher) != end:
            await watcher.press("down")
            lines.append(shown(watcher)[-1])
        assert lines[-len(told) :] == told
        await watcher.press("down", "pagedown")
        assert shown(watcher) == end


async def test_a_scrolled_log_stays_put_while_the_game_goes_on(host):  # noqa: F811
    table = host("dmd")
    for command in verses(1, 40):
        table.campaign.command(command, GM)
    async with OpenApps() as party:
        [watcher] = await party.sit(table, "watch")
        await watcher.press("o", "up", "up")
        page = shown(watcher)
        table.campaign.command("narrate Verse 41.", GM)
        table.played("gm")
        await watcher.settle()
        assert shown(watcher) == page
        await watcher.press("end")
        assert shown(watcher)[-1] == "Verse 41."
