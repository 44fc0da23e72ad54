"""Friends get in whatever their system, and a host keeps listening on any."""

import asyncio
import signal
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

from dungeons_tui.cli import host_headless, run
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.server import Server
from dungeons_tui.remote.ssh import asyncssh
from dungeons_tui.remote.ssh.connection import SshConnection
from tests.remote.ssh.helpers import Client, connect, until
from tests.remote.ssh.test_command import new
from tests.ui.pilot import playing


def some_keys(count):
    return [asyncssh.generate_private_key("ssh-ed25519") for _key in range(count)]


async def test_a_token_that_a_phone_has_capitalised_is_let_in(host):
    host.table.seating.change("Ann", token="abcdef12" * 4)
    async with connect(host.server.port, ("abcdef12" * 4).capitalize()) as connection:
        await (await Client.open(connection)).see("Town")
        assert host.table.at("Ann")


async def test_twenty_can_log_in_at_once(host):
    assert len(await asyncio.gather(*(host.connect("watch") for _one in range(20)))) == 20


async def test_a_clients_tenth_key_is_still_tried(serve, tmp_path):
    keys, listed = some_keys(10), tmp_path / "keys"
    listed.write_bytes(keys[-1].export_public_key())
    host = await serve(authorized_keys=listed)
    connection = await host.connect("Ann", client_keys=keys)
    await (await Client.open(connection)).see("Town")


@pytest.mark.parametrize(
    ("peer", "address", "admitted"),
    [
        ("::ffff:10.1.2.3", "10.1.2.3", False),
        ("10.1.2.3", "10.1.2.3", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("2001:db8::1", "2001:db8::1", True),
    ],
)
async def test_a_mapped_address_is_judged_and_counted_as_ipv4(
    serve, tmp_path, peer, address, admitted
):
    """The connection is made up: nothing listens beyond loopback."""
    [key], listed = some_keys(1), tmp_path / "keys"
    listed.write_bytes(b'from="*,!10.0.0.0/8" ' + key.export_public_key())
    host = await serve(authorized_keys=listed)
    client = SshConnection(host.server.clients, listed)
    client.connection_made(
        SimpleNamespace(
            get_extra_info=lambda _name: (peer, 1), data_received=None, send_auth_banner=len
        )
    )
    client.begin_auth(host.token("Ann"))
    verdict = client.validate_public_key("", key.convert_to_public())
    client.connection_lost(None)
    assert (client.address, verdict) == (address, admitted)


async def test_an_aborted_connection_does_not_close_the_listener_as_on_windows(serve, monkeypatch):
    """asyncio's accepting code for Windows runs here, over a first accept that fails."""
    loop, faults = asyncio.get_running_loop(), [OSError(64, "The network name is gone")]
    accept = loop.sock_accept

    async def failing_once(listener):
        if faults:
            raise faults.pop()
        return await accept(listener)

    windows = {
        "sock_accept": failing_once,
        "_proactor": SimpleNamespace(accept=lambda one: loop.create_task(failing_once(one))),
        "_accept_futures": {},
        "_start_serving": partial(BaseProactorEventLoop._start_serving, loop),
    }
    for name, value in windows.items():
        monkeypatch.setattr(loop, name, value, raising=False)
    host = await serve()
    await until(lambda: not faults)
    await (await host.join("Ann")).see("Town")


def test_ctrl_c_asks_first_on_windows_too(monkeypatch, capsys):
    still_open = []

    async def listen(server, _bind, _port):
        server.table.join(Guest("Ann", lambda: None, lambda _why: None))
        signal.raise_signal(signal.SIGINT)
        await asyncio.sleep(0.01)
        still_open.append(True)
        signal.raise_signal(signal.SIGINT)

    new()
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(host_headless, "sys", SimpleNamespace(platform="win32", stdin=terminal))
    monkeypatch.setattr(Server, "listen", listen)
    before = signal.getsignal(signal.SIGTERM)
    with suppress(KeyboardInterrupt):
        run(["host", "tale", "--headless"])
    assert still_open
    assert "Still at the table: Ann." in capsys.readouterr().err
    assert signal.getsignal(signal.SIGTERM) == before


def test_an_address_goes_into_the_lines_and_is_remembered(monkeypatch, capsys):
    async def listen(_server, _bind, _port):
        signal.raise_signal(signal.SIGTERM)

    new()
    monkeypatch.setattr(Server, "listen", listen)
    for options, shown in [
        (["--address", "club.example.org"], "club.example.org"),
        ([], "club.example.org"),
        (["--address", ""], LOOPBACK),
    ]:
        assert run(["host", "tale", "--headless", *options]) == 0
        assert capsys.readouterr().out.count(f"@{shown}\n") == 5
    for bad, cause in [("a; b", "only Latin letters"), ("example.org:22", "without a port")]:
        assert run(["host", "tale", "--headless", "--address", bad]) == 2
        assert cause in capsys.readouterr().err


async def test_on_a_mac_only_the_local_app_copies_with_pbcopy(host, monkeypatch, tmp_path):
    program, copied = tmp_path / "pbcopy", tmp_path / "copied"
    program.write_text(f"#!/bin/sh\n/bin/cat > '{copied}'\n")
    program.chmod(0o700)
    ann = await host.join("Ann")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    ann.send("\x1bOS\r")
    await ann.see("Copied")
    line = host.table.join_line("Ann")
    assert line in ann.text and not copied.exists()
    async with playing() as local:
        assert local.app.say(await local.app.copy(line)) == "Copied."
    assert copied.read_text() == line
