"""Measure the real program from outside, beside an empty Textual app. Linux only."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options, read_save, write_save, write_state
from dungeons_tui.engine.dice import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games import load_game
from dungeons_tui.games.delve import grid
from dungeons_tui.games.delve.dungeon import Dungeon
from dungeons_tui.games.delve.model import Room
from scripts.terminal import Terminal

DUNGEONS = [str(Path(sys.executable).with_name("dungeons"))]
EMPTY = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]
SIZES = ((80, 24), (160, 50))
STARTS = 9

START_TARGET, KEY_TARGET, ACTIONS_TARGET, MEMORY_TARGET = 1.6, 3.0, 10_000, 70
BYTES_TARGET = 4000

# For each situation: the bot's moves that lead to it, keys to get there, and the timed keys.
SITUATIONS: dict[str, tuple[int, Sequence[str], Sequence[str]]] = {
    "town: moving in the list": (0, (), ("down",) * 30),
    "shop: moving in the list": (0, ("s",), ("down",) * 30),
    "shop: buying and selling": (0, ("s",), ("enter", "s") * 15),
    "map: changing hero": (2, (), ("right",) * 30),
    "map: a roll and its undo": (2, ("down",), ("enter", "u") * 15),
    "fight: moving in the list": (12, (), ("down",) * 30),
    "fight: changing hero": (12, (), ("right",) * 30),
    "fight: an attack and its undo": (12, (), ("a", "u") * 15),
    "fight: a whole round and its undo": (12, (), ("enter", "u") * 15),
}


def run(environment: dict[str, str], *arguments: str) -> str:
    command = [*DUNGEONS, *arguments]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def start_time(command: Sequence[str], ready: str, environment: dict[str, str]) -> float:
    with Terminal(command, environment, SIZES[-1]) as terminal:
        return terminal.wait_for(ready) - terminal.started


def key_times(terminal: Terminal, keys: Sequence[str]) -> list[float]:
    """From the key to the last byte that it causes."""
    terminal.listen(0.4, 0.4)
    times = []
    for at, key in enumerate(keys):
        time.sleep(at * 0.0037 % 0.017)  # out of step with the frame timer
        sent = time.perf_counter()
        terminal.send(key)
        painted = terminal.listen(2, 0.06)
        if painted is None:
            raise RuntimeError(f"The key {key} changed nothing on this screen:\n{terminal.text}")
        times.append(painted - sent)
    return times


def empty_key_time(environment: dict[str, str], size: tuple[int, int]) -> float:
    with Terminal(EMPTY, environment, size) as terminal:
        terminal.wait_for("Keys")
        return median(key_times(terminal, ("right",) * 20))


def peak_memory(terminal: Terminal) -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def report(measure: str, figure: str, met: bool) -> bool:
    print(f"{measure:46}{figure}{'' if met else '   MISSED'}", flush=True)
    return met


def measure_start(environment: dict[str, str]) -> bool:
    pairs = [
        (start_time(EMPTY, "Keys", environment), start_time(DUNGEONS, "New game", environment))
        for _start in range(STARTS)
    ]
    empty, title = (median(times) for times in zip(*pairs, strict=True))
    figure = f"{title / empty:.2f}×  ({title * 1000:.0f} ms against {empty * 1000:.0f})"
    return report("start to title", figure, title / empty <= START_TARGET)


def measure_keys(environment: dict[str, str], size: tuple[int, int]) -> tuple[bool, float]:
    met, memory = True, 0.0
    print(f"Key to paint at {size[0]}×{size[1]}: median, and 95th percentile against that median")
    for number, (name, (steps, before, keys)) in enumerate(SITUATIONS.items()):
        save = f"{size[0]}-{number}"
        run(environment, "new", "expedition", save, "--seed", "1")
        run(environment, "auto", save, "--steps", str(steps))
        empty = empty_key_time(environment, size)
        with Terminal([*DUNGEONS, "play", save], environment, size) as terminal:
            terminal.wait_for("Party")
            terminal.send(*before)
            times = key_times(terminal, keys)
            memory = max(memory, peak_memory(terminal))
        middle, slow = median(times), quantiles(times, n=20)[-1]
        figure = f"{middle / empty:.2f}×  {slow / empty:.2f}×  "
        figure += f"({middle * 1000:.1f} ms against {empty * 1000:.1f})"
        met &= report(f"  {name}", figure, middle / empty <= KEY_TARGET)
    return met, memory


def chart_rooms(home: str, name: str, rooms: int) -> None:
    """A Delve campaign at the entrance, with this many rooms explored and cleared."""
    game = load_game("delve")
    path = Path(home, "saves", f"{name}.toml")
    with Campaign.create(path, game, Setup(), Options(), "1") as campaign:
        campaign.command("descend", PARTY)
    dungeon, save = Dungeon(game.content, Dice("1"), 1), read_save(path)
    reach = range(-game.content.numbers.radius, game.content.numbers.radius + 1)
    spots = sorted((grid.spot_at(x, y) for x in reach for y in reach), key=grid.distance)[:rooms]
    seen = {spot: dungeon.room(spot) for spot in spots}
    cleared = {s: Room(room.place, room.doors, visited=True, paid=True) for s, room in seen.items()}
    state = evolve(save.state, world=evolve(save.state.world, rooms=cleared))
    write_save(path, game, save.header, write_state(game, state))


def measure_steps(environment: dict[str, str]) -> bool:
    """A step and its undo, which repeats the same dice and so meets no wanderer."""
    met = True
    print("A step on Delve's map: median, and its bytes")
    for size in SIZES:
        for rooms in (50, 500):
            save = f"map-{size[0]}-{rooms}"
            chart_rooms(environment["DUNGEONS_HOME"], save, rooms)
            empty = empty_key_time(environment, size)
            with Terminal([*DUNGEONS, "play", save], environment, size) as terminal:
                terminal.wait_for("Marching order")
                middle = median(key_times(terminal, ("up", "u") * 15)[::2])
                sent = median(terminal.bursts[-30::2])
            figure = f"{middle / empty:.2f}×  {sent / 1000:.1f} kB  "
            figure += f"({middle * 1000:.1f} ms against {empty * 1000:.1f})"
            good = middle / empty <= KEY_TARGET and sent < BYTES_TARGET
            met &= report(f"  {rooms} rooms at {size[0]}×{size[1]}", figure, good)
    return met


def measure_bot(environment: dict[str, str]) -> bool:
    arguments = ("sim", "expedition", "--runs", "2000", "--seed", "1", "--jobs", "1", "--json")
    results = [json.loads(run(environment, *arguments)) for _run in range(3)]
    speed = median(result["actions"] / result["seconds"] for result in results)
    return report("plain bot, one core", f"{speed:,.0f} actions a second", speed >= ACTIONS_TARGET)


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so this one may write its own.
        environment = {"DUNGEONS_HOME": home, "LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": ""}
        met, memory = measure_start(environment), 0.0
        for size in SIZES:
            keys_met, peak = measure_keys(environment, size)
            met, memory = met and keys_met, max(memory, peak)
        met &= measure_steps(environment)
        met &= report("peak memory", f"{memory:.1f} MiB", memory < MEMORY_TARGET)
        met &= measure_bot(environment)
    return not met


if __name__ == "__main__":
    sys.exit(main())
