import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.storage import paths
from dungeons_tui.ui.screens.history import replay as history_replay
from tests.history.helpers import GAMES, keep_secrets, played
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


async def replay(player):
    await player.press("ctrl+p", *"Replay", "enter")
    while player.page != "Replay":
        await player.press("f9")
    return player.app.screen.session


@pytest.mark.parametrize("game", GAMES)
async def test_stepping_and_jumping_show_the_real_table_and_change_nothing(game):
    campaign, states = played(game, 45)
    async with playing(campaign) as player:
        replay_session = await replay(player)
        assert f"1/{len(states)}" in player.screen
        await player.press("right", "right", "right", "left")
        assert replay_session.view == campaign.game.view(states[2], replay_session.view.seat)
        await player.press("pagedown")
        assert any(
            mark[:2] == (replay_session.step, "battle")
            for mark in replay_session.timeline.bookmarks
        )
        assert replay_session.now.summary.members[0].name in player.screen
        await player.press(*"abdgnpuyxse:1", "f4", "f5", "ctrl+p", "end")
        assert player.page == "Replay" and f"{len(states)}/{len(states)}" in player.screen
        await player.press("t", "enter")
        assert replay_session.step == 0
        await player.press("escape")
        assert player.page.endswith("Screen")
        assert (campaign.state, campaign.journal.last) == (states[-1], len(states))


async def test_from_the_load_screen_it_plays_both_ways_and_branches(monkeypatch):
    monkeypatch.setattr(history_replay, "SPEEDS", (200,))
    campaign, states = played("expedition", 4)
    campaign.close()
    async with playing() as player:
        await player.choose("Load")
        await player.press("tab")
        await player.choose("Replay")
        replay_session = player.app.screen.session
        for key, end in (("space", 4), ("backspace", 0)):
            await player.press(key)
            while "Pause" in player.screen:
                await player.press("f9")
            assert replay_session.step == end
        await player.press("right_curly_bracket", "ctrl+s", *"twig", "enter")
        assert "Saved as" in player.screen
    assert Campaign.open(paths.save_path("twig"), to_write=False).state == states[1]


async def test_each_seat_replays_its_own_past_and_only_the_gm_branches(host):
    keep_secrets((table := host("dmd")).campaign)
    async with OpenApps() as party:
        gm, ann = await party.sit(table, "gm", "Ann")
        seen = {}
        for player in (gm, ann):
            replay_session = await replay(player)
            await player.pilot.resize_terminal(160, 50)
            seen[player] = ""
            for _step in replay_session.timeline.steps:
                await player.press("right")
                seen[player] += player.screen
        assert "Snow." in seen[ann]
        for secret in ("Xyzzy", "Plugh", "Frobozz"):
            assert secret in seen[gm] and secret not in seen[ann]
        await ann.press("ctrl+s")
        assert "Only the GM" in ann.screen
        await gm.press("ctrl+s", *"../twig", "enter")
        assert str(table.folder) not in gm.screen
    assert paths.save_path("../twig", table.folder / "files").exists()
    assert len(paths.saves()) == 1
