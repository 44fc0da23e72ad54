"""Measures the bots' win rates, and writes the tables of docs/game-balance.md."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache

from dungeons_tui.games.registry import load_game
from dungeons_tui.simulation.runner import Tally
from scripts.tables import DOCS, argument_parser, markdown_table, write_part

PAGE = DOCS / "game-balance.md"
SEED = "1"

_MILL, _CROWN = "--adventure the-silent-mill", "--adventure the-ember-crown"
_TALE = "--adventure the-tall-tale"
_SHIELD_WALL = "dwarf warrior priest mage"
_DELVE_PARTIES = (  # a name, the classes unless it is the default party, the depth, and the runs
    ("Cloak and Candle (the default)", "", 1, {"plain": 60, "smart": 20}),
    ("Three heroes", "warrior rogue mage", 1, {"plain": 60, "smart": 12}),
    ("The Shield Wall", _SHIELD_WALL, 1, {"plain": 60, "smart": 12}),
    *((f"The Shield Wall at depth {n}", _SHIELD_WALL, n, {"smart": 6}) for n in (2, 3, 4)),
    ("The Shield Wall at depth 5", _SHIELD_WALL, 5, {"smart": 12}),
)
_LONE_RUNS = 8
_DMD_PARTIES = (  # the same, with the runs of each adventure
    ("One hero", "fighter", 100, 20, 40),
    ("Sword and Psalm", "fighter cleric", 100, 20, 40),
    ("Loud and Far Away", "barbarian ranger bard", 100, 20, 40),
    ("The Usual Suspects (the default)", "", 100, 40, 40),
    ("Five heroes", "fighter rogue mage cleric ranger", 40, 20, 20),
    ("Six heroes", "fighter rogue mage cleric ranger barbarian", 40, 20, 20),
)
_HARD_FIGHTS = (  # the heroes' level, and the creatures
    (2, "goblin-king goblin-archer:4 acolyte:2"),
    (7, "marsh-hydra manticore:2"),
    (10, "elder-dragon war-priest:3"),
)
_BOT_GAMES = (  # the arguments, and the runs of the smart bot and of the plain one
    ("expedition --whole", 100, 500),
    ("expedition", 1000, 20_000),
    (f"dmd {_MILL}", 200, 200),
    (f"dmd {_MILL} --hero A:fighter --hero B:cleric", 100, 100),
    (f"dmd {_CROWN}", 40, 40),
)


@cache  # some figures are in two tables
def sim(arguments: str, runs: int) -> Tally:
    """Run the very command that a table shows, in a home with no packs or adventures of its own."""
    command = [sys.executable, "-m", "dungeons_tui", "sim", *arguments.split()]
    with tempfile.TemporaryDirectory() as home:
        printed = subprocess.check_output(
            [*command, "--runs", str(runs), "--seed", SEED, "--json"],
            env={**os.environ, "DUNGEONS_HOME": home},
        )
    return Tally(runs, json.loads(printed)["wins"])


def _rate(tally: Tally) -> str:
    return f"{tally.rate:.1%} ± {tally.margin * 100:.1f} ({tally.wins:,} of {tally.runs:,})"


def _heroes(classes: str) -> str:
    return " ".join(
        f"--hero {name}:{one}" for name, one in zip("ABCDEF", classes.split(), strict=False)
    )


def _code(arguments: str) -> str:
    return f"`{arguments}`" if arguments else "none"


def _table(command: str, header: list[str], rows: Iterable[list[str]]) -> str:
    told = f"The command is `dungeons sim {command} --runs N --seed {SEED}`."
    return f"{told}\n\n{markdown_table(header, rows)}"


def expedition(most: int) -> str:
    games = (("One trip", "", 20_000), ("The Epic", "--epic", 5000), ("A campaign", "--whole", 500))
    rows = (
        [name, _code(flag), _rate(sim(f"expedition {flag}".strip(), min(runs, most)))]
        for name, flag, runs in games
    )
    return _table("expedition FLAG", ["A run is", "`FLAG`", "Wins"], rows)


def expedition_jobs(most: int) -> str:
    games = (("One trip", "", 2000, 200), ("A campaign", "--whole", 500, 60))
    rows = (
        [name, _code(flag)]
        + [
            _rate(sim(f"expedition --house jobs --bot {bot} {flag}".strip(), min(runs, most)))
            for bot, runs in (("plain", plain), ("smart", smart))
        ]
        for name, flag, plain, smart in games
    )
    header = ["A run is", "`FLAG`", "`plain`", "`smart`"]
    return _table("expedition --house jobs --bot BOT FLAG", header, rows)


def delve_parties(most: int) -> str:
    rows = []
    for name, classes, depth, runs in _DELVE_PARTIES:
        party = f"{_heroes(classes)} --depth {depth}".strip()
        rates = (
            _rate(sim(f"delve {party} --bot {bot}", min(runs[bot], most))) if bot in runs else "—"
            for bot in ("plain", "smart")
        )
        rows.append([name, _code(party), *rates])
    return _table("delve PARTY --bot BOT", ["Party", "`PARTY`", "`plain`", "`smart`"], rows)


def delve_classes(most: int) -> str:
    rows = (
        [f"`{one.id}`", _rate(sim(f"delve {_heroes(one.id)} --bot smart", min(_LONE_RUNS, most)))]
        for one in load_game("delve").content.calling
    )
    return _table("delve --hero A:CLASS --bot smart", ["`CLASS`", "Wins"], rows)


def dmd(most: int) -> str:
    rows = (
        [name, _code(heroes)]
        + [
            _rate(sim(f"dmd {adventure} {heroes}".strip(), min(runs, most)))
            for adventure, runs in zip((_MILL, _CROWN, _TALE), counts, strict=True)
        ]
        for name, classes, *counts in _DMD_PARTIES
        for heroes in [_heroes(classes)]
    )
    header = ["Party", "`HEROES`", "`the-silent-mill`", "`the-ember-crown`", "`the-tall-tale`"]
    return _table("dmd --adventure ADVENTURE HEROES", header, rows)


def dmd_fights(most: int) -> str:
    rows = (
        [_code(fight)]
        + [_rate(sim(f"dmd {fight} --bot {bot}", min(30, most))) for bot in ("smart", "plain")]
        for level, foes in _HARD_FIGHTS
        for fight in [" --against ".join((f"--level {level}", *foes.split()))]
    )
    return _table("dmd FIGHT --bot BOT", ["`FIGHT`", "`smart`", "`plain`"], rows)


def bots(most: int) -> str:
    rows = (
        [
            _code(game),
            _rate(sim(f"{game} --bot smart", min(smart, most))),
            _rate(sim(game, min(plain, most))),
        ]
        for game, smart, plain in _BOT_GAMES
    )
    return _table("GAME --bot BOT", ["`GAME`", "`smart`", "`plain`"], rows)


# Each makes its table, with at most so many runs for a figure.
PARTS: dict[str, Callable[[int], str]] = {
    part.__name__: part
    for part in (expedition, expedition_jobs, delve_parties, delve_classes, dmd, dmd_fights, bots)
}


def main() -> None:
    parser = argument_parser(PARTS, PAGE)
    parser.add_argument("--runs", type=int, default=sys.maxsize, help="at most, for each figure")
    asked = parser.parse_args()
    if asked.runs < 1:
        parser.error("--runs must be above 0")
    for name in asked.parts or PARTS:
        print(f"{name}:", flush=True)
        text = PARTS[name](asked.runs)
        write_part(asked.page, name, text)
        print(text, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
