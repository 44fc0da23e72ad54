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
from unittest.mock import patch

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.records import Phase
from dungeons_tui.engine.state import PARTY
from scripts.bench.figures import Figure, judged, ms, ratio
from scripts.terminal import Terminal

DUNGEONS = [str(Path(sys.executable).with_name("dungeons"))]
EMPTY = [sys.executable, str(Path(__file__).parent.with_name("empty_app.py"))]
SIZES = ((80, 24), (160, 50))
STARTS = 9

KEY_TARGET = 2.5  # for the median
MEMORY_TARGET = 70
BYTES_TARGETS = dict(zip(SIZES, (4000, 12_000), strict=True))
_WITHIN_A_PAINT, _AFTER_A_KEY = 0.002, 0.06  # the longest pauses, in seconds

_saves = count(1)


def run(environment: dict[str, str], *arguments: str) -> str:
    command = [*DUNGEONS, *arguments]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def run_time(environment: dict[str, str], *arguments: str) -> float:
    started = time.perf_counter()
    run(environment, *arguments)
    return time.perf_counter() - started


def start_time(
    command: Sequence[str], ready: str, environment: dict[str, str], key: str = "tab"
) -> float:
    """Time a start, up to the answer to a key that is sent as soon as these words appear."""
    with Terminal(command, environment, SIZES[-1]) as terminal:
        while ready.encode() not in terminal.received:
            if not terminal.listen(60, 0):
                raise RuntimeError(f"“{ready}” did not appear on this screen:\n{terminal.text}")
        terminal.listen(_WITHIN_A_PAINT, _WITHIN_A_PAINT)  # the rest of that paint
        return _answer(terminal, key, quiet=0.3) - terminal.started


def _answer(terminal: Terminal, key: str, quiet: float) -> float:
    """Send a key, and return when the last byte came before a pause of this length."""
    terminal.send(key)
    painted = terminal.listen(5, quiet)
    if painted is None:
        raise RuntimeError(f"The key {key} changed nothing on this screen:\n{terminal.text}")
    return painted


class Answer(NamedTuple):
    seconds: float  # to the last byte of the first paint
    sent: int  # bytes, in all


def key_answers(terminal: Terminal, keys: Sequence[str], undo: str = "") -> list[Answer]:
    """Press each key. `undo` follows each one untimed, and so ends any animation."""
    terminal.listen(0.4, 0.4)
    answers = []
    for at, key in enumerate(keys):
        time.sleep(at * 0.0037 % 0.017)  # out of step with the frame timer
        before, sent = len(terminal.received), time.perf_counter()
        seconds = _answer(terminal, key, _WITHIN_A_PAINT) - sent
        terminal.listen(_AFTER_A_KEY / 2, 0 if undo else _AFTER_A_KEY)
        answers.append(Answer(seconds, len(terminal.received) - before))
        if undo:
            _answer(terminal, undo, 2 * _AFTER_A_KEY)
    return answers


def key_times(terminal: Terminal, keys: Sequence[str], undo: str = "") -> list[float]:
    return [answer.seconds for answer in key_answers(terminal, keys, undo)]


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


def prepare(environment: dict[str, str], game: str, phase: type[Phase], moves: int = 0) -> str:
    """Make a campaign, and return its name.

    The bot makes at least so many moves, and stops in this phase with no question open.
    """
    run(environment, "new", game, save := f"{game}-{next(_saves)}", "--seed", "1")
    path = Path(environment["DUNGEONS_HOME"], "saves", f"{save}.toml")
    with patch.dict(os.environ, environment), Campaign.open(path) as campaign:
        for made in count():
            view = campaign.view(PARTY)
            if made >= moves and isinstance(view.phase, phase) and not view.questions:
                break
            campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
    return save


class Situation(NamedTuple):
    """Lists some keys to time on one screen, and the keys that lead to that screen."""

    name: str
    ready: str  # words that are on the screen once it is drawn
    keys: Sequence[str]
    before: Sequence[str] = ()
    seat: str = "party"
    on_a_map: bool = False  # so there is a target for its bytes
    undo: str = ""  # the key that takes each of `keys` back


def measure_keys(
    environment: dict[str, str], size: tuple[int, int], save: str, situation: Situation
) -> Figure:
    """Time a situation's keys against the empty app's, and note their bytes and the memory."""
    empty = empty_key_time(environment, size)
    with Terminal([*DUNGEONS, "play", save, "--seat", situation.seat], environment, size) as screen:
        screen.wait_for(situation.ready)
        screen.send(*situation.before)
        times, sizes = zip(*key_answers(screen, situation.keys, situation.undo), strict=True)
        sent, memory = median(sizes), peak_memory(screen)
    middle, slow = median(times) / empty, quantiles(times, n=20, method="inclusive")[-1] / empty
    numbers = [
        f"{judged(f'{middle:.2f}×', middle <= KEY_TARGET)} ({ms(median(times))}; {slow:.1f}×)",
        judged(f"{memory:.0f} MiB", memory < MEMORY_TARGET),
    ]
    target = f"{KEY_TARGET:g}×, {MEMORY_TARGET} MiB"
    if situation.on_a_map:
        numbers.append(judged(f"{sent / 1000:.1f} kB", sent < BYTES_TARGETS[size]))
        target += f", {' or '.join(str(most // 1000) for most in BYTES_TARGETS.values())} kB"
    return Figure(situation.name, ", ".join(numbers), target, size_name(size))
