"""Several apps at one table, by keys alone."""

from contextlib import AsyncExitStack

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.state import GM
from dungeons_tui.profile.settings import Settings
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import WriteError
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.screens.play import campaign_page
from scripts.fake_server import FakeServer
from tests.hosting.conftest import (
    PARTIES,
    guests_without_forecasts,  # noqa: F401
)
from tests.ui.pilot import KeyboardUser


class OpenApps(AsyncExitStack):
    async def open(self, app):
        app.bells = 0
        app.bell = lambda: setattr(app, "bells", app.bells + 1)
        pilot = await self.enter_async_context(app.run_test(size=(80, 24)))
        await pilot.pause()
        return KeyboardUser(pilot)

    async def sit(self, table, *names):
        players = [await self.open(GuestApp(table, name, language="en")) for name in names]
        await settle(*players)
        return players


async def settle(*players):
    for player in players:
        await player.settle()


async def test_hosting_from_the_title_shows_the_lines_and_asks_before_closing(host):
    made = host()
    made.campaign.close()
    async with OpenApps() as party:
        gm = await party.open(
            DungeonsApp(Settings("en", forecasts=False, pace="off"), make_server=FakeServer)
        )
        await gm.choose("Host", "expedition")
        table = gm.app.session.table
        assert f"ssh -p 2222 {table.invites()['Ann']}@127.0.0.1" in gm.screen
        assert FakeServer.fingerprint in gm.screen
        await gm.choose("Open to", "Yes, open it")
        assert table.server.bind == "0.0.0.0"
        [ann] = await party.sit(table, "Ann")
        await gm.press("escape", "ctrl+q", "ctrl+q")
        assert "1 other person is at the table" in gm.screen
        await gm.press("enter", "escape")
        await gm.choose("Title screen", "Yes, close the table")
        assert (gm.page, table.server.closed) == ("Title", True)
        assert "closed the table" in ann.app.farewell
    Campaign.open(paths.save_path("expedition")).close()  # the lock is free again


async def test_typing_and_dialogs_stay_when_the_gm_acts(host):
    async with OpenApps() as party:
        gm, ann = await party.sit(host("dmd"), "gm", "Ann")
        await ann.press("f3", *"half a tho")
        await gm.command("narrate It begins to rain.")
        await gm.command("add goblin")
        await gm.command("battle")
        await ann.press(*"ught", "enter")
        await settle(gm)
        assert "[Ann] half a thought" in gm.screen


async def test_the_header_names_who_is_awaited_and_a_bell_rings_on_ones_turn(host):
    async with OpenApps() as party:
        gm, ann, bob = await party.sit(table := host("dmd"), "gm", "Ann", "Bob")
        await gm.command("create Rat 50 5")
        await gm.command("battle")
        await settle(ann, bob)
        first, second = (ann, bob) if table.awaited == ["Ann"] else (bob, ann)
        assert "Your move · 3 here" in first.lines[0]
        assert f"Waiting for {table.awaited[0]}" in second.lines[0]
        assert (first.app.bells, second.app.bells) == (1, 0)
        await first.press("e")
        await settle(second)
        assert second.app.bells == 1


async def test_an_enter_sent_for_the_screen_before_is_refused(host, monkeypatch):
    monkeypatch.setattr(campaign_page, "_REACTION_SECONDS", 60)
    table = host()
    for text, dice in (("depart undead", None), ("path Ann", [6])):
        table.campaign.command(text, GM, dice)
    async with OpenApps() as party:
        gm, ann = await party.sit(table, "gm", "Ann")
        ann.app.screen.interrupted_at = gm.app.screen.interrupted_at = -1e9
        assert gm.highlighted == ann.highlighted
        await gm.press("enter")
        await settle(ann)
        done = table.campaign.journal.last
        await ann.press("enter")
        assert table.campaign.journal.last == done
        assert "The game has moved on" in ann.screen


