"""The command in a pseudo-terminal, with the input and output that real ones have."""

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli import run
from dungeons_tui.storage import paths
from scripts.terminal import Terminal
from tests.cli.test_terminal import DUNGEONS


@pytest.fixture(autouse=True)
def save():
    run(["new", "expedition", "a", "--seed", "1"])


def test_esc_and_enter_in_one_read_cancel_a_command_and_ctrl_l_repaints():
    with Terminal([DUNGEONS, "play", "a"], {}) as terminal:
        terminal.wait_for("Set out")
        terminal.send(":buy Brog map")
        terminal.wait_for("buy Brog map")
        terminal.send("\x1b\r")
        terminal.wait_for("Enter choose  Esc back")  # Enter has gone to “Set out” instead
        terminal.listen(0.3, 0.3)
        terminal.received.clear()
        terminal.send("\x0c")
        terminal.listen(30, 0.3)
        assert b"a \xc2\xb7 Town" in terminal.received
    with Campaign.open(paths.save_path("a"), to_write=False) as campaign:
        assert campaign.journal.last == 1


def test_the_app_is_drawn_when_errors_go_to_a_file(tmp_path):
    command = ["sh", "-c", 'exec "$0" play a 2>log', DUNGEONS]
    with Terminal(command, {}, folder=tmp_path) as terminal:
        terminal.wait_for("Set out", 30)
    assert (tmp_path / "log").read_bytes() == b""


def test_an_encoding_without_box_signs_gets_ascii_and_a_language_that_it_can_show():
    environment = {"PYTHONIOENCODING": "latin-1", "LANGUAGE": "ru"}
    with Terminal([DUNGEONS, "play", "a"], environment) as terminal:
        terminal.wait_for("+ Party ---", 30)
        assert "??" not in terminal.text
