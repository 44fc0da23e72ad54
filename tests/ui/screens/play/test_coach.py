"""The coach, forecasts and companions, by keys."""

import asyncio
from random import Random

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.local import Session
from dungeons_tui.simulation import forecast_pool
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.textmode.interpreter import Interpreter
from dungeons_tui.ui.guest_app import GuestApp
from dungeons_tui.ui.screens.play import forecast
from tests.simulation.helpers import GAMES
from tests.ui.pilot import KeyboardUser, playing

LONE = "Ann:human:warrior"


def begun(name, *heroes, until=lambda view: True):
    made = Campaign.create(paths.save_path(name), load_game(name), Setup(heroes), Options(), "1")
    while not until(made.view(PARTY)):
        made.play_bot_move(made.game.bot("smart"), PARTY)
    return made


def in_a_fight(view):
    return view.phase.kind in ("boss", "fight", "battle") and not view.questions


async def until_shown(player, text):
    async with asyncio.timeout(30):
        while text not in player.screen:
            await player.pilot.pause(0.02)


@pytest.mark.parametrize("name", GAMES)
async def test_f5_suggests_with_numbers_and_enter_takes_it(name):
    campaign = begun(name, until=in_a_fight)
    last, dice = campaign.journal.last, campaign.state.dice
    async with playing(campaign) as player:
        await player.press("f5")
        assert "The coach" in player.words
        assert any(sign.isdigit() for sign in player.app.say(player.app.screen.menu.preface))
        assert (campaign.journal.last, campaign.state.dice) == (last, dice)
        await player.press("enter")
        assert campaign.journal.last == last + 1


async def test_a_reason_that_only_explains_the_move_is_shown_once():
    def at_a_chest(view):
        return view.phase.kind == "exploring" and view.world.room.chest and not view.questions

    async with playing(begun("delve", "Ann:rogue", until=at_a_chest)) as player:
        await player.press("f5")
        assert player.screen.count("otherwise the pick breaks") == 1


async def test_a_forecast_comes_unasked_goes_with_the_move_and_can_be_turned_off(monkeypatch):
    monkeypatch.setattr(forecast, "PAUSE_SECONDS", 0)
    campaign = begun("expedition", LONE)
    async with playing(campaign, forecasts=True) as player:
        await until_shown(
            player, "Trip: win 62%, someone dies 38% · Epic: win 18%, someone dies 82%"
        )
        assert (campaign.journal.last, campaign.state.dice) == (1, 0)
        await player.command("depart")
        assert "Trip: win" not in player.screen
        await player.press("u")
        await until_shown(player, "Trip: win 62%")
        await player.press("escape")
        await player.choose("Settings", "Forecasts")
        asked = []
        monkeypatch.setattr(forecast_pool.POOL, "submit", asked.append)
        await player.press("escape", "y", "u")
        await player.pilot.pause(0.05)
        assert ("Trip: win" in player.screen, asked) == (False, [])


async def test_a_guest_has_a_coach_and_a_forecast_with_its_margin():
    table = HostedTable(begun("expedition", LONE, "Bob:elf:mage"), remote_gm=True)
    async with GuestApp(table, "Bob", language="en").run_test(size=(80, 24)) as pilot:
        bob = KeyboardUser(pilot)
        await until_shown(bob, "win ≈")
        await bob.press("f5")
        assert "nothing to decide" in bob.words  # the Leader sets out, and 3 coins buy no pet
    table.close()
    table.campaign.close()


async def test_companions_are_chosen_in_the_menu_and_remembered():
    campaign = begun("expedition", LONE, "Bob:elf:hunter")
    async with playing(campaign) as player:
        await player.press("escape")
        await player.choose("Companions", "Bob", "Done")
        assert campaign.view(PARTY).phase.kind == "town"  # setting out is the player's
        await player.command("depart")
        assert campaign.journal.get(3).action == "path Bob"
    with Campaign.open(paths.save_path("expedition")) as again:
        assert again.header.bots == (2,)


@pytest.mark.parametrize("name", GAMES)
def test_companions_take_their_own_turns_and_undo_takes_them_back_too(name):
    with begun(name) as campaign:
        session, game = Session(campaign, PARTY), campaign.game
        session.hand_to_bot(tuple(game.seats.heroes(campaign.state.world))[1:])
        answered = 0
        while answered < 3:
            before, last = campaign.state, campaign.journal.last
            session.act(game.bot("smart")(game, session.view, Random(0)))
            if campaign.journal.last > last + 1:
                answered, after = answered + 1, campaign.state
                for number in range(last + 2, campaign.journal.last + 1):
                    verb = campaign.journal.get(number).action.split()[0]
                    assert verb not in ("onward", "flee", "home", "retreat", "travel", "choose")
                session.undo()
                assert campaign.state == before
                session.redo()
                assert campaign.state == after


def test_companions_leave_the_moment_to_flee_open():
    with begun("expedition", LONE, "Bob:elf:hunter") as campaign:
        for text, dice in (("depart", [1]), ("path Bob", [6]), ("onward", [6]), ("onward", [1])):
            campaign.command(text, PARTY, dice)
        campaign.command("all defend", PARTY, [6, 6])
        session = Session(campaign, PARTY)
        session.hand_to_bot((2,))
        assert (session.view.phase.round, session.view.phase.rolled) == (2, ())
        session.act(campaign.game.parse("defend Ann", session.view))
        assert campaign.journal.get(campaign.journal.last).action.endswith("Bob")


def test_the_coach_speaks_in_lines_of_text_too():
    with begun("expedition", LONE) as campaign:
        lines = []
        interpreter = Interpreter(Session(campaign, PARTY), translator("en"), lines.append)
        interpreter.take("/coach")
        assert "of 12 imagined Epics" in lines[1]
        interpreter.take("yes")
        assert campaign.journal.get(2).action == "depart"
