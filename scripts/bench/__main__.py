"""Runs the parts of the benchmark, and writes each one's table into docs/performance.md."""

from __future__ import annotations

import os
import platform
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from dungeons_tui.workers import cores
from scripts.bench import (
    bot,
    browsers,
    coach,
    delve,
    dmd,
    dmd_limits,
    expedition,
    history,
    hosting,
    importing,
    long_campaign,
    long_games,
    loop_blocking,
    playback,
    startup,
)
from scripts.bench.figures import Figure, as_table
from scripts.tables import DOCS, argument_parser, write_part

PAGE = DOCS / "performance.md"
PARTS: dict[str, Callable[[dict[str, str]], Iterable[Figure]]] = {
    "startup": startup.measure,
    "expedition": expedition.measure,
    "delve": delve.measure,
    "dmd": dmd.measure,
    "playback": playback.measure,
    "dmd_limits": dmd_limits.measure,
    "history": history.measure,
    "long_games": long_games.measure,
    "long_campaign": long_campaign.measure,
    "hosting": hosting.measure,
    "browsers": browsers.measure,
    "loop_blocking": loop_blocking.measure,
    "importing": importing.measure,
    "bot": bot.measure,
    "coach": coach.measure,
}


def _run_part(name: str, environment: dict[str, str], page: Path) -> bool:
    """Measure one part and write its table. Return whether it met all its targets."""
    machine = f"Python {platform.python_version()} on {cores()} cores of {platform.system()}"
    conditions = f"Measured with {machine}, with a load of {os.getloadavg()[0]:.1f} at the start."
    figures = []
    for figure in PARTS[name](environment):
        print(f"{name}: {figure.measure}; {figure.column}: {figure.text}", flush=True)
        figures.append(figure)
    write_part(page, name, f"{as_table(figures)}\n\n{conditions}")
    return not any(figure.missed for figure in figures)


def main() -> None:
    asked = argument_parser(PARTS, PAGE).parse_args()
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so this one may write its own.
        environment = {"DUNGEONS_HOME": home, "LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": ""}
        # A forecast paints its own figures as they come, which would pass for a key's answer.
        Path(home, "settings.toml").write_text("forecasts = false\n")
        names = dict.fromkeys(asked.parts or PARTS)
        missed = [name for name in names if not _run_part(name, environment, asked.page)]
    if missed:
        sys.exit(f"The tables are written. Some targets were missed in: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
