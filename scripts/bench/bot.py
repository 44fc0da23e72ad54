"""Times Expedition's plain bot, on one core and on two."""

from __future__ import annotations

import json
from collections.abc import Iterator
from statistics import median

from scripts.bench.figures import Figure, judged
from scripts.bench.measuring import run

ACTIONS_TARGET, TWO_CORES_TARGET = 20_000, 1.8


def _speed(environment: dict[str, str], jobs: int) -> float:
    arguments = ("--runs", str(4000 * jobs), "--seed", "1", "--jobs", str(jobs), "--json")
    result = json.loads(run(environment, "sim", "expedition", *arguments))
    return float(result["actions"] / result["seconds"])


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    pairs = [(_speed(environment, 1), _speed(environment, 2)) for _run in range(3)]
    one, two = (median(speeds) for speeds in zip(*pairs, strict=True))
    speed = judged(f"{one:,.0f}", one >= ACTIONS_TARGET)
    yield Figure("Actions a second on one core", speed, f"at least {ACTIONS_TARGET:,}")
    gain = judged(f"{two / one:.2f}×", two / one >= TWO_CORES_TARGET)
    yield Figure("Two cores against one", gain, f"at least {TWO_CORES_TARGET}×")