async def test_each_seat_has_its_own_language_which_the_host_does_not_get(host):
    async with OpenApps() as party:
        ann, bob = await party.sit(table := host(), "Ann", "Bob")
        await ann.press("f2")
        await settle(bob)
        assert ("Отряд" in ann.screen, "Отряд" in bob.screen) == (True, False)
        assert table.seating["Ann"].settings.language == "ru"
        assert not (paths.config_folder() / "settings.toml").exists()


async def test_each_seat_has_its_own_keys_which_outlast_the_table(host):
    async with OpenApps() as party:
        (ann,) = await party.sit(host(), "Ann")
        await ann.press("escape")
        await ann.choose("Settings", "Keys", "The hero sheet")
        await ann.press("Y")
    async with OpenApps() as party:
        ann, bob = await party.sit(host(), "Ann", "Bob")
        for pressed, pages in (("Y", ("Sheet", "PlayScreen")), ("c", ("Sheet", "Sheet"))):
            await ann.press(pressed)
            await bob.press(pressed)
            assert (ann.page, bob.page) == pages
        assert not (paths.config_folder() / "settings.toml").exists()


async def test_a_ping_shows_on_everybodys_map(host):
    async with OpenApps() as party:
        ann, bob = await party.sit(host("dmd"), "Ann", "Bob")
        await ann.press("v", "left", "left", "left", "f3")
        await ann.choose("Point at")
        await settle(bob)
        assert "><" in bob.screen
        assert "Ann points at" in bob.screen


async def test_a_ping_in_delve_marks_a_room(host, few_colours):
    (table := host("delve")).campaign.command("descend", GM)
    async with OpenApps() as party:
        ann, bob = await party.sit(table, "Ann", "Bob")
        assert "╔" not in bob.screen
        await ann.press("f3")
        await ann.choose("Point at a room", "(0 : 1)")
        await settle(bob)
        assert "╔" in bob.screen
        assert "Ann points at (0 : 1)" in bob.screen


async def test_a_room_can_be_pointed_at_though_the_party_surfaced_while_one_typed(host):
    (table := host("delve")).campaign.command("descend", GM)
    async with OpenApps() as party:
        ann, bob = await party.sit(table, "Ann", "Bob")
        await bob.press("f3")
        await ann.press("w")
        await settle(bob)
        assert not bob.app.session.view.world.group.at
        await bob.choose("Point at a room", "(0 : 1)")
        await settle(ann)
        assert "Bob points at (0 : 1)" in ann.screen


@pytest.mark.parametrize("game", PARTIES)
async def test_a_newcomer_makes_a_hero_and_the_gm_admits_them(host, game):
    async with OpenApps() as party:
        gm, newcomer = await party.sit(table := host(game), "gm", "open")
        assert "Ann" not in newcomer.screen
        await newcomer.choose("Change the hero")
        await newcomer.press("end", "ctrl+u", *"Cy")
        while newcomer.page != "Lobby":
            await newcomer.press("enter")
        await newcomer.choose("Ask to join")
        await settle(gm)
        assert "Cy asks to join" in gm.screen
        await gm.press("f4")
        await gm.choose("Cy", "Admit")
        await settle(newcomer, newcomer)
        assert newcomer.app.session.view.seat.role == "player"
        assert table.invites()["Cy"] in newcomer.screen


async def test_the_gm_pauses_hands_to_a_bot_and_removes_by_keys(host):
    async with OpenApps() as party:
        gm, bob = await party.sit(table := host(), "gm", "Bob")
        await gm.press("f4")
        await gm.choose("Pause", "Ann", "Hand it to a bot")
        await settle(bob)
        assert ("Paused" in bob.lines[0], table.seating["Ann"].bot) == (True, True)
        await gm.choose("Bob", "Remove from the table", "Yes, remove")
        assert bob.app.farewell == "The GM has removed you from the table."


