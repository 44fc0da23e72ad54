"""Whatever is sent to the web server gets an answer or a closed socket, and harms nobody else."""

from __future__ import annotations

import asyncio
import json
import logging
import socket
import struct
from collections import Counter
from contextlib import suppress
from logging.handlers import BufferingHandler
from random import Random

from aiohttp.http_exceptions import HttpProcessingError

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.remote.clients import Clients
from dungeons_tui.remote.limits import Limits
from dungeons_tui.remote.web.connection import WebConnection
from dungeons_tui.remote.web.site import Site
from scripts.soak.common import assert_intact, create, game_for
from scripts.soak.mutations import ODD_TEXTS, with_odd_bytes, with_odd_values
from scripts.soak.sandbox import in_time

_TEXT, _BINARY, _CLOSE, _PING, _PONG = 1, 2, 8, 9, 10
_SITE = Site(f"http://{LOOPBACK}:8022/", tls=False)
_HEADERS = {
    "Host": f"{LOOPBACK}:8022",
    "Origin": f"http://{LOOPBACK}:8022",
    "Accept-Language": "ru",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
_PATHS = ("/", "/lines", "/static/page.css", "/static/../x", "//[", "*", "/socket", "/socket")
_KEYS = ("\r", "\x1b[B", "\x1b[27u", "1\n", "?", "\x1b[<0;9;24M\x1b[<0;9;24m", "\x1b[200~")
_QUIET_SECONDS, _STALL_SECONDS = 0.02, 60


def _request(path: str, headers: dict[str, str]) -> bytes:
    lines = (f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()))
    return "\r\n".join((*lines, "", "")).encode()


def _frame(kind: int, payload: bytes) -> bytes:
    """Return a client's frame. Its mask is zeros, so the payload stays as it is."""
    if len(payload) < 126:
        return struct.pack("!BB4x", 0x80 | kind, 0x80 | len(payload)) + payload
    return struct.pack("!BBQ4x", 0x80 | kind, 0x80 | 127, len(payload)) + payload


def _odd_request(rng: Random) -> bytes:
    changed = {rng.choice((*_HEADERS, "Range", "Content-Length")): rng.choice(ODD_TEXTS)}
    request = _request(rng.choice(_PATHS), _HEADERS | changed)
    return with_odd_bytes(rng, request) if rng.random() < 0.4 else request


def _odd_frames(rng: Random, token: str) -> list[bytes]:
    def message(*parts: object) -> bytes:
        odd = with_odd_values(rng, [*parts], for_json=True) if rng.random() < 0.2 else parts
        return _frame(_TEXT, json.dumps(odd).encode())

    sizes = (0, 1, 24, 80, 300, 10**9, -1)
    frames = [message("lines", token) if rng.random() < 0.5 else message("screen", token, 80, 24)]
    for _frames in range(rng.randrange(8)):
        keys = _frame(_BINARY, rng.choice((*_KEYS, *ODD_TEXTS)).encode())
        noise = rng.randbytes(rng.choice((0, 2, 200, 70_000)))
        other = (
            message("resize", rng.choice(sizes), rng.choice(sizes)),
            message("ping"),
            _frame(rng.choice((_TEXT, _BINARY, _CLOSE, _PING, _PONG, 0, 3)), noise),
            with_odd_bytes(rng, keys),
        )
        frames.append(keys if rng.random() < 0.5 else rng.choice(other))
    return frames


async def _visit(clients: Clients, chunks: list[bytes]) -> str:
    """Send the chunks over a pair of sockets, which needs no network, and say what came of it."""
    ours, theirs = socket.socketpair()
    await WebConnection(clients, _SITE).accept(theirs, LOOPBACK, None)
    reader, writer = await asyncio.open_connection(sock=ours)
    answer, seated = b"", False
    with suppress(ConnectionError):
        for chunk in chunks:
            writer.write(chunk)
            with suppress(TimeoutError):
                answer += await asyncio.wait_for(reader.read(2**20), _QUIET_SECONDS)
            seated = seated or bool(clients.limiter.seated)
            if reader.at_eof():
                break
    writer.transport.abort()
    async with asyncio.timeout(_STALL_SECONDS):  # its place must be given up
        while clients.limiter.arriving or clients.limiter.seated or clients.table.guests:
            await asyncio.sleep(0.002)
    return "seated" if seated else f"answered with {answer[9:12].decode() or 'nothing'}"


async def _visits(table: HostedTable, rng: Random, count: int) -> Counter[str]:
    seen: Counter[str] = Counter()
    clients, log = Clients(table, Limits()), BufferingHandler(2**30)
    logging.getLogger().addHandler(log)
    for _visitor in range(count):
        invited = rng.random() < 0.4
        token = rng.choice([*table.invites().values()] if invited else ODD_TEXTS)
        chunks = [_request("/socket", _HEADERS), *_odd_frames(rng, token)]
        if not invited and rng.random() < 0.6:
            chunks[0] = _odd_request(rng)
        with in_time(chunks):
            outcome = await _visit(clients, chunks)
            for record in log.buffer:
                error = record.exc_info and record.exc_info[1]
                malformed = isinstance(error, HttpProcessingError)  # it was answered with a 400
                assert record.levelno < logging.ERROR or malformed, log.format(record)
            log.flush()
            assert invited or outcome != "seated", "a stranger was seated"
        seen[outcome] += 1
    table.close()
    await clients.close()
    return seen


def visits(seed: int, count: int) -> Counter[str]:
    rng = Random(seed)

    async def hosting() -> Counter[str]:
        return await _visits(HostedTable(campaign, remote_gm=True), rng, count)

    with create("web", game_for(seed), rng) as campaign:
        seen = asyncio.run(hosting())
    assert_intact(campaign)
    return seen
