"""The installed command in a real pseudo-terminal."""

import signal
import sys
from pathlib import Path

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli import run
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import read_save
from scripts.terminal import Terminal

DUNGEONS = Path(sys.executable).with_name("dungeons")


def test_a_newcomer_rolls_quits_and_continues(tmp_path):
    with Terminal([DUNGEONS], {}, folder=tmp_path) as terminal:
        terminal.wait_for("New game")
        terminal.send(*["enter"] * 5)
        terminal.wait_for("looks for a path")
        terminal.send("ctrl+q")
        assert terminal.wait_for_exit() == 0
    with Terminal([DUNGEONS], {"LANGUAGE": "", "LC_ALL": "ru_RU.UTF-8"}) as terminal:
        terminal.wait_for("Продолжить")
        terminal.send("enter")
        terminal.wait_for("С возвращением")


def test_a_layout_that_comes_and_goes_within_a_burst_of_keys_leaves_nothing_stale():
    run(["new", "dmd", "a", "--seed", "1"])
    with Terminal([DUNGEONS, "play", "a", "--seat", "gm"], {}, (120, 40)) as terminal:
        terminal.wait_for("Heave the plank")
        terminal.listen(0.5, 0.5)
        terminal.send(":choose 2\r", ":narrate Dusk falls.\r")  # a long tale, and then none
        terminal.wait_for("▌ Dusk falls.", 20)


@pytest.mark.parametrize("end", ["the terminal closes", "terminated", "killed"])
def test_however_it_ends_in_a_fight_the_last_action_is_kept(end):
    run(["new", "expedition", "a", "--seed", "1"])
    for move in ("fix 6 6 6 6", "depart undead", "path Brog", *["onward"] * 3):  # to the Boss
        assert run(["act", "a", move, "--seat", "gm"]) == 0
    with Terminal([DUNGEONS, "play", "a"], {}) as terminal:
        terminal.wait_for("Round 1")
        terminal.send("d")
        terminal.wait_for("Brog defends")
        if end == "the terminal closes":
            terminal.hang_up()
        else:
            terminal.process.send_signal(signal.SIGKILL if end == "killed" else signal.SIGTERM)
        terminal.wait_for_exit()
    with Campaign.open(paths.save_path("a")) as campaign:
        assert campaign.state.scenes[0].phase.rolled == (1,)
        assert end == "killed" or read_save(campaign.path).state == campaign.state


def test_without_a_terminal_the_app_says_what_to_use(capsys):
    assert run([]) == 2
    assert "needs a terminal" in capsys.readouterr().err
