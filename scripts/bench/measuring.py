"""Times the real program from outside: its starts, its commands and its keys."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from scripts.bench.figures import Figure, judged, ms, ratio
from scripts.terminal import Terminal

DUNGEONS = [str(Path(sys.executable).with_name("dungeons"))]
EMPTY = [sys.executable, str(Path(__file__).parent.with_name("empty_app.py"))]
SIZES = ((80, 24), (160, 50))
STARTS = 9

KEY_TARGET, SLOW_KEY_TARGET = 2.0, 4.0  # for the median and the 95th percentile
MEMORY_TARGET = 60
BYTES_TARGETS = dict(zip(SIZES, (4000, 12_000), strict=True))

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
    """Time each key, from sending it to the last byte that it causes."""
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


def compare_in_turns(
    baseline: Callable[[], float], timed: Callable[[], float], target: float
) -> str:
    """Time two things alternately, so that a slow spell of the machine falls on both."""
    pairs = [(baseline(), timed()) for _start in range(STARTS)]
    other, ours = (median(times) for times in zip(*pairs, strict=True))
    return ratio(ours, other, target)


def size_name(size: tuple[int, int]) -> str:
    return f"{size[0]}×{size[1]}"


def prepare(environment: dict[str, str], game: str, steps: int) -> str:
    """Make a campaign, let the bot take so many steps in it, and return its name."""
    save = f"{game}-{next(_saves)}"
    run(environment, "new", game, save, "--seed", "1")
    run(environment, "auto", save, "--steps", str(steps))
    return save


class Situation(NamedTuple):
    """Some keys to time on one screen, and the keys that lead to that screen."""

    name: str
    ready: str  # words that are on the screen once it is drawn
    keys: Sequence[str]
    before: Sequence[str] = ()
    seat: str = "party"
    on_a_map: bool = False  # so there is a target for its bytes


def measure_keys(
    environment: dict[str, str], size: tuple[int, int], save: str, situation: Situation
) -> Figure:
    """Time a situation's keys against the empty app's, and note their bytes and the memory."""
    empty = empty_key_time(environment, size)
    with Terminal([*DUNGEONS, "play", save, "--seat", situation.seat], environment, size) as screen:
        screen.wait_for(situation.ready)
        screen.send(*situation.before)
        times = key_times(screen, situation.keys)
        sent, memory = median(screen.bursts[-len(times) :]), peak_memory(screen)
    middle, slow = median(times) / empty, quantiles(times, n=20, method="inclusive")[-1] / empty
    numbers = [
        f"{judged(f'{middle:.2f}×', middle <= KEY_TARGET)} ({ms(median(times))})",
        judged(f"{slow:.2f}×", slow <= SLOW_KEY_TARGET),
        judged(f"{memory:.0f} MiB", memory < MEMORY_TARGET),
    ]
    target = f"{KEY_TARGET:g}×, {SLOW_KEY_TARGET:g}×, {MEMORY_TARGET} MiB"
    if situation.on_a_map:
        numbers.append(judged(f"{sent / 1000:.1f} kB", sent < BYTES_TARGETS[size]))
        target += f", {' or '.join(str(most // 1000) for most in BYTES_TARGETS.values())} kB"
    return Figure(situation.name, ", ".join(numbers), target, size_name(size))
