"""Times the import of two bestiaries and of a large map, and a search among the monsters."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from scripts.bench.figures import Figure, judged, ms
from scripts.bench.measuring import DUNGEONS, key_times, run
from scripts.terminal import Terminal

MONSTERS = 334
TARGET_SECONDS = {1: 1.0, 10: 5.0}  # for so many times that number
PICTURE_BYTES, MAP_SECONDS = 100 * 10**6, 10.0
SEARCH_SECONDS = 0.1  # what still feels instant
_SIZE = (80, 24)
_BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) fire damage. "
_PROSE = "The target must succeed on a saving throw or be frightened for 1 minute. " * 4
_NAMES = ("Bog Hound", "Cave Newt", "Ash Wraith", "Giant Toad", "Salt Golem")


def bestiary(path: Path, count: int) -> str:
    """Write a bestiary with about 4 kB for each creature, as real ones have."""
    creature = {
        "armor_class": [{"type": "natural", "value": 14}],
        "hit_points": 30,
        "speed": {"walk": "30 ft.", "fly": "60 ft."},
        **dict.fromkeys(("strength", "dexterity", "intelligence", "charisma"), 12),
        "challenge_rating": 2,
        "damage_resistances": ["cold", "piercing and slashing from nonmagical attacks"],
        "actions": [{"name": "Bite", "desc": _BITE + _PROSE}] * 3,
        "special_abilities": [{"name": "Dread", "desc": _PROSE}] * 6,
    }
    names = (f"{_NAMES[n % len(_NAMES)]} {n}" for n in range(count))
    path.write_text(json.dumps([{"name": name, **creature} for name in names], indent=2))
    return str(path)


def large_map(path: Path) -> str:
    lines = [[(n, 0), (n, 199)] for n in range(0, 200, 5)] + [[(0, 0), (200, 200)]]
    walls = [[{"x": x, "y": y} for x, y in line] for line in lines]
    table = {"resolution": {"map_size": {"x": 200, "y": 200}}, "line_of_sight": walls}
    path.write_text(json.dumps({**table, "image": "A" * PICTURE_BYTES}))
    return str(path)


def import_time(environment: dict[str, str], file: str) -> float:
    times = []
    for _run in range(3):
        started = time.perf_counter()
        run(environment, "import", file, "-o", f"{file}.toml", "--force")
        times.append(time.perf_counter() - started)
    return median(times)


def _figure(name: str, took: float, target: float) -> Figure:
    return Figure(name, judged(ms(took), took <= target), ms(target))


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    home = Path(environment["DUNGEONS_HOME"])
    for times, target in TARGET_SECONDS.items():
        file = bestiary(home / f"bestiary-{times}", MONSTERS * times)
        took = import_time(environment, file)
        yield _figure(f"Importing {MONSTERS * times:,} monsters", took, target)
    took = import_time(environment, large_map(home / "map"))
    yield _figure("Importing a 200×200 map of 100 MB", took, MAP_SECONDS)
    run(environment, "new", "dmd", "zoo", "--pack", f"{file}.toml")
    run(environment, "act", "zoo", "dismiss")
    with Terminal([*DUNGEONS, "play", "zoo", "--seat", "gm"], environment, _SIZE) as terminal:
        terminal.wait_for("Borin")
        opening, *typing = key_times(terminal, "Asalt 12")
    yield _figure(f"Opening the list of {MONSTERS * 10:,} monsters", opening, SEARCH_SECONDS)
    yield _figure("The slowest key of a search in it", max(typing), SEARCH_SECONDS)
