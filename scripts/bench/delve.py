"""Times keys on each of Delve's screens, and a step on a small map and on a large one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.model.world import Room
from dungeons_tui.games.delve.phases.fight import Fight
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import Options, read_save, write_save, write_state
from scripts.bench.figures import Figure
from scripts.bench.measuring import SIZES, Situation, measure_keys, prepare

_READY = "Marching order"
SITUATIONS = (
    (Surface, Situation("Shop: moving in the list", _READY, ("down",) * 40, ("s",))),
    (Surface, Situation("Inventory: changing hero", _READY, ("right",) * 40, ("i",))),
    (Fight, Situation("Fight: moving in the list", _READY, ("down",) * 40)),
    (Fight, Situation("Fight: an action", _READY, ("enter",) * 20, undo="u")),
)
_STEPS = ("up",) * 20  # an undo brings the same dice back, so no wanderer comes


def campaign_with_rooms(home: str, name: str, rooms: int) -> None:
    """Make a Delve campaign at the entrance, with this many rooms explored and cleared."""
    game = load_game("delve")
    path = Path(home, "saves", f"{name}.toml")
    with Campaign.create(path, game, Setup(), Options(), "1") as campaign:
        campaign.command("descend", PARTY)
    dungeon, save = DungeonGenerator(game.content, Dice("1"), 1), read_save(path)
    reach = range(-game.content.numbers.radius, game.content.numbers.radius + 1)
    spots = sorted((grid.spot_at(x, y) for x in reach for y in reach), key=grid.distance)[:rooms]
    seen = {spot: dungeon.room(spot) for spot in spots}
    cleared = {s: Room(room.place, room.doors, visited=True, paid=True) for s, room in seen.items()}
    state = evolve(save.state, world=evolve(save.state.world, rooms=cleared))
    write_save(path, game, save.header, write_state(game, state))


def measure(environment: dict[str, str]) -> Iterator[Figure]:
    for size in SIZES:
        for phase, situation in SITUATIONS:
            yield measure_keys(environment, size, prepare(environment, "delve", phase), situation)
        for rooms in (50, 500):
            save = f"map-{size[0]}-{rooms}"
            campaign_with_rooms(environment["DUNGEONS_HOME"], save, rooms)
            walk = Situation(f"A step, {rooms} rooms", _READY, _STEPS, on_a_map=True, undo="u")
            yield measure_keys(environment, size, save, walk)
