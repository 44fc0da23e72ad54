"""Times how long each heavy thing that a seat can do blocks the loop that all seats share.

The seats are the real apps at a real table, in this process and with no terminal, beside a task
that asks for the loop every millisecond. "Busy" is the loop's own processor time, which leaves out
the disk, the other threads and the machine's other work.
"""

from __future__ import annotations

import asyncio
import gc
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from textual import events
from textual.pilot import Pilot

from dungeons_tui.__main__ import ALLOCATIONS_BETWEEN_COLLECTIONS
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.limits import MOST_ENTRIES
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.state import GM
from dungeons_tui.hosting.table import IDLE_SECONDS, HostedTable
from dungeons_tui.ui.guest_app import GuestApp
from scripts.bench.figures import Figure, judged, ms
from scripts.bench.importing import MONSTERS, bestiary
from scripts.bench.long_games import LONG, played
from scripts.bench.measuring import SIZES, run

TARGET = 0.1  # seconds
_SPARE = 100  # of a list's entries, for the game's own
_PATIENCE = 120


class Seat:
    """Drives one app at the table by its keys."""

    def __init__(self, pilot: Pilot[None]) -> None:
        self._pilot = pilot
        self.app: Any = pilot.app

    async def press(self, *keys: str, to: str = "") -> None:
        """Press keys, each after the last is drawn. `to` names the screen that they lead to."""
        for key in keys:
            handled = asyncio.Event()
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            self.app.call_later(handled.set)
            await asyncio.wait_for(handled.wait(), _PATIENCE)
            await self._pilot.pause(0.02)
        if to and type(self.app.screen).__name__ != to:
            raise RuntimeError(f"{keys} led to {type(self.app.screen).__name__}, not to {to}")

    async def choose(self, key: object, to: str = "") -> None:
        await self.until(lambda: self.app.screen.menu.point_at(key))
        await self.press("enter", to=to)

    async def until(self, done: Callable[[], object]) -> None:
        async with asyncio.timeout(_PATIENCE):
            while not done():
                await asyncio.sleep(0.05)


class Table(AsyncExitStack):
    """Hosts a table, and keeps the figures of what has been timed at it."""

    def __init__(self, save: Path, about: str = "") -> None:
        super().__init__()
        self.hosted_table = HostedTable(self.enter_context(Campaign.open(save)), remote_gm=True)
        self.callback(self.hosted_table.close)
        self._about = about
        self.figures: list[Figure] = []
        gc.collect()
        gc.freeze()  # as `dungeons host` does

    async def sit(self, name: str) -> Seat:
        app = GuestApp(self.hosted_table, name, language="en")
        pilot = await self.enter_async_context(app.run_test(size=SIZES[-1]))
        await pilot.pause(0.02)
        return Seat(pilot)

    @asynccontextmanager
    async def timing(self, name: str) -> AsyncIterator[None]:
        holds, busy = [0.0], [0.0]

        async def ask_for_the_loop() -> None:
            while True:
                asked, used = time.perf_counter(), time.thread_time()
                await asyncio.sleep(0.001)
                holds.append(time.perf_counter() - asked)
                busy.append(time.thread_time() - used)

        asking = asyncio.create_task(ask_for_the_loop())
        await asyncio.sleep(0)
        yield
        await asyncio.sleep(0.01)
        asking.cancel()
        row, longest = f"{self._about}: {name}", judged(ms(max(holds)), max(holds) <= TARGET)
        self.figures.append(Figure(row, longest, ms(TARGET), "Longest wait"))
        self.figures.append(Figure(row, ms(max(busy)), ms(TARGET), "Busy"))


async def _load_the_code(home: str) -> None:
    """Import the screens before any timing, since a real table pays for that only once."""
    async with Table(played(home, "talk", 1)) as table:
        gm = await table.sit("gm")
        for name in ("Replay", "Chronicle"):
            await gm.press("ctrl+p", *name, "enter", to=name)
            await gm.press("escape")


