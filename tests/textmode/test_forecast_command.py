import asyncio
from fractions import Fraction

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.ai.forecast import Forecast
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.simulation import forecast_pool
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.textmode import forecast_command
from dungeons_tui.textmode.interpreter import Interpreter
from tests.textmode.test_whole_games import Reader

# One hit wins, on 4+. With 1 HP the first miss kills.
EVEN = "Trip: win 50%, lose 50%; someone dies 50%"


def before_the_boss():
    setup = Setup(("Ann:human:warrior",))
    made = Campaign.create(paths.save_path("c"), load_game("expedition"), setup, Options(), "1")
    made.command("depart undead", PARTY)
    for text, faces in (("path Ann", [1]), ("all", [1, 6]), ("onward", [6]), ("onward", [6])):
        made.command(text, PARTY, faces)
    made.command("onward", PARTY)
    return made


def test_the_chance_to_win_is_told_on_request():
    with before_the_boss() as campaign:
        reader = Reader(campaign)
        assert EVEN in reader.type("/forecast")
        campaign.command("attack Ann", PARTY, [6])
        assert "nothing to forecast" in Reader(campaign).type("/forecast")


def test_a_long_forecast_is_cut_short_with_its_rough_figure(monkeypatch):
    async def without_end(game, view):
        while True:
            yield [(game.coach.challenges(view)[0], Forecast(Fraction(1), Fraction(0), 10))]

    monkeypatch.setattr(forecast_pool, "forecasts", without_end)
    monkeypatch.setattr(forecast_command, "LONGEST_WAIT", 0)
    with before_the_boss() as campaign:
        assert "Trip: win ≥72%" in Reader(campaign).type("/forecast")  # Wilson's bound for 10 of 10


async def test_a_forecast_does_not_hold_up_a_hosted_table():
    with before_the_boss() as campaign:
        table, lines = HostedTable(campaign, remote_gm=True), asyncio.Queue()
        table.join(guest := Guest("gm", lambda: None, print, True))
        gm = Interpreter(HostedSession(table, guest), translator("en"), lines.put_nowait)
        gm.take("/forecast")
        assert lines.empty()
        assert await lines.get() == EVEN
        table.close()
