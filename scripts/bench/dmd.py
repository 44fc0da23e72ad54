"""DmD: a move on the grid under fog of war, and the start of a loaded game."""

from __future__ import annotations

from pathlib import Path
from random import Random
from statistics import median

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options
from dungeons_tui.content.codec import Codec
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Words
from dungeons_tui.games import load_game
from dungeons_tui.games.dmd import generating
from dungeons_tui.games.dmd.adventure import FORMAT, Adventure, Placed
from dungeons_tui.games.dmd.ground import Ground
from dungeons_tui.ui.dmd.keys import WAYS
from scripts.bench.measuring import (
    DUNGEONS,
    KEY_TARGET,
    SIZES,
    empty_key_time,
    key_times,
    measure_start,
    ratio,
    report,
    run,
)
from scripts.terminal import Terminal

START_TARGET = 2.0
MAPS = ((60, 40, 20, KEY_TARGET), (200, 200, 200, 2 * KEY_TARGET))  # with creatures, and a target
_STEPS = 30
_DIGITS = {way: key for key, way in WAYS.items() if key.isdigit()}


def woodland(home: str, name: str, width: int, height: int, creatures: int) -> list[str]:
    """A campaign among trees and harmless folk. Returns the keys of a walk into the unseen."""
    here = generating.generate("forest", width, height, 1)
    ground = Ground(here.rows, frozenset(), here.sight)
    cells = list(ground.outwards(here.entrance, lambda _cell: False))
    path = (ground.route(here.entrance, cells[-1], ()) or [])[:_STEPS]
    spots = Random(1).sample([cell for cell in cells[30:] if cell not in path], creatures)
    folk = tuple(Placed("commoner", at, side="allies", bystander=True) for at in spots)
    file = Path(home, f"{name}.toml")
    adventures.write(
        file, Codec().write(Adventure(FORMAT, Words(name), (evolve(here, creature=folk),)))
    )
    save, setup = Path(home, "saves", f"{name}.toml"), Setup(adventure=str(file))
    with Campaign.create(save, load_game("dmd"), setup, Options(), "1") as campaign:
        campaign.sit_as(PARTY)
    steps = zip((here.entrance, *path), path, strict=False)
    return [_DIGITS[to[0] - at[0], to[1] - at[1]] for at, to in steps]


def measure(environment: dict[str, str]) -> bool:
    run(environment, "new", "dmd", "mill", "--seed", "1")
    run(environment, "auto", "mill", "--steps", "30")
    met = measure_start(environment, "start to a DmD game", ("play", "mill"), "Borin", START_TARGET)
    print("A move on DmD's grid: median, and its bytes")
    for size in SIZES:
        for width, height, creatures, target in MAPS:
            save = f"grid-{size[0]}-{width}"
            walk = woodland(environment["DUNGEONS_HOME"], save, width, height, creatures)
            empty = empty_key_time(environment, size)
            with Terminal([*DUNGEONS, "play", save], environment, size) as terminal:
                terminal.wait_for("Borin")
                middle = median(key_times(terminal, walk))
                sent = median(terminal.bursts[-len(walk) :])
            figure = f"{middle / empty:.2f}×  {sent / 1000:.1f} kB  {ratio(middle, empty)}"
            name = f"  {width}×{height}, {creatures} creatures, at {size[0]}×{size[1]}"
            met &= report(name, figure, middle / empty <= target)
    return met
