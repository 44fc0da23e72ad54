"""The editor with a campaign open: its party's chances, and a remote GM's folder."""

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.state import GM
from tests.campaign.test_revising import begun
from tests.hosting.conftest import guests_without_forecasts, host  # noqa: F401
from tests.ui.games.dmd.test_adventures import shown
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


async def test_the_live_partys_chance_follows_the_foe_that_is_placed():
    with begun() as campaign:
        async with playing(campaign, seat=GM) as gm:
            await gm.press("E")
            gm.app.change_settings(forecasts=True)
            await gm.press("right", "right", "A", *"troll", "enter")
            await shown(gm, "Troll: win ≤")
            await gm.press("X")
            assert "win" not in gm.lines[0]


async def test_a_remote_gm_writes_tries_and_begins_an_adventure_in_the_tables_folder(host, home):  # noqa: F811
    table = host("dmd")
    async with OpenApps() as apps:
        [gm] = await apps.sit(table, "gm")
        await gm.press("escape")
        await gm.choose("Adventures", "Adventure editor")
        assert str(home)[:12] not in gm.screen
        await gm.press("enter", *"../Next", "enter", "f5")
        assert "Trial" in gm.lines[0] and "Ann" in gm.screen
        await gm.press("escape", "enter", "C", "end")
        assert str(home)[:12] not in gm.screen
        await gm.press("escape", "escape")
        await gm.choose("Play it in this campaign")
        await shown(gm, "Free play")
    assert len(list((table.folder / "files").glob("*.toml"))) == 1
    assert adventures.own_adventures() == []
    assert table.campaign.game.content.adventure.name.en == "../Next"
