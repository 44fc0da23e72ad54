"""Who is refused, and how: tokens, origins, names and frames."""

import asyncio
import re

import aiohttp
import pytest

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.limits import KIB
from dungeons_tui.remote.web.site import read_url
from tests.remote.ssh.helpers import until


@pytest.mark.parametrize("path", ["/", "/lines"])
async def test_a_page_and_all_that_it_loads_come_from_the_table(serve_web, path):
    _host, visitors = await serve_web()
    page = await visitors.get(path, {"Accept-Language": "fr, ru;q=0.8"})
    text, policy = await page.text(), page.headers["Content-Security-Policy"]
    assert '<html lang="ru">' in text
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    files = re.findall(r'(?:src|href)="(static/[^"]+)"', text)
    assert [(await visitors.get(f"/{file}")).status for file in files] == [200] * len(files) != []
    assert "//" not in text


@pytest.mark.parametrize("path", ["/static/", "/static/%2e%2e/page.py", "/socket/x", "/lines.html"])
async def test_nothing_else_is_served(serve_web, path):
    _host, visitors = await serve_web()
    assert (await visitors.get(path)).status == 404


async def test_a_wrong_token_is_told_so_and_never_shuts_out_a_right_one(serve_web):
    host, visitors = await serve_web(failures_a_minute=2)
    for token, words in (("0" * 32, "not valid"), ("\ud800", "not valid"), ("", "Too many failed")):
        client = await visitors.connect()
        client.tell("screen", token, 80, 24)
        client.tell("screen", host.token("Ann"), 80, 24)  # a connection has one try
        assert words in await client.ending()
        assert client.received == b""
    await visitors.join("Ann")
    assert host.log.count("failed to log in") == 2
    assert host.token("Ann") not in host.log


@pytest.mark.parametrize("origin", ["https://other.example", f"http://{LOOPBACK}:1", "null", None])
async def test_a_foreign_origin_is_refused(serve_web, origin):
    _host, visitors = await serve_web()
    headers = {"Origin": origin} if origin else {}
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visitors.connect(headers=headers)
    assert "own page" in await (await visitors.get("/socket", headers)).text()


@pytest.mark.parametrize("name", ["other.example", "192.0.2.1:8022", "["])
async def test_a_foreign_host_is_refused(serve_web, name):
    _host, visitors = await serve_web()
    answer = await visitors.get("/", {"Host": name})
    assert answer.status in (400, 421)
    assert "<html" not in await answer.text()


@pytest.mark.parametrize("key", ["", "ключ"])
async def test_a_handshake_with_a_bad_key_is_refused(serve_web, key):
    _host, visitors = await serve_web()
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    headers = {"Origin": visitors.origin, "Sec-WebSocket-Key": key, **upgrade}
    assert (await visitors.get("/socket", headers)).status == 404


async def test_a_handshake_with_bytes_that_are_no_text_is_refused(serve_web):
    _host, visitors = await serve_web()
    address = visitors.origin.removeprefix("http://")
    reader, writer = await asyncio.open_connection(LOOPBACK, int(address.rpartition(":")[2]))
    headers = f"Host: {address}\r\nOrigin: {visitors.origin}\r\nUpgrade: ".encode()
    writer.write(b"GET /socket HTTP/1.1\r\n" + headers + b"\xcc\r\n\r\n")
    assert b" 404 " in await reader.readline()
    writer.close()


async def test_an_oversized_frame_is_refused_with_the_limit(serve_web):
    _host, visitors = await serve_web()
    ann, bob = await visitors.join("Ann"), await visitors.join("Bob")
    ann.send(b"x" * 65 * KIB)
    await ann.ending()
    assert (ann.socket.close_code, ann.close_reason) == (1009, "The limit for a frame is 64 KiB.")
    await bob.see("Ann has left")


@pytest.mark.parametrize("frame", ["", "[" * 9999, '["lines", 1]', '["resize", 1.5, 2]'])
async def test_a_frame_that_makes_no_sense_ends_the_session_in_words(serve_web, frame):
    _host, visitors = await serve_web()
    client = await visitors.connect()
    client.send_text(frame)
    assert "does not understand" in await client.ending()


async def test_a_request_that_is_not_http_prints_nothing_on_the_hosts_screen(serve_web, capfd):
    host, _visitors = await serve_web()
    reader, writer = await asyncio.open_connection(LOOPBACK, host.server.web.port)
    writer.write(b"SSH-2.0-OpenSSH\r\n\r\n")
    assert b" 400 " in await reader.read()
    writer.close()
    await until(lambda: not host.server.clients.limiter.arriving)
    assert capfd.readouterr() == ("", "")


async def test_behind_a_proxy_the_links_and_the_origin_are_the_proxys(serve_web):
    host, visitors = await serve_web(url="https://club.example.org/table/")
    assert host.table.join_link("Ann") == f"https://club.example.org/table/#{host.token('Ann')}"
    for name in ({"Host": "club.example.org"}, {}):  # a proxy may pass the name on, or not
        await visitors.join("Ann", headers={"Origin": "https://club.example.org", **name})
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visitors.connect(
            headers={"Origin": "http://club.example.org", "Host": "club.example.org"}
        )


def test_the_pages_address_is_tidied():
    assert read_url(" HTTPS://Club.Example.org/Table ") == "https://club.example.org/Table/"
    assert read_url("http://localhost:81") == "http://localhost:81/"


@pytest.mark.parametrize(
    "typed",
    ["", "a.example", "http://a.example", "https://u@a.example", "https://a.example:99999",
     "https://a.example/#x", "https://a.example/?x", "https://a.example/\x1b"],
)  # fmt: skip
def test_an_address_that_is_malformed_or_in_clear_is_refused(typed):
    with pytest.raises(InvalidError, match="address"):
        read_url(typed)
