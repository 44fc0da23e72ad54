"""Times keys on each of DmD's screens, and a step on the grid under fog of war."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from random import Random

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.codec import Codec
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import map_generator
from dungeons_tui.games.dmd.map.grid import MapGrid
from dungeons_tui.games.dmd.model.adventure import FORMAT, Adventure, Placed
from dungeons_tui.games.dmd.phases.fight import Battle
from dungeons_tui.games.dmd.phases.free_play import Free
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import Options
from dungeons_tui.ui.games.dmd.keys import WAYS
from scripts.bench.figures import Figure
from scripts.bench.measuring import SIZES, Situation, measure_keys, prepare

_READY = "Borin"
_BACK_AND_FORTH = ("left", "left", "right", "right") * 10
SITUATIONS = (
    (Free, Situation("Inventory: moving in the list", _READY, ("down",) * 40, ("i",))),
    (Battle, Situation("Battle: the next target", _READY, ("t",) * 40)),
    (Battle, Situation("Battle: a turn's end", _READY, ("e",) * 20, undo="u")),
    (Battle, Situation("The GM's cursor", _READY, _BACK_AND_FORTH, seat="gm", on_a_map=True)),
)
MAPS = ((60, 40, 20), (200, 200, 200))  # with their creatures
_STEPS = 30
_DIGITS = {way: key for key, way in WAYS.items() if key.isdigit()}


def forest_campaign(home: str, name: str, width: int, height: int, creatures: int) -> list[str]:
    """Make a campaign in a peopled forest, and return the keys of a walk into the unseen."""
    here = map_generator.generate("forest", width, height, 1)
    ground = MapGrid(here.rows, frozenset(), here.sight)
    cells = list(ground.outwards(here.entrance, lambda _cell: False))
    path = (ground.route(here.entrance, cells[-1], ()) or [])[:_STEPS]
    spots = Random(1).sample([cell for cell in cells[30:] if cell not in path], creatures)
    folk = tuple(Placed("commoner", at, side="allies", bystander=True) for at in spots)
    file = Path(home, f"{name}.toml")
    adventures.write(
        file, Codec().write(Adventure(FORMAT, Localized(name), (evolve(here, creature=folk),)))
    )
    save, setup = Path(home, "saves", f"{name}.toml"), Setup(adventure=str(file))
    with Campaign.create(save, load_game("dmd"), setup, Options(), "1") as campaign:
        campaign.remember_seat(PARTY)
    steps = zip((here.entrance, *path), path, strict=False)
    return [_DIGITS[to[0] - at[0], to[1] - at[1]] for at, to in steps]


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        for phase, situation in SITUATIONS:
            yield measure_keys(environment, size, prepare(environment, "dmd", phase), situation)
        for width, height, creatures in MAPS:
            save = f"grid-{size[0]}-{width}"
            keys = forest_campaign(environment["DUNGEONS_HOME"], save, width, height, creatures)
            name = f"A step into the unseen, {width}×{height}, {creatures} creatures"
            walk = Situation(name, _READY, keys, on_a_map=True)
            yield measure_keys(environment, size, save, walk)
