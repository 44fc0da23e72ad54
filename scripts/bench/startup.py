"""Times starts to the title and to each game, and whole commands, and measures idle CPU."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from dungeons_tui.games.delve.phases.exploring import Exploring
from dungeons_tui.games.dmd.phases.free_play import Free
from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.registry import load_game
from scripts.bench.figures import Figure, judged
from scripts.bench.measuring import (
    DUNGEONS,
    EMPTY,
    compare_in_turns,
    prepare,
    run_time,
    start_time,
)
from scripts.terminal import Terminal

TITLE_TARGET, LOADED_TARGET, COMMAND_TARGET = 1.3, 1.8, 1.0
IDLE_SECONDS, IDLE_TARGET = 5, 0.0005  # what rounds to 0.0%

# For each game: the phase to open in, words of its screen, and an action that is allowed there.
GAMES = {
    "expedition": (Fight, "Party", "attack Brog"),
    "delve": (Exploring, "Marching order", "go north"),
    "dmd": (Free, "Borin", "search Borin"),
}


def _act_time(environment: dict[str, str], save: str, action: str) -> float:
    took = run_time(environment, "act", save, action)
    run_time(environment, "act", save, "undo")
    return took


def _after_a_first_run(
    command: list[str], ready: str, environment: dict[str, str], key: str = "tab"
) -> Callable[[], float]:
    """Return what times a start. A timed one is killed, so one that quits fills the code cache."""
    with Terminal(command, environment) as terminal:
        terminal.wait_for(ready)
        terminal.send("ctrl+q")
        terminal.wait_for_exit()
    return partial(start_time, command, ready, environment, key)


def _cpu_seconds(terminal: Terminal) -> float:
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def _measure_idle(environment: dict[str, str], save: str, ready: str) -> Figure:
    shares = []
    for command, words in (([*DUNGEONS, "play", save], ready), (EMPTY, "Keys")):
        with Terminal(command, environment) as terminal:
            terminal.wait_for(words)
            time.sleep(2)
            before = _cpu_seconds(terminal)
            time.sleep(IDLE_SECONDS)
            shares.append((_cpu_seconds(terminal) - before) / IDLE_SECONDS)
    ours, empty = shares
    text = f"{judged(f'{ours:.2%}', ours < IDLE_TARGET + empty)} against {empty:.2%}"
    return Figure("Idle CPU in a game", text, "no more")


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    empty = partial(start_time, EMPTY, "Keys", environment)

    def figure(name: str, timed: Callable[[], float], target: float) -> Figure:
        return Figure(name, compare_in_turns(empty, timed, target), f"{target:g}×")

    for game, (phase, ready, action) in GAMES.items():
        save, name = prepare(environment, game, phase), load_game(game).name.en
        play = _after_a_first_run([*DUNGEONS, "play", save], ready, environment)
        yield figure(f"{name}: to a loaded game", play, LOADED_TARGET)
        yield figure(
            f"{name}: `show`", partial(run_time, environment, "show", save), COMMAND_TARGET
        )
        yield figure(
            f"{name}: `act`", partial(_act_time, environment, save, action), COMMAND_TARGET
        )
    # By now there is a save to continue.
    title = _after_a_first_run(DUNGEONS, "New game", environment, "down")
    yield figure("To the title screen", title, TITLE_TARGET)
    yield _measure_idle(environment, save, ready)
