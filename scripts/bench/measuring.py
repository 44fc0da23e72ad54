"""The yardstick, and the timing of starts and keys."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from scripts.terminal import Terminal

DUNGEONS = [str(Path(sys.executable).with_name("dungeons"))]
EMPTY = [sys.executable, str(Path(__file__).parent.with_name("empty_app.py"))]
SIZES = ((80, 24), (160, 50))
STARTS = 9

START_TARGET, KEY_TARGET, ACTIONS_TARGET, MEMORY_TARGET = 1.6, 3.0, 10_000, 70
BYTES_TARGET = 4000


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


def ratio(ours: float, empty: float) -> str:
    return f"({ours * 1000:.1f} ms against {empty * 1000:.1f})"


def measure_start(
    environment: dict[str, str], name: str, arguments: Sequence[str], ready: str, target: float
) -> bool:
    command = [*DUNGEONS, *arguments]
    pairs = [
        (start_time(EMPTY, "Keys", environment), start_time(command, ready, environment))
        for _start in range(STARTS)
    ]
    empty, ours = (median(times) for times in zip(*pairs, strict=True))
    return report(name, f"{ours / empty:.2f}×  {ratio(ours, empty)}", ours / empty <= target)
