"""Import: bestiaries of two sizes, a map with a large picture, and a search among the monsters."""

from __future__ import annotations

import json
import time
from pathlib import Path
from statistics import median

from scripts.bench.measuring import DUNGEONS, empty_key_time, key_times, ratio, report, run
from scripts.terminal import Terminal

MONSTERS, TARGET_SECONDS = 334, 1.0
PICTURE_BYTES, MAP_SECONDS = 100 * 10**6, 10.0
SEARCH_SECONDS = 0.1  # what still feels instant
_SIZE = (80, 24)
_BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) fire damage. "
_PROSE = "The target must succeed on a saving throw or be frightened for 1 minute. " * 4
_NAMES = ("Bog Hound", "Cave Newt", "Ash Wraith", "Giant Toad", "Salt Golem")


def bestiary(path: Path, count: int) -> str:
    """About 4 kB a creature, as in the real files."""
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


def measure(environment: dict[str, str]) -> bool:
    home, met = Path(environment["DUNGEONS_HOME"]), True
    for times in (1, 10):
        file = bestiary(home / f"bestiary-{times}", MONSTERS * times)
        took = import_time(environment, file)
        name = f"import {MONSTERS * times} monsters"
        met &= report(name, f"{took:.2f} s", took <= TARGET_SECONDS * times)
    took = import_time(environment, large_map(home / "map"))
    met &= report("import a 200×200 map of 100 MB", f"{took:.2f} s", took <= MAP_SECONDS)
    run(environment, "new", "dmd", "zoo", "--pack", f"{file}.toml")
    run(environment, "act", "zoo", "dismiss")
    empty = empty_key_time(environment, _SIZE)
    with Terminal([*DUNGEONS, "play", "zoo", "--seat", "gm"], environment, _SIZE) as terminal:
        terminal.wait_for("Borin")
        opening, *typing = key_times(terminal, "asalt 12")
    for name, took in (("open the list of", opening), ("the slowest key among", max(typing))):
        name = f"{name} {MONSTERS * 10} monsters"
        met &= report(name, ratio(took, empty), took <= SEARCH_SECONDS)
    return met
