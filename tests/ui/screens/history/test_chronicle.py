import pytest

from dungeons_tui.engine.state import GM
from tests.history.helpers import GAMES, keep_secrets, played
from tests.ui.pilot import playing
from tests.ui.screens.hosted.test_hosted import OpenApps


async def until(player, page):
    while player.page != page:
        await player.press("f9")


async def chronicle(player):
    await player.press("ctrl+p", *"Chronicle", "enter")
    await until(player, "Chronicle")


async def save_as(player, name):
    await player.choose("Save to a file")
    await until(player, "Ask")
    await player.press(*name, "enter")


@pytest.mark.parametrize("game", GAMES)
async def test_the_app_writes_what_log_prints_and_never_overwrites(dungeons, home, game):
    campaign, _states = played(game, 8)
    async with playing(campaign) as player:
        await chronicle(player)
        await save_as(player, "post")
        await player.press("enter")
        await save_as(player, "post")
        assert "taken already" in player.screen
    printed = dungeons.out("log", game, "--seat", "party", "--format", "markdown")
    assert (home / "exports" / "post.md").read_text(encoding="utf-8").strip() == printed.strip()


async def test_a_gms_chronicle_is_the_players_until_the_secrets_are_ticked(host, home):
    keep_secrets(campaign := host("dmd").campaign)
    async with playing(campaign, (160, 50), GM) as gm:
        await chronicle(gm)
        assert "What the players know" in gm.screen and "Snow." in gm.screen
        assert "Xyzzy" not in gm.screen
        await save_as(gm, "post")
        await gm.press("enter")
        await gm.choose("With the GM's secrets")
        assert "What the players know" not in gm.screen and "Xyzzy" in gm.screen
        await save_as(gm, "mine")
    post, mine = (
        (home / "exports" / name).read_text(encoding="utf-8") for name in ("post.md", "mine.md")
    )
    for secret in ("Xyzzy", "Plugh", "Frobozz"):
        assert secret in mine and secret not in post


async def test_a_remote_gm_names_a_file_and_a_player_copies_the_text(host):
    keep_secrets((table := host("dmd")).campaign)
    async with OpenApps() as party:
        gm, ann = await party.sit(table, "gm", "Ann")
        await chronicle(gm)
        await save_as(gm, "../post")
        [written] = (table.folder / "files").iterdir()
        assert "Snow." in written.read_text(encoding="utf-8")
        assert str(table.folder) not in gm.screen
        await chronicle(ann)
        await ann.choose("Save to a file")
        assert "Only the GM" in ann.screen
        await ann.choose("Format", "Show it")
        await until(ann, "Transcript")
        assert ann.lines[1].startswith("[b][u]dmd")
        await ann.press("end", "c")
        assert "[/code]" in ann.screen
        assert "Snow." in ann.app.clipboard and "Xyzzy" not in ann.app.clipboard