async def _history(home: str, kind: str) -> list[Figure]:
    async with Table(played(home, kind, LONG), f"{LONG:,} actions ({kind})") as table:
        async with table.timing("a watcher joins"):
            watcher = await table.sit("watch")
        async with table.timing("the full log: its start, a page, its end"):
            await watcher.press("o", "home", "pagedown", "end", "pageup", to="FullLog")
        gm = await table.sit("gm")
        async with table.timing("the replay: opening, its end, its list"):
            await gm.press("ctrl+p", *"Replay", "enter", "end", "left", to="Replay")
            await gm.press("t", to="SearchDialog")
        async with table.timing("a branch"):
            await gm.press("escape", "ctrl+s", "enter", to="Pick")
        await gm.press("escape", "escape")
        async with table.timing("the chronicle: opening, showing, saving"):
            await gm.press("ctrl+p", *"Chronicle", "enter", to="Chronicle")
            await gm.choose("show", to="Transcript")
            await gm.press("end", "escape")
            await gm.choose("save", to="Ask")
            await gm.press("enter", to="Pick")
    return table.figures


async def _importing(environment: dict[str, str]) -> list[Figure]:
    async with Table(_campaign(environment, "importing"), f"{MONSTERS * 10:,} monsters") as table:
        (folder := table.hosted_table.folder / "files").mkdir(parents=True, exist_ok=True)
        bestiary(folder / "bestiary.json", MONSTERS * 10)
        gm = await table.sit("gm")
        await gm.press("ctrl+p", *"import", "enter", to="FilePicker")
        async with table.timing("the preview"):
            await gm.press("enter", to="Preview")
            await gm.choose("save", to="Prompt")
        async with table.timing("adding them as a pack"):
            await gm.press("enter")
            await gm.until(lambda: table.hosted_table.campaign.game.packs)
    return table.figures


async def _large_pack(environment: dict[str, str]) -> list[Figure]:
    about = f"A pack of {MOST_ENTRIES - _SPARE:,} monsters"
    file = _most_monsters(Path(environment["DUNGEONS_HOME"], "most.toml"))
    async with Table(_campaign(environment, "most", "--pack", file), about) as table:
        async with table.timing("a player joins"):
            player = await table.sit("Ann")
        async with table.timing("opening the rulebook"):
            await player.press("ctrl+p", *"Rulebook", "enter", to="Rulebook")
        async with table.timing("searching it"):
            await player.press(*"salt 12", "end", "escape")
        gm = await table.sit("gm")
        async with table.timing("the GM's list of creatures"):
            await gm.press("A", *"salt 12", "escape")
        async with table.timing("a battle, its forecasts and its snapshot"):
            for command in ("add goblin 2", "battle"):
                table.hosted_table.campaign.command(command, GM)
                table.hosted_table.played("gm")
            await asyncio.sleep(2 * IDLE_SECONDS)
        async with table.timing("the coach"):
            await gm.press("f5", to="Pick")
        await player.press("ctrl+p", *"Balance")
        async with table.timing("opening the balance lab"):
            await player.press("enter", to="LabSetup")
    return table.figures


def _most_monsters(path: Path) -> str:
    stats = {"str": 12, "dex": 12, "int": 8, "cha": 6}
    beast = {"hp": 30, "defence": 12, "stats": stats, "fist": {"fire": 5}, "about": "Grr. " * 40}
    names = (f"Salt Golem {n}" for n in range(MOST_ENTRIES - _SPARE))
    beasts = [{"id": name.replace(" ", "-"), "name": name, **beast} for name in names]
    path.write_text(readable_toml({"format": 1, "game": "dmd", "name": "Most", "creature": beasts}))
    return str(path)


def _campaign(environment: dict[str, str], name: str, *flags: str) -> Path:
    run(environment, "new", "dmd", name, "--seed", "1", "--hero", "Ann:fighter", *flags)
    run(environment, "act", name, "dismiss")
    return Path(environment["DUNGEONS_HOME"], "saves", f"{name}.toml")


async def _measure(environment: dict[str, str]) -> list[Figure]:
    home = environment["DUNGEONS_HOME"]
    await _load_the_code(home)
    figures = await _history(home, "steps") + await _history(home, "talk")
    return figures + await _importing(environment) + await _large_pack(environment)


def measure(environment: dict[str, str]) -> list[Figure]:
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)  # as the command does
    with patch.dict(os.environ, environment):
        return asyncio.run(_measure(environment))
