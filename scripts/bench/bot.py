"""Expedition's plain bot, on one core and on two."""

from __future__ import annotations

import json
from statistics import median

from scripts.bench.measuring import report, run

ACTIONS_TARGET, TWO_CORES_TARGET = 20_000, 1.8


def _speed(environment: dict[str, str], jobs: int) -> float:
    arguments = ("--runs", str(4000 * jobs), "--seed", "1", "--jobs", str(jobs), "--json")
    result = json.loads(run(environment, "sim", "expedition", *arguments))
    return float(result["actions"] / result["seconds"])


def measure(environment: dict[str, str]) -> bool:
    pairs = [(_speed(environment, 1), _speed(environment, 2)) for _run in range(3)]
    one, two = (median(speeds) for speeds in zip(*pairs, strict=True))
    met = report("plain bot, one core", f"{one:,.0f} actions a second", one >= ACTIONS_TARGET)
    return report("on two cores", f"{two / one:.2f}×", two / one >= TWO_CORES_TARGET) and met
