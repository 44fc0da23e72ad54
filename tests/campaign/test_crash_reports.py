"""The real command, with a fault planted in it."""

import re
import subprocess
import sys
import termios

import pytest

from dungeons_tui.campaign import crash_reports
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli import run
from dungeons_tui.hosting.invites import new_token
from dungeons_tui.storage import paths
from scripts.terminal import Terminal

IN_THE_RULES = """
from dungeons_tui.games.registry import load_game
sell = next(verb for verb in load_game("expedition").verbs if verb.kind == "sell")
sell.run = broken
"""
IN_PAINTING = """
from dungeons_tui.ui.toolkit.help import Help
Help.prepare = broken
"""
IN_READING_KEYS = """
from textual._xterm_parser import XTermParser
feed = XTermParser.feed
XTermParser.feed = lambda self, keys: broken() if "?" in keys else feed(self, keys)
"""


def faulty(fault, *arguments):
    program = f"def broken(*_): raise KeyError('planted')\n{fault}"
    return [sys.executable, "-c", f"{program}\nimport dungeons_tui.cli as c; c.main()", *arguments]


@pytest.fixture(autouse=True)
def tale():
    run(["new", "expedition", "tale", "--seed", "1", "--hero", "Ann:orc:warrior"])
    run(["act", "tale", "buy Ann torch"])


def report():
    [path] = crash_reports.folder().iterdir()
    return path.read_text()


@pytest.mark.parametrize(
    ("fault", "keys"),
    [(IN_THE_RULES, ":sell Ann torch\r"), (IN_PAINTING, "?"), (IN_READING_KEYS, "?")],
    ids=["rules", "painting", "keys"],
)
def test_the_app_restores_the_terminal_and_says_that_the_campaign_is_safe(fault, keys):
    with Terminal(faulty(fault, "play", "tale"), {}, (200, 40)) as terminal:
        terminal.wait_for("Town")
        terminal.send("\x1bOQ")  # F2
        terminal.wait_for("Город")
        terminal.send(keys)
        assert terminal.wait_for_exit() == 70
        terminal.listen(0.1, 0.1)
        parting = terminal.received.rpartition(b"\x1b[?1049l")[2].decode()
        assert terminal.modes & termios.ECHO and terminal.modes & termios.ICANON
    assert "\x1b[?25h" in parting and "\x1b[?1049h" not in parting
    assert "Кампания «tale» цела" in parting
    assert re.search(r"\S+\.txt", parting)[0] == str(next(crash_reports.folder().iterdir()))
    assert b"planted" not in terminal.received and b"Traceback" not in terminal.received
    for told in ("dungeons-tui 0.", "Traceback", "planted", "2 gm: buy Ann torch"):
        assert told in report()


def test_bytes_that_are_not_utf_8_are_no_crash():
    with Terminal([sys.executable, "-m", "dungeons_tui", "play", "tale"], {}) as terminal:
        terminal.wait_for("Town")
        terminal.send_bytes("да".encode("koi8-r") + b":sell Ann torch\r")
        terminal.wait_for("Ann sells")


@pytest.mark.parametrize(
    "command", [("act", "tale", "sell Ann torch"), ("play", "tale", "--plain")]
)
def test_a_command_reports_the_action_that_failed(command):
    ended = subprocess.run(
        faulty(IN_THE_RULES, *command), input="sell Ann torch\n", capture_output=True, text=True
    )
    assert ended.returncode == 70
    assert "The campaign “tale” is safe" in ended.stderr and "Traceback" not in ended.stderr
    assert "The action at hand: Sell(" in report()


def test_a_campaign_that_is_not_whole_is_not_called_safe():
    emptied = f"open({str(paths.save_path('tale'))!r}, 'w')"
    fault = IN_THE_RULES.replace("= broken", f"= lambda *_: broken({emptied})")
    ended = subprocess.run(
        faulty(fault, "act", "tale", "sell Ann torch"), capture_output=True, text=True
    )
    assert "could not be read back" in ended.stderr and "is safe" not in ended.stderr


def test_lost_actions_are_noticed():
    with Campaign.open(paths.save_path("tale")) as campaign:
        journal = campaign.journal.path.read_bytes()
        campaign.command("sell Ann torch", campaign.seat("gm"))
        assert crash_reports.is_safe(campaign)
        campaign.journal.path.write_bytes(journal)
        assert not crash_reports.is_safe(campaign)


def test_reports_are_few_private_and_without_tokens():
    token = new_token()
    for _ in range(crash_reports.REPORTS_KEPT + 3):
        path = crash_reports.write_report(ValueError(f"by {token}"), None, "here")
    assert len(list(crash_reports.folder().iterdir())) == crash_reports.REPORTS_KEPT
    assert "by <secret>" in path.read_text() and not path.stat().st_mode & 0o077


def test_a_home_that_cannot_be_written_sends_the_report_elsewhere(tmp_path, monkeypatch):
    crash_reports.folder().write_text("in the way")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert crash_reports.write_report(ValueError(), None, "here").parent == tmp_path
