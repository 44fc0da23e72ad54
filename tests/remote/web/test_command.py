"""The flags of `dungeons host` for browsers, and the switch that does the same."""

import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from dungeons_tui.cli import run
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.ssh import asyncssh
from tests.remote.ssh.test_command import hosted, new


def test_json_has_a_link_for_each_seat_which_serves_the_page():
    new()
    with hosted("--web", "--web-port", "0") as (_process, facts):
        url = f"http://{LOOPBACK}:{facts['web_port']}/"
        assert facts["links"] == {seat: f"{url}#{t}" for seat, t in facts["invites"].items()}
        assert facts["web_fingerprint"] is None
        with build_opener(ProxyHandler({})).open(facts["links"]["Ann"]) as page:
            assert b"<title>Dungeons</title>" in page.read()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--web", "--authorized-keys", "keys"], "a link would go round the key"),
        (["--tls-cert", "cert.pem"], "together"),
        (["--web-url", "http://club.example.org"], "must begin with https"),
    ],
)
def test_unsafe_flags_are_refused(capsys, flags, words):
    new()
    assert run(["host", "tale", "--headless", "--port", "0", *flags]) != 0
    assert words in capsys.readouterr().err


async def test_the_switch_is_refused_with_authorized_keys_too(serve, tmp_path):
    asyncssh.generate_private_key("ssh-ed25519").write_public_key(tmp_path / "keys")
    host = await serve(authorized_keys=tmp_path / "keys")
    with pytest.raises(InvalidError, match="round the key"):
        await host.server.open_web(0)
    assert host.table.join_link("Ann") == ""


async def test_a_given_port_is_remembered_and_a_busy_one_keeps_the_old_place(serve_web):
    host, visitors = await serve_web()
    ann, server = await visitors.join("Ann"), host.server
    port = server.web.port
    await server.open_web(port)
    with socket.create_server((LOOPBACK, 0)) as busy, pytest.raises(InvalidError, match="in use"):
        await server.open_web(busy.getsockname()[1])
    assert (await visitors.get("/")).status == 200
    await server.close_web()
    assert host.table.join_link("Ann") == ""
    await ann.round_trip()  # whoever is seated stays
    await server.open_web()
    assert server.web.port == port
