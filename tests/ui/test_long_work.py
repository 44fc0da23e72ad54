"""Screens over much content do little work for each key, and keep little."""

import gc
import shutil
import threading

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content import rulebook
from dungeons_tui.games import homebrew
from dungeons_tui.games.dmd.text import rulebook as dmd_rulebook
from dungeons_tui.games.registry import load_game
from dungeons_tui.history.chronicle import ChronicleWriter
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage import paths
from dungeons_tui.ui.screens.play.rulebook import Rulebook
from tests.history.helpers import played
from tests.ui.pilot import playing


def threads_of(monkeypatch, owner, name):
    """For each call of this function, whether it ran on the event loop."""
    calls, function = [], getattr(owner, name)

    def noting(*arguments):
        calls.append(threading.current_thread() is threading.main_thread())
        return function(*arguments)

    monkeypatch.setattr(owner, name, noting)
    return calls


async def test_a_rulebook_is_built_off_the_loop_and_a_search_puts_no_article_into_words(
    monkeypatch,
):
    yetis = [{"id": f"yeti-{n}", "name": f"Yeti {n}", "hp": 9, "defence": 9} for n in range(50)]
    pack = {"format": 1, "game": "dmd", "name": "Snow", "creature": yetis}
    game = homebrew.with_pack(load_game("dmd"), pack)
    built = threads_of(monkeypatch, dmd_rulebook, "articles")
    worded = threads_of(monkeypatch, rulebook, "_folded")
    async with playing() as player:
        await player.app.push_screen(Rulebook(game))
        await player.type("yeti 42")
        assert player.highlighted == "Yeti 42"
    assert built == [False]
    assert worded and not any(worded)


async def test_the_load_screen_keeps_none_of_the_campaigns_that_it_shows():
    def alive():
        gc.collect()
        return sum(type(one) is Campaign for one in gc.get_objects())

    campaign, _states = played("expedition", 0)
    campaign.close()
    for number in range(5):
        shutil.copy(campaign.path, paths.save_path(f"copy {number}"))
    async with playing() as player:
        before = alive()
        await player.choose("Load")
        await player.press(*["down"] * 5)
        assert "Brog" in player.screen
        assert alive() <= before


async def test_a_chronicle_is_read_and_written_off_the_loop(monkeypatch):
    marked = threads_of(monkeypatch, Timeline, "_mark")
    told = threads_of(monkeypatch, ChronicleWriter, "_told")
    async with playing(played("expedition", 8)[0]) as player:
        await player.press("ctrl+p", *"Chronicle", "enter")
        assert "The party now" in player.screen
        await player.choose("Show it")
        assert player.page == "Transcript"
    assert marked and told and not any(marked + told)
