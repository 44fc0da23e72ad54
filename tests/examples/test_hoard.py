"""The tutorial's game is played in every way that the built-in games are."""

import ast
import io
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import _
from dungeons_tui.games import registry
from dungeons_tui.outside_games import add_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui.games.registry import SCREENS as ALL_SCREENS
from examples.hoard import INFO
from examples.hoard.game import load
from examples.hoard.screen import SCREENS
from scripts.translations import ROOT
from tests.cli.conftest import dungeons  # noqa: F401
from tests.ui.pilot import playing
from tests.ui.screens.test_lab import until

# ruff: noqa: F811 (the fixture is imported)


@pytest.fixture(autouse=True)
def added():
    assert INFO.id not in registry.GAMES
    add_game(INFO, load, SCREENS)
    yield
    del registry.GAMES[INFO.id], ALL_SCREENS[INFO.id]


def new_campaign():
    return Campaign.create(paths.save_path("raid"), load(), Setup(), Options(), "1")


def test_the_odds_follow_from_the_rules():
    game = load()
    view = game.view(game.begin(Setup(), Dice()).state(), PARTY)
    odds = {one.text: (one.odds.success, one.odds.death) for one in game.offers(view) if one.odds}
    assert odds == {"grab Pip": (Fraction(5, 6), Fraction(1, 6)), "grab Greta": (Fraction(1, 2), 0)}


def test_commands_play_save_undo_and_verify_it(dungeons):
    dungeons.out("new", "hoard", "raid", "--hero", "Ann:guard")
    assert "takes as many coins" in dungeons.out("act", "raid", "grab Ann", "--dice", 5)
    assert "breathes fire" in dungeons.out("act", "raid", "grab Ann", "--dice", 3)
    shown = dungeons.json("show", "raid")
    assert (shown["coins"], shown["heroes"][0]["hp"]) == (5, 2)
    dungeons.out("act", "raid", "undo")
    assert dungeons.json("show", "raid")["heroes"][0]["hp"] == 3
    for _grab in range(5):
        dungeons.out("act", "raid", "grab Ann", "--dice", 5)
    dungeons.out("act", "raid", "leave")
    shown = dungeons.json("show", "raid")
    assert (shown["ending"], shown["score"]) == ("victory", 30)
    assert "actions run again: 8" in dungeons.out("verify", "raid")
    assert dungeons.out("log", "raid").count("Ann rolls 5") == 6


def test_what_it_does_not_declare_is_refused_in_words(dungeons):
    pack = ROOT / "data/examples/delve/deep-frost.toml"
    for flags, cause in [
        (("--adventure", "mill"), "has no adventures"),
        (("--pack", pack), "not for Hoard"),
        (("--house", "rescue"), "rescue"),
        (("--hero", "Ann:wizard"), "wizard"),
    ]:
        result = dungeons("new", "hoard", "raid", *flags)
        assert result.status == 2 and cause in result.err


@pytest.mark.parametrize("bot", ["plain", "smart", "random"])
def test_each_bot_plays_it_to_an_end(bot):
    with new_campaign() as campaign:
        while not campaign.over:
            assert campaign.journal.last < 100
            campaign.play_bot_move(campaign.game.bot(bot), PARTY)
    assert Campaign.open(campaign.path, to_write=False).state == campaign.state


def test_the_simulated_win_rate_is_the_exact_one(dungeons):
    # A lone burglar wins by reaching 30 with faces 2 to 6 before rolling a 1.
    wins = dict.fromkeys(range(30, 36), 1)
    for coins in range(29, -1, -1):
        wins[coins] = sum(wins[coins + face] for face in range(2, 7)) / 6
    flags = ("--hero", "Ann:burglar", "--runs", 1000, "--seed", 1, "--jobs", 2)
    assert dungeons.json("sim", "hoard", *flags)["wins"] / 1000 == pytest.approx(wins[0], abs=0.04)


def test_line_mode_plays_it(dungeons, monkeypatch):
    dungeons.out("new", "hoard", "raid", "--seed", 1)
    monkeypatch.setattr("sys.stdin", io.StringIO("2\nleave\nyes\n"))
    printed = dungeons.out("play", "raid", "--plain")
    assert "Greta rolls" in printed
    assert dungeons.json("show", "raid")["ending"] == "retired"


async def test_keys_begin_play_undo_and_replay_it():
    async with playing() as player:
        await player.press("down", "down", "down")
        assert "rob a sleeping dragon" in player.screen
        await player.press("enter")
        await player.choose("Begin")
        start = player.app.session.view.world
        await player.choose("Greta: Grab")
        assert "Greta rolls" in player.screen and "Coins:" in player.screen
        after = player.app.session.view.world
        assert after != start
        await player.press("u")
        assert player.app.session.view.world == start
        await player.choose("Greta: Grab")
        await player.press("escape")
        await player.choose("Replay")
        replay = player.app.screen.session
        assert replay.view.world == start
        await player.press("right")
        assert replay.view.world == after and "Greta rolls" in player.screen


async def test_the_lab_plays_it_in_worker_processes():
    async with playing(new_campaign()) as player:
        await player.press("escape")
        await player.choose("Balance lab")
        await player.go_to("Games for each")
        await player.press("left", "left", "r")
        await until(player, "Finished: 100 of 100")
        assert "The Light Fingers" in player.screen


def test_every_text_is_in_russian():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "examples").rglob("*.py"))
    calls = [n for text in sources for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Call)]
    texts = [call.args[0].value for call in calls if ast.unparse(call.func) == "_"]
    assert texts
    assert [text for text in texts if not re.search("[А-я]", translator("ru")(_(text)))] == []


def test_its_own_command_has_it_and_the_usual_one_does_not():
    def help_of(module):
        command = [sys.executable, "-m", module, "new", "--help"]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    assert "Hoard" in help_of("examples.hoard")
    assert "Hoard" not in help_of("dungeons_tui")
