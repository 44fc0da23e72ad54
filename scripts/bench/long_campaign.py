"""Times a campaign of ten adventures and 20,000 actions against one that has just begun."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from dungeons_tui.campaign import revising
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import Options
from scripts.bench.figures import Figure, ratio
from scripts.bench.measuring import (
    DUNGEONS,
    SIZES,
    compare_in_turns,
    key_times,
    run_time,
    start_time,
)
from scripts.terminal import Terminal

ADVENTURES, ACTIONS, FEW_ACTIONS = 10, 20_000, 200
OPENING_TARGET, KEY_TARGET = 1.3, 1.2
_BUNDLED = ("the-silent-mill", "the-ember-crown")
_ROUNDS, _KEYS = 5, "64" * 5


def played(home: str, adventures: int, actions: int) -> Path:
    """Make a campaign of the bundled adventures in turn, the last of which is the Silent Mill.

    Each is played for its share of the actions, and the party is taken to all its locations.
    """
    names = [*islice(cycle(_BUNDLED), adventures)][::-1]
    path = Path(home, "saves", f"adventures-{adventures}.toml")
    setup = Setup(("Ann:fighter",), adventure=names[0])
    with Campaign.create(path, load_game("dmd"), setup, Options(), "1") as campaign:
        campaign.remember_seat(PARTY)
        for number, name in enumerate(names):
            if number:
                campaign.command("finish victory", GM)
                prepared = revising.from_name(campaign.game, campaign.state.world, name, again=True)
                assert prepared, "it is begun anew"
                campaign.adopt(prepared, GM)
            _play(campaign, actions // adventures, tour=number < adventures - 1)
    return path


def _play(campaign: Campaign, actions: int, *, tour: bool) -> None:
    def settle() -> None:
        while campaign.state.scenes[0].questions or campaign.state.world.fighting:
            campaign.command("dismiss" if campaign.state.scenes[0].questions else "peace", GM)

    settle()
    x, y = campaign.state.world.leader.at
    for step in islice(cycle((f"move Ann {x + 1},{y}", f"move Ann {x},{y}")), actions):
        campaign.command(step, GM)
        settle()
    for here in campaign.game.content.adventure.location if tour else ():
        campaign.command(f"send {here.id}", GM)
        settle()


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    home = environment["DUNGEONS_HOME"]
    saves = [played(home, *size).stem for size in ((1, FEW_ACTIONS), (ADVENTURES, ACTIONS))]
    short, long = ([*DUNGEONS, "play", save] for save in saves)
    starts = (partial(start_time, command, "Ann", environment) for command in (short, long))
    shows = (partial(run_time, environment, "show", save) for save in saves)
    for name, (one, ten) in (("Opening the app", starts), ("The command `show`", shows)):
        yield Figure(name, compare_in_turns(one, ten, OPENING_TARGET), f"{OPENING_TARGET}×")
    with (
        Terminal(short, environment, SIZES[-1]) as young,
        Terminal(long, environment, SIZES[-1]) as old,
    ):
        times: dict[Terminal, list[float]] = {young: [], old: []}
        for terminal in times:
            terminal.wait_for("Ann")
        for terminal in [young, old] * _ROUNDS:  # in turns, so a slow spell falls on both
            times[terminal] += key_times(terminal, _KEYS)
    few, many = map(median, times.values())
    yield Figure("A step", ratio(many, few, KEY_TARGET), f"{KEY_TARGET}×")
