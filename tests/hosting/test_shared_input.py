"""What one seat does leaves another's selection and messages right."""

from dungeons_tui.campaign import home
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options
from dungeons_tui.engine.game import Setup
from dungeons_tui.games import load_game
from dungeons_tui.hosting.gathering import Gathering
from tests.hosting.conftest import PARTIES
from tests.hosting.test_screens import Party, settle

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
    with Campaign.create(home.named("inn"), load_game("dmd"), setup, Options(), "1") as campaign:
        table = Gathering(campaign, remote_gm=True)
        async with Party() as party:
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
    async with Party() as party:
        gm, ann = await party.sit(host(), "gm", "Ann")
        gm.app.sitting.steward.pause(True)
        await ann.command("buy Ann map")
        assert "paused" in ann.lines[-1]
        gm.app.sitting.table.say(gm.app.sitting.guest, "chat", "One moment")
        await settle(ann)
        assert "paused" in ann.lines[-1]
        gm.app.sitting.steward.pause(False)
        await settle(ann)
        assert "Enter choose" in ann.lines[-1]


async def test_words_refused_in_a_pause_stay_in_their_dialog(host):
    async with Party() as party:
        gm, ann = await party.sit(host("dmd"), "gm", "Ann")
        await ann.press("t", *"sing")
        gm.app.sitting.steward.pause(True)
        await ann.press("enter")
        assert "paused" in ann.app.say(ann.app.screen.problem)
        gm.app.sitting.steward.pause(False)
        await settle(ann)
        assert (ann.app.screen.field.value, ann.app.screen.problem) == ("sing", "")
