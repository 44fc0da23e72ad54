"""Compares what a browser's seat costs the host with what a seat over SSH does."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator, Sequence

import aiohttp

from dungeons_tui.hosting.server_protocol import LOOPBACK
from scripts.bench.figures import Figure, judged, ratio
from scripts.bench.hosting import SEATS, Seat, Table, hosting, walking_keys
from scripts.bench.measuring import SIZES, size_name

TARGET = 1.2
_MORE_SEATS = 28  # about as many watchers as are let in, since memory grows in steps
# With another name in its links the page speaks TLS, as over a network, but stays on loopback.
_FLAGS = ("--web", "--web-port", "0", "--address", "table.example")


class BrowserSeat(Seat):
    """Exchanges the page's frames with the host, and draws nothing."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for frame in self._socket:
            if frame.type == aiohttp.WSMsgType.BINARY:
                self.data_received(frame.data, None)

    async def type(self, key: str) -> None:
        await self._socket.send_bytes(key.encode())


class BrowserTable(Table):
    """Runs a table whose seats are all browsers."""

    http: aiohttp.ClientSession

    async def connect(self, token: str) -> Seat:
        origin = f"https://{LOOPBACK}:{self.facts['web_port']}"
        pinned = aiohttp.Fingerprint(bytes.fromhex(self.facts["web_fingerprint"]))
        socket = await self.http.ws_connect(f"{origin}/socket", origin=origin, ssl=pinned)
        await socket.send_json(["screen", token, *self.size])
        return BrowserSeat(socket)


async def _compare(web: BrowserTable, ssh: Table, walk: Sequence[str]) -> list[Figure]:
    tables = (web, ssh)
    async with aiohttp.ClientSession() as web.http:
        for table in tables:
            await table.fill([*table.heroes, "gm", *["watch"] * SEATS][:SEATS])
        busy = [0.0, 0.0]
        for key in walk:  # in turns, so that the machine's other work falls on both alike
            for at, table in enumerate(tables):
                before = table.busy_seconds()
                await table.walk([key])
                busy[at] += (table.busy_seconds() - before) / len(walk)
        memory = []
        for table in tables:
            before = table.memory()
            await table.fill(["watch"] * _MORE_SEATS)
            memory.append((table.memory() - before) / _MORE_SEATS)
    ours, theirs = memory
    times = judged(f"{ours / theirs:.2f}×", ours / theirs <= TARGET)
    return [
        Figure(f"CPU for a step, {SEATS} seats", ratio(busy[0], busy[1], TARGET), f"{TARGET}×"),
        Figure("Memory for a seat", f"{times} ({ours:.2f} against {theirs:.2f} MiB)", f"{TARGET}×"),
    ]


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        saves = f"web-{size[0]}", f"ssh-{size[0]}"
        walk, _the_same = (walking_keys(environment, save) for save in saves)
        with (
            hosting(BrowserTable, environment, saves[0], size, *_FLAGS) as web,
            hosting(Table, environment, saves[1], size) as ssh,
        ):
            figures = asyncio.run(_compare(web, ssh, walk))
        yield from (figure._replace(column=size_name(size)) for figure in figures)
