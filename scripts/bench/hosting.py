"""Times a step on DmD's grid at a table hosted over SSH, and measures what a seat costs."""

from __future__ import annotations

import asyncio
import json
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

from dungeons_tui.hosting.server_protocol import LOOPBACK
from dungeons_tui.remote.ssh import asyncssh  # type: ignore[attr-defined]
from dungeons_tui.ui.games.dmd.keys import WAYS
from scripts.bench.dmd import forest_campaign
from scripts.bench.figures import Figure, judged, ms, ratio
from scripts.bench.measuring import DUNGEONS, SIZES, empty_key_time, run, size_name

SEATS, MANY_SEATS, VISITS = 8, 32, 100
MOVER_TARGET, LAST_TARGET, SEAT_MIB, IDLE_PERCENT = 5, 12, 4, 1
USABLE_SECONDS, FLAT_MIB = 0.1, 8  # for the mover among the crowd; growth over all the visits
_QUIET, _IDLE_SECONDS = 0.15, 16  # the second takes in a keepalive


class Seat(asyncssh.SSHClientSession[bytes]):
    """Connects over SSH and notes only when bytes come, so that it takes little from the host."""

    channel: asyncssh.SSHClientChannel[bytes]
    connection: asyncssh.SSHClientConnection
    painted = 0.0
    seated = False

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.painted = time.perf_counter()
        self.seated = self.seated or b"Borin" in data

    async def type(self, key: str) -> None:
        self.channel.write(key.encode())


class Table:
    """Runs `dungeons host`, and holds the clients that are connected to it."""

    def __init__(self, process: int, facts: dict[str, Any], size: tuple[int, int]) -> None:
        self._process, self.facts, self.size = Path(f"/proc/{process}"), facts, size
        self.seats: list[Seat] = []
        self.heroes = [name for name in facts["invites"] if name not in ("gm", "watch", "open")]

    async def connect(self, token: str) -> Seat:
        seat = Seat()
        seat.connection = await asyncssh.connect(
            LOOPBACK,
            self.facts["port"],
            username=token,
            **dict.fromkeys(("config", "known_hosts", "agent_path", "client_keys", "gss_host")),
        )
        seat.channel, _session = await seat.connection.create_session(
            lambda: seat, term_type="xterm-direct", term_size=self.size, encoding=None
        )
        return seat

    async def join(self, name: str) -> Seat:
        seat = await self.connect(self.facts["invites"][name])
        async with asyncio.timeout(30):
            while not seat.seated:
                await asyncio.sleep(0.01)
        return seat

    async def fill(self, names: Sequence[str]) -> None:
        self.seats += [await self.join(name) for name in names]
        await self._settle()

    async def _settle(self) -> None:
        await asyncio.sleep(_QUIET)
        while time.perf_counter() - max(seat.painted for seat in self.seats) < _QUIET:
            await asyncio.sleep(_QUIET / 2)

    async def walk(self, keys: Sequence[str]) -> tuple[float, float]:
        """Time the first seat's keys, to its own last byte and to the last byte of any seat."""
        mover, times = self.seats[0], []
        for at, key in enumerate(keys):
            await asyncio.sleep(at * 0.0037 % 0.017)  # out of step with the frame timer
            sent = time.perf_counter()
            await mover.type(key)
            async with asyncio.timeout(10):  # a step that some seat is not shown is a fault
                while min(seat.painted for seat in self.seats) < sent:
                    await asyncio.sleep(_QUIET)
            await self._settle()
            times.append((mover.painted - sent, max(seat.painted for seat in self.seats) - sent))
        own, last = zip(*times, strict=True)
        return median(own), median(last)

    def memory(self) -> float:
        pages = int((self._process / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def busy_seconds(self) -> float:
        user, system = (self._process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def visits(self, count: int) -> None:
        for _visit in range(count):
            seat = await self.join("watch")
            seat.connection.close()
            await seat.connection.wait_closed()
        await self._settle()


T = TypeVar("T", bound=Table)


@contextmanager
def hosting(
    kind: type[T], environment: dict[str, str], save: str, size: tuple[int, int], *flags: str
) -> Iterator[T]:
    command = [*DUNGEONS, "host", save, "--port", "0", "--json", *flags]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout is not None
            yield kind(host.pid, json.loads(host.stdout.readline()), size)
        finally:
            host.kill()


async def _measure(table: Table, walk: list[str], empty: float) -> list[Figure]:
    names = [*table.heroes, "gm", *["watch"] * MANY_SEATS][:MANY_SEATS]
    await table.fill(names[:1])  # the first also loads the screens' code
    alone = table.memory()
    await table.fill(names[1:SEATS])
    own, last = await table.walk(walk[:24])
    figures = [
        Figure(f"{SEATS} seats: {who}", ratio(took, empty, target), f"{target}×")
        for who, took, target in (("the mover", own, MOVER_TARGET), ("the last", last, LAST_TARGET))
    ]
    each = (table.memory() - alone) / (SEATS - 1)
    text = judged(f"{each:.1f} MiB", each <= SEAT_MIB)
    figures.append(Figure("Memory for a seat", text, f"{SEAT_MIB} MiB"))

    await asyncio.sleep(2)  # for the snapshot
    before = table.busy_seconds()
    await asyncio.sleep(_IDLE_SECONDS)
    idle = 100 * (table.busy_seconds() - before) / _IDLE_SECONDS
    text = judged(f"{idle:.2f}%", idle < IDLE_PERCENT)
    figures.append(Figure("Idle CPU", text, f"{IDLE_PERCENT}%"))

    await table.visits(12)  # until the caches are full
    before = table.memory()
    await table.visits(VISITS)
    grown = table.memory() - before
    text = judged(f"{grown:.1f} MiB", grown <= FLAT_MIB)
    figures.append(Figure(f"Growth after {VISITS} joins and leaves", text, f"{FLAT_MIB} MiB"))

    await table.fill(names[SEATS:])
    own, last = await table.walk(walk[24:])
    text = judged(ms(own), own <= USABLE_SECONDS)
    figures.append(Figure(f"{MANY_SEATS} seats: the mover", text, ms(USABLE_SECONDS)))
    return [*figures, Figure(f"{MANY_SEATS} seats: the last", ms(last))]


def walking_keys(environment: dict[str, str], save: str) -> list[str]:
    """Make a campaign, and return keys that walk a hero to and fro in sight of every seat."""
    walk = forest_campaign(environment["DUNGEONS_HOME"], save, 60, 40, 20)
    x, y = json.loads(run(environment, "show", save, "--json"))["heroes"][0]["at"]
    for key in walk[:4]:  # out from among the others
        x, y = x + WAYS[key][0], y + WAYS[key][1]
    run(environment, "act", save, f"lead Borin {x},{y}")
    there = walk[4:10]
    back = [str(10 - int(key)) for key in reversed(there)]  # opposite on the number pad
    return (there + back) * 3


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        save = f"table-{size[0]}"
        walk = walking_keys(environment, save)
        empty = empty_key_time(environment, size)
        with hosting(Table, environment, save, size) as table:
            figures = asyncio.run(_measure(table, walk, empty))
        yield from (figure._replace(column=size_name(size)) for figure in figures)
