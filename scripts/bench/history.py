"""Times a long campaign against a short one that has come to the same state."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import Options
from scripts.bench.figures import Figure
from scripts.bench.measuring import DUNGEONS, compare_in_turns, key_times, run_time, start_time
from scripts.terminal import Terminal

SHORT, LONG, TARGET = 1_000, 10_000, 1.2
_BACK_AND_FORTH = ("give Brog Mira 1", "give Mira Brog 1")


def _play(home: str, actions: int) -> str:
    path = Path(home, "saves", f"history-{actions}.toml")
    with Campaign.create(path, load_game("expedition"), Setup(), Options(), "1") as campaign:
        for action in islice(cycle(_BACK_AND_FORTH), actions):
            campaign.command(action, PARTY)
    return path.stem


def _opening(environment: dict[str, str], save: str) -> float:
    return start_time([*DUNGEONS, "play", save], "Party", environment)


def _acting(environment: dict[str, str], save: str) -> float:
    return median(run_time(environment, "act", save, action) for action in _BACK_AND_FORTH)


def _buying(environment: dict[str, str], save: str) -> float:
    with Terminal([*DUNGEONS, "play", save], environment) as terminal:
        terminal.wait_for("Party")
        terminal.send("s")
        return median(key_times(terminal, ("enter",) * 6, undo="u"))


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    saves = [_play(environment["DUNGEONS_HOME"], actions) for actions in (SHORT, LONG)]
    timings: dict[str, Callable[[dict[str, str], str], float]] = {
        "Opening the app": _opening,
        "The command `act`": _acting,
        "An action in the app": _buying,
    }
    for name, timing in timings.items():
        short, long = (partial(timing, environment, save) for save in saves)
        yield Figure(name, compare_in_turns(short, long, TARGET), f"{TARGET}×")
