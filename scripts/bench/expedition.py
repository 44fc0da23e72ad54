"""Expedition: keys on every screen, memory, and the bot."""

from __future__ import annotations

import json
from collections.abc import Sequence
from statistics import median, quantiles

from scripts.bench.measuring import (
    ACTIONS_TARGET,
    DUNGEONS,
    KEY_TARGET,
    MEMORY_TARGET,
    SIZES,
    START_TARGET,
    empty_key_time,
    key_times,
    measure_start,
    peak_memory,
    ratio,
    report,
    run,
)
from scripts.terminal import Terminal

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
        figure += ratio(middle, empty)
        met &= report(f"  {name}", figure, middle / empty <= KEY_TARGET)
    return met, memory


def measure_bot(environment: dict[str, str]) -> bool:
    arguments = ("sim", "expedition", "--runs", "2000", "--seed", "1", "--jobs", "1", "--json")
    results = [json.loads(run(environment, *arguments)) for _run in range(3)]
    speed = median(result["actions"] / result["seconds"] for result in results)
    return report("plain bot, one core", f"{speed:,.0f} actions a second", speed >= ACTIONS_TARGET)


def measure(environment: dict[str, str]) -> bool:
    met, memory = measure_start(environment, "start to title", (), "New game", START_TARGET), 0.0
    for size in SIZES:
        keys_met, peak = measure_keys(environment, size)
        met, memory = met and keys_met, max(memory, peak)
    met &= report("peak memory", f"{memory:.1f} MiB", memory < MEMORY_TARGET)
    return measure_bot(environment) and met
