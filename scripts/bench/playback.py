"""Measures what playing events out costs: the first answer to a key, and bytes a second."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from dungeons_tui.games.delve.phases.fight import Fight as DelveFight
from dungeons_tui.games.expedition.phases.fight import Fight
from scripts.bench.figures import Figure, judged, ms
from scripts.bench.measuring import DUNGEONS, SIZES, key_times, prepare, run, size_name
from scripts.terminal import Terminal

BYTES_TARGET = 60_000  # a second
_ROUNDS = 9
_WOLVES = ("dismiss", "add wolf 7", "battle enemies")


def _saves(environment: dict[str, str]) -> Iterator[tuple[str, list[str], str, str]]:
    """Yield a name, the arguments of `play`, words on its screen, and the key to press."""
    yield (
        "Expedition: everyone attacks",
        [prepare(environment, "expedition", Fight)],
        "Log",
        "enter",
    )
    yield "Delve: a blow", [prepare(environment, "delve", DelveFight)], "Log", "a"
    run(environment, "new", "dmd", save := "wolves", "--seed", "1")
    for order in _WOLVES:
        run(environment, "act", save, order, "--seat", "gm")
    yield "DmD: seven wolves take their turns", [save, "--seat", "gm"], "Log", "N"


def _busiest_second(terminal: Terminal, key: str) -> int:
    terminal.send(key)
    arrivals = []
    while came := terminal.listen(1.5, 0):
        arrivals.append((came, terminal.bursts[-1]))
    return max(
        sum(size for at, size in arrivals if start <= at < start + 1) for start, _ in arrivals
    )


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    settings = Path(environment["DUNGEONS_HOME"], "settings.toml")
    usual = settings.read_text()
    try:
        for name, arguments, ready, key in list(_saves(environment)):
            for size in SIZES:
                answers, sent = {}, 0
                for pace in ("off", "normal"):
                    settings.write_text(f'forecasts = false\nhints = false\npace = "{pace}"\n')
                    with Terminal([*DUNGEONS, "play", *arguments], environment, size) as terminal:
                        terminal.wait_for(ready)
                        answers[pace] = median(key_times(terminal, [key] * _ROUNDS, undo="u"))
                        sent = _busiest_second(terminal, key)
                        terminal.send("u")
                        terminal.listen(2, 0.3)
                rate = judged(f"{sent / 1000:.0f} kB", sent < BYTES_TARGET)
                figures = f"{ms(answers['normal'])} against {ms(answers['off'])}, {rate}"
                yield Figure(name, figures, f"{BYTES_TARGET // 1000} kB", size_name(size))
    finally:
        settings.write_text(usual)
