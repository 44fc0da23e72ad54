"""What a start loads, and the pages that wait until they are opened."""

import subprocess
import sys

import pytest

# Runs the command with no terminal, and names the modules that have run by its first paint.
START = """
import sys, types
from dungeons_tui import cli
from dungeons_tui.cli import play

def open_app(console, opening=None):
    from dungeons_tui.ui.app import DungeonsApp

    async def leave(pilot):
        await pilot.pause()
        pilot.app.exit(type(pilot.app.screen).__name__)

    app = DungeonsApp(console.settings, opening)
    print(app.run(headless=True, size=(80, 24), auto_pilot=leave))
    print(*(name for name, one in sys.modules.items() if type(one) is types.ModuleType))

play.open_app = open_app
cli.run(sys.argv[1:])
"""
NEVER = (
    *("asyncssh", "aiohttp", "chardet", "openpyxl", "PIL", "tomlkit", "yaml", "multiprocessing"),
    *("textual.widgets._text_area", "dungeons_tui.importers", "dungeons_tui.remote"),
    *(
        f"dungeons_tui.ui.{page}"
        for page in (
            "editor.importing.file_picker",
            "editor.screen",
            "games.delve.inventory",
            "games.dmd.inventory",
            "games.dmd.notebook.screen",
            "screens.ending.screen",
            "screens.hosted.seats",
            "screens.play.command_line",
            "screens.play.shop",
            "screens.settings.screen",
            "screens.start.hall_of_fame",
            "screens.start.load",
        )
    ),
)
GAMES = ("expedition", "delve", "dmd")


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("DUNGEONS_HOME", str(tmp_path))
    (tmp_path / "settings.toml").write_text("forecasts = false\n")
    command = [sys.executable, "-c", START]
    return lambda *words: subprocess.check_output([*command, *words], text=True).split()


def among(loaded, *unwanted):
    return [name for name in loaded if name.startswith(unwanted)]


def test_the_title_loads_no_game_and_no_other_page(start):
    screen, *loaded = start()
    rules = (f"dungeons_tui.games.{game}." for game in GAMES)
    assert screen == "Title"
    assert not among(loaded, *NEVER, *rules, "cattrs", "filelock", "dungeons_tui.campaign")


@pytest.mark.parametrize(
    ("game", "seat"), [("expedition", "party"), ("delve", "party"), ("dmd", "gm")]
)
def test_a_game_loads_no_other_game_and_no_page_but_its_own(start, game, seat):
    start("new", game, "saved")
    screen, *loaded = start("play", "saved", "--seat", seat)
    others = (f"dungeons_tui.games.{other}." for other in GAMES if other != game)
    assert screen == "PlayScreen"
    assert not among(loaded, *NEVER, *others, "dungeons_tui.ui.screens.start.title")
