"""Times a key in the app after 20,000 actions of one kind, against the same key after 200."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.dmd.model.adventure import FORMAT
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import Options
from scripts.bench.figures import Figure, ratio
from scripts.bench.measuring import DUNGEONS, SIZES, key_times
from scripts.terminal import Terminal

SHORT, LONG, TARGET = 200, 20_000, 1.2
# For each kind, the commands to repeat, and how many of them make one action of that kind.
KINDS = {
    "steps": (("move Ann 2,1", "move Ann 1,1"), 1),
    "talk": (("say Ann The road goes on, and so do we.",), 1),
    "undos": (("move Ann 2,1", "undo"), 2),
}
_ROUNDS, _KEYS = 5, "64" * 5
_YARD = {"id": "yard", "name": "Yard", "map": "\n".join(["." * 6] * 3), "entrance": [1, 1]}


@cache  # the parts of one run share them
def played(home: str, kind: str, actions: int) -> Path:
    """Make a DmD campaign with so many actions of a kind, which leave its hero where she began."""
    game = load_game("dmd").with_adventure({"format": FORMAT, "name": "Yard", "location": [_YARD]})
    path, (commands, each) = Path(home, "saves", f"{kind}-{actions}.toml"), KINDS[kind]
    with Campaign.create(path, game, Setup(("Ann:fighter",)), Options(), "1") as campaign:
        campaign.remember_seat(PARTY)
        for command in islice(cycle(commands), actions * each):
            campaign.command(command, PARTY)
    return path


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for kind in KINDS:
        saves = (played(environment["DUNGEONS_HOME"], kind, count) for count in (SHORT, LONG))
        commands = [[*DUNGEONS, "play", save.stem] for save in saves]
        with (
            Terminal(commands[0], environment, SIZES[-1]) as young,
            Terminal(commands[1], environment, SIZES[-1]) as old,
        ):
            times: dict[Terminal, list[float]] = {young: [], old: []}
            for terminal in times:
                terminal.wait_for("Ann")
            for terminal in [young, old] * _ROUNDS:  # in turns, so a slow spell falls on both
                times[terminal] += key_times(terminal, _KEYS)
        short, long = map(median, times.values())
        yield Figure(kind.title(), ratio(long, short, TARGET), f"{TARGET}×")
