"""The yardstick, and the timing of starts and keys."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from scripts.terminal import Terminal

DUNGEONS = [str(Path(sys.executable).with_name("dungeons"))]
EMPTY = [sys.executable, str(Path(__file__).parent.with_name("empty_app.py"))]
SIZES = ((80, 24), (160, 50))
STARTS = 9

KEY_TARGET, SLOW_KEY_TARGET = 2.0, 4.0  # for the median and the 95th percentile
BYTES_TARGET, MEMORY_TARGET = 3000, 60

_saves = count(1)


def run(environment: dict[str, str], *arguments: str) -> str:
    command = [*DUNGEONS, *arguments]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def run_time(environment: dict[str, str], *arguments: str) -> float:
    started = time.perf_counter()
    run(environment, *arguments)
    return time.perf_counter() - started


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
    print(f"{measure:54}{figure}{'' if met else '   MISSED'}", flush=True)
    return met


def ratio(ours: float, empty: float) -> str:
    return f"({ours * 1000:.1f} ms against {empty * 1000:.1f})"


def measure_against(
    name: str, yardstick: Callable[[], float], timed: Callable[[], float], target: float
) -> bool:
    """In turns, so that a slow spell of the machine falls on both."""
    pairs = [(yardstick(), timed()) for _start in range(STARTS)]
    other, ours = (median(times) for times in zip(*pairs, strict=True))
    return report(name, f"{ours / other:.2f}×  {ratio(ours, other)}", ours / other <= target)


def prepare(environment: dict[str, str], game: str, steps: int) -> str:
    """A new campaign after this many of the bot's moves. Returns its name."""
    save = f"{game}-{next(_saves)}"
    run(environment, "new", game, save, "--seed", "1")
    run(environment, "auto", save, "--steps", str(steps))
    return save


class Situation(NamedTuple):
    name: str
    ready: str  # words that are on the screen once it is drawn
    keys: Sequence[str]
    before: Sequence[str] = ()
    seat: str = "party"
    on_a_map: bool = False  # so there is a target for its bytes


def measure_keys(
    environment: dict[str, str], size: tuple[int, int], save: str, situation: Situation
) -> bool:
    empty = empty_key_time(environment, size)
    with Terminal([*DUNGEONS, "play", save, "--seat", situation.seat], environment, size) as screen:
        screen.wait_for(situation.ready)
        screen.send(*situation.before)
        times = key_times(screen, situation.keys)
        sent, memory = median(screen.bursts[-len(times) :]), peak_memory(screen)
    middle, slow = median(times) / empty, quantiles(times, n=20, method="inclusive")[-1] / empty
    figure = f"{middle:.2f}×  {slow:.2f}×  {sent / 1000:4.1f} kB  {memory:.0f} MiB  "
    met = middle <= KEY_TARGET and slow <= SLOW_KEY_TARGET and memory < MEMORY_TARGET
    met &= sent < BYTES_TARGET or not situation.on_a_map
    return report(f"  {situation.name}", figure + ratio(median(times), empty), met)


def sizes(game: str) -> Iterator[tuple[int, int]]:
    for size in SIZES:
        print(f"{game} at {size[0]}×{size[1]}: median, 95th percentile, bytes, peak memory")
        yield size
