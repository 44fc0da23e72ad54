"""What one seat does leaves another's selection and messages right."""

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from tests.hosting.conftest import (
    PARTIES,
    guests_without_forecasts,  # noqa: F401
)
from tests.ui.screens.hosted.test_hosted import OpenApps, settle

INN = """
format = 1
name = "An inn"

[[location]]
id = "inn"
name = "An inn"
map = "......"
entrance = [1, 0]
creature = [{ kind = "regular", name = "Ned", at = [2, 0], side = "allies", bystander = true }]

[[creature]]
id = "regular"
name = "Regular"
hp = 5
defence = 10

[[scene]]
id = "hello"
on = "talk"
line = [{ text = "Well met." }]
option = [{ text = "Farewell" }]
"""


async def test_a_seat_returns_to_its_own_hero_after_anothers_talk(tmp_path):
    (adventure := tmp_path / "inn.toml").write_text(INN)
    setup = Setup(PARTIES["dmd"], adventure=str(adventure))
    with Campaign.create(
        paths.save_path("inn"), load_game("dmd"), setup, Options(), "1"
    ) as campaign:
        table = HostedTable(campaign, remote_gm=True)
        async with OpenApps() as party:
            ann, bob = await party.sit(table, "Ann", "Bob")
            await ann.command("talk Ann Ned")
            await settle(bob)
            assert "Farewell" in bob.screen
            await ann.choose("1 Farewell")
            await settle(bob)
            assert bob.app.screen.member.name == "Bob"
            assert "Explore" in bob.screen
        table.close()


async def test_paused_leaves_the_footer_when_the_game_goes_on(host):
    async with OpenApps() as party:
        gm, ann = await party.sit(host(), "gm", "Ann")
        gm.app.session.admin.pause(True)
        await ann.command("buy Ann map")
        assert "paused" in ann.lines[-1]
        gm.app.session.table.say(gm.app.session.guest, "chat", "One moment")
        await settle(ann)
        assert "paused" in ann.lines[-1]
        gm.app.session.admin.pause(False)
        await settle(ann)
        assert "Enter choose" in ann.lines[-1]


async def test_words_refused_in_a_pause_stay_in_their_dialog(host):
    async with OpenApps() as party:
        gm, ann = await party.sit(host("dmd"), "gm", "Ann")
        await ann.press("I", *"sing")
        gm.app.session.admin.pause(True)
        await ann.press("enter")
        assert "paused" in ann.app.say(ann.app.screen.problem)
        gm.app.session.admin.pause(False)
        await settle(ann)
        assert (ann.app.screen.field.value, ann.app.screen.problem) == ("sing", "")


async def test_undo_says_what_and_whose_and_speech_meanwhile_does_not_stop_it(host):
    table = host("dmd")
    async with OpenApps() as party:
        gm, ann = await party.sit(table, "gm", "Ann")
        whole = ann.app.session.view.world[1].hp
        await gm.command("damage Ann 3")
        await gm.press("u")
        assert "Whose move: GM. GM: Ann: −3 pure" in gm.words
        await ann.command("say Ann Ouch")
        assert ann.app.session.view.world[1].hp == whole - 3
        await gm.choose("Yes")
        assert gm.app.session.view.world[1].hp == whole


async def test_undo_takes_back_only_the_action_that_it_named(host):
    async with OpenApps() as party:
        gm, ann, bob = await party.sit(host(), "gm", "Ann", "Bob")
        await ann.command("buy Ann map")
        await gm.press("u")
        assert "Whose move: Ann. Ann buys: Map" in gm.words
        await bob.command("buy Bob map")
        await gm.choose("Yes")
        assert "moved on" in gm.lines[-1]
        assert [one.items for one in gm.party.values()] == [("map",), ("map",)]


async def test_the_gm_at_a_table_can_roll_afresh_and_the_players_are_told(host):
    async with OpenApps() as party:
        gm, ann = await party.sit(host(), "gm", "Ann")
        for text in ("depart undead", "path Ann"):
            await gm.command(text)
        await gm.press("ctrl+p", *"afresh", "enter")
        await gm.choose("Yes")
        await settle(ann)
        assert "afresh" in ann.screen
        assert ann.app.session.view.phase.kind == "pathfinding"
