"""Who gets in, and what a connection can never do."""

import asyncio
import errno
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.hosting import invites
from dungeons_tui.hosting.invites import new_token
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.server import Server
from dungeons_tui.remote.ssh import asyncssh
from dungeons_tui.remote.ssh.keys import host_key
from tests.remote.ssh.helpers import Client, connect, until


@pytest.mark.parametrize("token", ["gm", "Ann", "0" * 32, "ёж"])
async def test_a_wrong_token_is_told_so_and_not_asked_for_a_password(host, token):
    asked = []
    with pytest.raises(asyncssh.DisconnectError, match="This invite is not valid"):
        await connect(host.server.port, token, password=lambda: asked.append("password"))
    assert asked == []
    assert "failed to log in" in host.log


async def test_an_empty_user_name_is_not_let_in(host):
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(host.server.port, "")


async def test_every_token_is_long_and_compared_in_constant_time(host, monkeypatch):
    compared = []
    monkeypatch.setattr(
        invites.secrets, "compare_digest", lambda a, b: compared.append(b) or a == b
    )
    await host.connect("gm")
    tokens = host.table.invites().values()
    assert sorted(compared) == sorted({token.encode() for token in tokens})
    assert min(len(bytes.fromhex(token)) for token in tokens) * 8 >= 96


async def test_secrets_are_private_files_and_in_no_save_or_log(host, home):
    client = await host.join("Ann")
    with pytest.raises(asyncssh.DisconnectError):
        await connect(host.server.port, host.token("Bob")[:-1])  # cut short in pasting
    client.connection.close()
    await until(lambda: "Ann at 127.0.0.1 has left" in host.log)
    invites = host.table.folder / "invites.toml"
    for file in (home / "host_key", invites, host.table.folder / "host.log"):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    for file in (file for file in home.rglob("*") if file.is_file() and file != invites):
        for token in host.table.invites().values():
            assert token[:-1].encode() not in file.read_bytes(), file


def test_tables_that_open_together_agree_on_one_host_key():
    with ThreadPoolExecutor(8) as tables:
        made = [tables.submit(host_key) for _table in range(8)]
    assert len({key.result().get_fingerprint() for key in made}) == 1


async def test_a_damaged_host_key_is_named_and_never_replaced(host, home):
    (home / "host_key").write_text("oops")
    with pytest.raises(FileError, match="host_key"):
        Server(host.table)
    assert (home / "host_key").read_text() == "oops"


async def test_authorized_keys_demand_both_a_listed_key_and_a_token(serve, tmp_path):
    listed, other, *more = (asyncssh.generate_private_key("ssh-ed25519") for _key in range(12))
    file = tmp_path / "keys"
    file.write_bytes(listed.export_public_key())
    host = await serve(authorized_keys=file)
    await (await Client.open(await host.connect("Ann", client_keys=[other, listed]))).see("Town")
    for keys in (None, [other]):
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect("Ann", client_keys=keys)
    with pytest.raises(asyncssh.DisconnectError, match="not valid"):
        await connect(host.server.port, new_token(), client_keys=[listed])
    with pytest.raises(asyncssh.DisconnectError, match="None of the first 10 keys"):
        await host.connect("Ann", client_keys=[*more, listed])
    file.write_bytes(other.export_public_key())
    await host.connect("Bob", client_keys=[other])
    file.write_text("")
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Bob", client_keys=[other])


async def test_a_reissued_token_opens_nothing_even_on_a_connection_that_has_logged_in(host):
    old, connection = host.token("Ann"), await host.connect("Ann")
    host.table.seating.change("Ann", token=new_token())
    status, said = await (await Client.open(connection)).ending()
    assert (status, "not valid" in said, host.table.guests) == (1, True, [])
    with pytest.raises(asyncssh.DisconnectError):
        await connect(host.server.port, old)
    await host.join("Ann")


async def test_a_token_withdrawn_while_its_app_starts_gives_no_seat(host, monkeypatch):
    def start_session(app, real=host.server.clients.start_session):
        host.table.seating.change("Ann", token=new_token())
        real(app)

    monkeypatch.setattr(host.server.clients, "start_session", start_session)
    client = await host.enter("Ann")
    assert "not valid" in (await client.ending())[1]
    assert b"Town" not in client.received


async def test_a_connection_has_one_session(host):
    client = await host.join("watch")
    with pytest.raises(asyncssh.ChannelOpenError, match="One session"):
        await Client.open(client.connection)


async def test_there_is_no_command_subsystem_or_file_transfer(host, tmp_path):
    mark = tmp_path / "mark"
    for wanted in ({"command": f"touch {mark}"}, {"subsystem": "sftp"}):
        for term in ("xterm", None):
            status, said = await (await host.enter("gm", term=term, **wanted)).ending()
            assert (status, "runs no commands" in said) == (1, True)
    with pytest.raises((asyncssh.Error, OSError)):
        await (await host.connect("gm")).start_sftp_client()
    assert not mark.exists()


async def test_nothing_is_forwarded(host, tmp_path):
    reached, connection = [], await host.connect("gm")
    async with await asyncio.start_server(lambda *pair: reached.append(pair), LOOPBACK, 0) as ours:
        port = ours.sockets[0].getsockname()[1]
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(LOOPBACK, port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_unix_server(lambda: None, str(tmp_path / "socket"))
    assert reached == []


async def test_neither_an_agent_nor_a_display_is_forwarded(host):
    """The requests are sent bare, so that the client touches no agent or display of its own."""
    channel = (await host.join("gm")).channel
    text, number = asyncssh.packet.String, asyncssh.packet.UInt32
    x11 = (b"\0", text("MIT-MAGIC-COOKIE-1"), text("00" * 16), number(0))
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    assert not await channel._make_request(b"x11-req", *x11)


async def test_moving_keeps_those_connected_and_a_failed_move_keeps_the_old_place(host):
    ann, server = await host.join("Ann"), host.server
    with socket.create_server((LOOPBACK, 0)) as busy:
        wanted, before = busy.getsockname()[1], server.port
        with pytest.raises(InvalidError, match="the port is in use"):
            await server.listen(LOOPBACK, wanted)
        assert server.port == before
        await host.join("Bob")
    await server.listen("localhost", wanted)
    assert server.port == wanted
    await host.join("gm")
    host.say("gm", "still there?")
    await ann.see("still there?")


async def test_the_address_that_was_asked_for_is_the_one_bound(host, monkeypatch):
    asked = []

    def refuse(address, **_options):
        asked.append(address)
        raise OSError(errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(InvalidError, match="no such address"):
        await Server(host.table).listen("0.0.0.0", 2222)
    with pytest.raises(InvalidError, match="not an IP address"):
        await Server(host.table).listen("", 2222)  # which a socket takes for every address
    assert asked == [("0.0.0.0", 2222)]
