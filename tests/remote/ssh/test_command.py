"""`dungeons host` as a process, and the real OpenSSH client in a pseudo-terminal."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli import run
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.server import Server
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import read_save
from scripts.terminal import Terminal
from tests.remote.ssh.helpers import ADVENTURES, F3, PARTIES, PATIENCE, Client, connect

DUNGEONS = Path(sys.executable).with_name("dungeons")

openssh = pytest.mark.skipif(
    not shutil.which("ssh") and os.environ.get("DUNGEONS_TEST_OPENSSH") != "required",
    reason="there is no ssh",
)


def new(game="expedition"):
    heroes = [word for hero in PARTIES[game] for word in ("--hero", hero)]
    adventure = ["--adventure", ADVENTURES[game]] if game in ADVENTURES else []
    assert run(["new", game, "tale", "--seed", "1", *heroes, *adventure]) == 0


@contextmanager
def hosted(*options):
    command = [DUNGEONS, "host", "tale", "--port", "0", "--json", *options]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def ssh(port, token, folder, *command):
    options = ["-F", "/dev/null", "-p", str(port)]
    for option in (
        f"UserKnownHostsFile={folder / 'known_hosts'}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        "IdentityAgent=none",
        "IdentityFile=none",
    ):
        options += ["-o", option]
    return ["ssh", *options, f"{token}@{LOOPBACK}", *command]


def see(terminal, words):
    while words not in terminal.text:
        assert terminal.listen(PATIENCE, 0.01), f"No “{words}” on:\n{terminal.text}"


# Who types what, and what everybody then reads.
PLAYS = {
    "expedition": [
        ("Bob", "buy Bob torch", "Torch"),
        ("Ann", "depart beasts", "Obstacles"),
        ("gm", "path Ann", "Ann looks for a path"),
    ],
    "delve": [
        ("Bob", "sell Bob iron-sword", "Bob sells"),
        ("gm", "sell Ann lockpick", "Ann sells"),
        ("Ann", "descend", "(0 : 0)"),
    ],
    "dmd": [
        ("gm", "narrate The mill creaks.", "The mill creaks."),
        ("Ann", "say Ann Who is there?", "Who is there?"),
        ("Bob", "roll d2+700", "+700"),
        ("gm", "create Rat 5 10 1 1 5,1", "Rat"),
    ],
}


@openssh
@pytest.mark.parametrize("game", PLAYS)
def test_a_gm_and_two_players_play_through_openssh(game, tmp_path):
    new(game)
    with hosted("--headless") as (process, facts), ExitStack() as stack:
        seats = {
            seat: stack.enter_context(
                Terminal(ssh(facts["port"], facts["invites"][seat], tmp_path), {})
            )
            for seat in ("gm", "Ann", "Bob")
        }
        for terminal in seats.values():
            see(terminal, "3 here")
        for seat, text, result in PLAYS[game]:
            time.sleep(0.25)  # an answer faster than anybody reads is refused as stale
            seats[seat].send(f":{text}\r")
            for terminal in seats.values():
                see(terminal, result)
        seats["Bob"].send(F3, "gg all\r")
        see(seats["Ann"], "[Bob] gg all")
        seats["Bob"].send("ctrl+q")
        see(seats["Bob"], "The same line brings you back.")
        assert seats["Bob"].wait_for_exit() == 0
        process.terminate()
        for seat in ("gm", "Ann"):
            see(seats[seat], "The host has closed the table.")
        assert (process.communicate(timeout=PATIENCE), process.returncode) == (("", ""), 0)
    assert read_save(paths.save_path("tale")).header.entry == 1 + len(PLAYS[game])
    assert run(["verify", "tale"]) == 0


@openssh
def test_openssh_shows_each_refusal_and_the_hosts_fingerprint(tmp_path):
    new()
    with hosted() as (_process, facts):
        port, token = facts["port"], facts["invites"]["Ann"]
        for command, words in [
            (ssh(port, "wrong", tmp_path), "This invite is not valid"),
            (ssh(port, token, tmp_path, "true"), "It runs no commands"),
            (["ssh", "-v", *ssh(port, token, tmp_path, "true")[1:]], facts["fingerprint"]),
        ]:
            result = subprocess.run(
                command, input="", capture_output=True, text=True, start_new_session=True
            )
            assert (result.returncode != 0, result.stdout) == (True, "")
            assert words in result.stderr
        piped = subprocess.run(
            ssh(port, token, tmp_path), input="buy Ann map\n", capture_output=True, text=True
        )
        assert (piped.returncode, "Ann buys" in piped.stdout) == (0, True)


@openssh
def test_a_gm_at_the_hosting_terminal_plays_with_a_friend(tmp_path):
    new()
    with Terminal([DUNGEONS, "host", "tale", "--port", "0"], {}, (100, 30)) as gm:
        see(gm, "@127.0.0.1")
        port, token = re.search(r"ssh -p (\d+) (\w+)@", gm.text).groups()
        with Terminal(ssh(port, token, tmp_path), {}) as ann:
            see(ann, "2 here")
            ann.send(":buy Ann torch\r")
            see(ann, "Ann buys")
            gm.send("escape")
            see(gm, "Ann buys")
            gm.send("ctrl+q")
            see(gm, "Close the table?")
            gm.process.terminate()
            see(ann, "The host has closed the table.")
        assert gm.wait_for_exit() == 0
    assert read_save(paths.save_path("tale")).header.entry == 2


@openssh
def test_ctrl_c_asks_first_while_somebody_is_connected(tmp_path):
    new()
    command = [DUNGEONS, "host", "tale", "--headless", "--port", "0"]
    with Terminal(command, {}, (120, 24)) as host:
        see(host, "Ctrl+C closes")
        assert host.text.startswith("“tale” is open.")  # and no warning comes before it
        port, token = re.search(r"Ann +ssh -p (\d+) (\w+)@127.0.0.1", host.text).groups()
        with Terminal(ssh(port, token, tmp_path), {}) as ann:
            see(ann, "Town")
            host.send("\x03")
            see(host, "Still at the table: Ann.")
            ann.send(":buy Ann torch\r")
            see(ann, "Ann buys")
            host.send("\x03")
            assert host.wait_for_exit() == 0


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT])
async def test_a_signal_saves_and_ends_a_host_that_has_no_terminal(ending):
    new()
    with hosted() as (process, facts):
        assert {*facts["invites"]} == {"gm", "watch", "open", "Ann", "Bob"}
        async with connect(facts["port"], facts["invites"]["Ann"]) as connection:
            ann = await Client.open(connection)
            await ann.see("Town")
            await ann.command("buy Ann torch")
            await ann.see("Ann buys")
            process.send_signal(ending)
            assert "closed the table" in (await ann.ending())[1]
        assert process.wait(PATIENCE) == 0
    assert read_save(paths.save_path("tale")).header.entry == 2


def test_it_listens_on_loopback_unless_told_and_remembers_a_port(monkeypatch):
    asked = []

    async def listen(server, bind, port):
        asked.append((bind, port))
        if port == 5000:
            raise InvalidError("busy")
        signal.raise_signal(signal.SIGTERM)

    new()
    monkeypatch.setattr(Server, "listen", listen)
    for options in ("", "--port 4000 --bind 0.0.0.0", "--port 0", "--port 5000", ""):
        run(["host", "tale", "--headless", *options.split()])
    ports = [(LOOPBACK, port) for port in (0, 5000, 4000)]
    assert asked == [(LOOPBACK, 2222), ("0.0.0.0", 4000), *ports]


def test_bad_input_exits_2_with_its_cause(tmp_path, capsys):
    def refusal(*options):
        assert run(["host", "tale", "--port", "0", *map(str, options)]) == 2
        return capsys.readouterr().err

    assert "no such file" in refusal("--json")
    new()
    (tmp_path / "keys").write_text("not a key\n")
    assert "add --headless" in refusal()
    assert "not an IP address" in refusal("--json", "--bind", "my room")
    assert "65536" in refusal("--json", "--port", 65536)
    assert "no such file" in refusal("--json", "--authorized-keys", tmp_path / "none")
    assert "lists no public key" in refusal("--json", "--authorized-keys", tmp_path / "keys")
    with Campaign.open(paths.save_path("tale")):
        assert "another" in refusal("--json")
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = str(busy.getsockname()[1])
        assert "the port is in use" in refusal("--json", "--port", port)
        with Terminal([DUNGEONS, "host", "tale", "--port", port], {}) as terminal:
            see(terminal, "the port is in use")
            assert terminal.wait_for_exit() == 2
