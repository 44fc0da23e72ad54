"""What only a real process can show."""

import errno
import os
import subprocess
import sys

from tests.campaign.helpers import files_in

COMMAND = (sys.executable, "-m", "dungeons_tui")
A_WHOLE_GAME = """
from dungeons_tui.cli import run
for line in (
    "new expedition tale --seed 7 --house town-rest --house stake-limit",
    "auto tale --steps 60 --bot random",
    "act tale undo",
    "auto tale --steps 20",
):
    assert run(line.split()) == 0
"""


def test_the_same_seed_and_actions_give_the_same_bytes_whatever_the_hash_seed(tmp_path):
    for hash_seed in "12":
        settings = {"PYTHONHASHSEED": hash_seed, "DUNGEONS_HOME": str(tmp_path / hash_seed)}
        subprocess.run([sys.executable, "-c", A_WHOLE_GAME], env=os.environ | settings, check=True)
    first, second = (files_in(tmp_path / hash_seed / "saves") for hash_seed in "12")
    assert first == second and len(first) == 3


def test_a_terminal_that_knows_only_ascii_gets_the_message_and_the_status():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run([*COMMAND, "roll", "Ёж"], env=ascii_only, capture_output=True)
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"not a dice expression" in result.stderr and b"Traceback" not in result.stderr


def test_a_closed_pipe_ends_the_command_quietly_and_keeps_what_was_played(dungeons, tale):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, "auto", "tale", "--steps", "5"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")
    assert "Entries: 2;" in dungeons.out("verify", "tale")


def test_output_sent_to_a_full_disk_names_the_cause(dungeons, monkeypatch):
    def no_space(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("dungeons_tui.cli.common.Console.tell", no_space)
    assert dungeons("roll", "d6") == (1, "", "The command stopped: the disk is full.\n")
