"""Starting: to the title, to each game, and whole commands. And what an idle app costs."""

from __future__ import annotations

import time
from functools import partial
from pathlib import Path

from scripts.bench.measuring import (
    DUNGEONS,
    EMPTY,
    measure_against,
    prepare,
    report,
    run_time,
    start_time,
)
from scripts.terminal import Terminal

TITLE_TARGET, LOADED_TARGET, COMMAND_TARGET = 1.3, 1.8, 1.0
IDLE_SECONDS, IDLE_TARGET = 5, 0.0005  # what rounds to 0.0%

# For each game: the bot's moves, words of its screen, and an action that is allowed there.
GAMES = {
    "expedition": (12, "Party", "attack Brog"),
    "delve": (10, "Marching order", "go west"),
    "dmd": (30, "Borin", "say Borin Hello"),
}


def _act_time(environment: dict[str, str], save: str, action: str) -> float:
    took = run_time(environment, "act", save, action)
    run_time(environment, "act", save, "undo")
    return took


def _cpu_seconds(terminal: Terminal) -> float:
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def _measure_idle(environment: dict[str, str], save: str, ready: str) -> bool:
    shares = []
    for command, words in (([*DUNGEONS, "play", save], ready), (EMPTY, "Keys")):
        with Terminal(command, environment) as terminal:
            terminal.wait_for(words)
            time.sleep(2)
            before = _cpu_seconds(terminal)
            time.sleep(IDLE_SECONDS)
            shares.append((_cpu_seconds(terminal) - before) / IDLE_SECONDS)
    ours, empty = shares
    return report(
        "idle CPU", f"{ours:.2%}  (the empty app {empty:.2%})", ours < IDLE_TARGET + empty
    )


def measure(environment: dict[str, str]) -> bool:
    empty, met = partial(start_time, EMPTY, "Keys", environment), True
    for game, (steps, ready, action) in GAMES.items():
        save = prepare(environment, game, steps)
        play = partial(start_time, [*DUNGEONS, "play", save], ready, environment)
        met &= measure_against(f"start to a loaded game: {game}", empty, play, LOADED_TARGET)
        show = partial(run_time, environment, "show", save)
        met &= measure_against(f"show: {game}", empty, show, COMMAND_TARGET)
        act = partial(_act_time, environment, save, action)
        met &= measure_against(f"act: {game}", empty, act, COMMAND_TARGET)
    title = partial(start_time, DUNGEONS, "New game", environment)  # with a save to continue
    met &= measure_against("start to the title", empty, title, TITLE_TARGET)
    return _measure_idle(environment, save, ready) and met