async def test_a_player_is_offered_nothing_of_the_hosts(host, monkeypatch):
    async with OpenApps() as party:
        [ann] = await party.sit(table := host(), "Ann")
        await ann.press("escape")
        assert not any(row in ann.screen for row in ("Save as", "Title screen", "Host this"))
        await ann.press("escape", "ctrl+s")
        assert "The host keeps the campaign." in ann.screen
        await ann.press("f4")
        shown = ""
        for _row in range(6):
            shown += ann.screen
            await ann.press("down")
        assert [name for name, token in table.invites().items() if token in shown] == ["Ann"]

        def full(_entry):
            raise WriteError(f"{table.campaign.path} is full")

        monkeypatch.setattr(table.campaign.journal, "append", full)
        await ann.press("escape")
        await ann.command("buy Ann map")
        assert "The host could not save that" in ann.screen
        assert "saves" not in ann.screen


async def test_the_shop_says_whose_move_it_is_once_the_party_has_left(host):
    async with OpenApps() as party:
        ann, bob = await party.sit(table := host(), "Ann", "Bob")
        await bob.press("s")
        assert "Waiting for Ann · 2 here" in bob.lines[0]
        for text, dice in (("depart undead", None), ("path Ann", [6]), ("onward", [4])):
            table.campaign.command(text, GM, dice)
        table.played("gm")
        await settle(ann, bob)
        assert (bob.page, "Your move" in bob.lines[0]) == ("Shop", True)
        assert "The party has moved on" in bob.lines[-1]


@pytest.mark.parametrize(
    ("game", "key"),
    [("expedition", "s"), ("expedition", "c"), ("delve", "i"), ("delve", "o"), ("dmd", "c")],
)
async def test_the_chat_opens_away_from_the_table_too(host, game, key):
    async with OpenApps() as party:
        ann, bob = await party.sit(host(game), "Ann", "Bob")
        assert "Esc menu" in bob.lines[-1]
        await bob.press(key, "f3", *"greetings", "enter")
        await settle(ann, bob)
        assert "greetings" in ann.screen


async def test_the_header_says_that_the_awaited_player_is_not_connected(host):
    async with OpenApps() as party:
        [bob] = await party.sit(table := host(), "Bob")
        assert "Waiting for Ann (offline)" in bob.lines[0]
        await party.sit(table, "Ann")
        await settle(bob)
        assert "Waiting for Ann · 2 here" in bob.lines[0]


async def test_a_player_whose_hero_has_died_is_told_what_to_press(host):
    async with OpenApps() as party:
        gm, bob = await party.sit(host(), "gm", "Bob")
        assert "F4" not in bob.lines[0]
        await gm.command("set Bob hp 0")
        await settle(bob)
        assert "F4: your next hero" in bob.lines[0]
        await bob.press("f4")
        assert "Make your next hero" in bob.screen


async def test_a_hint_goes_when_others_have_moved_on_from_what_it_is_about(host):
    async with OpenApps() as party:
        ann, bob = await party.sit(host(), "Ann", "Bob")
        assert "Coins buy gear" in bob.screen
        await ann.command("depart undead")
        await settle(bob)
        assert ("Coins buy gear" in bob.screen, "Pick the Pathfinder" in bob.screen) == (
            False,
            True,
        )


async def test_a_comrade_who_blocks_a_step_is_named(host):
    table = host("dmd")
    for text in ("move Bob 15,6", "move Ann 15,7"):  # Bob stands at the foot of the bridge
        table.campaign.command(text, GM)
    async with OpenApps() as party:
        [ann] = await party.sit(table, "Ann")
        await ann.press("up")
        assert "That cell is taken." in ann.screen
        await ann.command("move Ann 16,6")
        assert "In the way: Bob." in ann.screen


async def test_the_gm_is_given_a_heros_moves_only_while_its_player_is_away(host):
    table = host("dmd")
    for order in ("add wolf", "battle allies"):
        table.campaign.command(order, GM)
    table.changed()
    async with OpenApps() as party:
        [gm] = await party.sit(table, "gm")
        assert not gm.app.screen.controls.shows_tools
        await party.sit(table, "Ann", "Bob")
        assert gm.app.screen.controls.shows_tools
