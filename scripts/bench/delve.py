"""Delve: a step on a small map and on a large one."""

from __future__ import annotations

from pathlib import Path
from statistics import median

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.save import Options, read_save, write_save, write_state
from dungeons_tui.engine.dice import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games import load_game
from dungeons_tui.games.delve import grid
from dungeons_tui.games.delve.dungeon import Dungeon
from dungeons_tui.games.delve.model import Room
from scripts.bench.measuring import (
    BYTES_TARGET,
    DUNGEONS,
    KEY_TARGET,
    SIZES,
    empty_key_time,
    key_times,
    ratio,
    report,
)
from scripts.terminal import Terminal


def chart_rooms(home: str, name: str, rooms: int) -> None:
    """A Delve campaign at the entrance, with this many rooms explored and cleared."""
    game = load_game("delve")
    path = Path(home, "saves", f"{name}.toml")
    with Campaign.create(path, game, Setup(), Options(), "1") as campaign:
        campaign.command("descend", PARTY)
    dungeon, save = Dungeon(game.content, Dice("1"), 1), read_save(path)
    reach = range(-game.content.numbers.radius, game.content.numbers.radius + 1)
    spots = sorted((grid.spot_at(x, y) for x in reach for y in reach), key=grid.distance)[:rooms]
    seen = {spot: dungeon.room(spot) for spot in spots}
    cleared = {s: Room(room.place, room.doors, visited=True, paid=True) for s, room in seen.items()}
    state = evolve(save.state, world=evolve(save.state.world, rooms=cleared))
    write_save(path, game, save.header, write_state(game, state))


def measure(environment: dict[str, str]) -> bool:
    """A step and its undo, which repeats the same dice and so meets no wanderer."""
    met = True
    print("A step on Delve's map: median, and its bytes")
    for size in SIZES:
        for rooms in (50, 500):
            save = f"map-{size[0]}-{rooms}"
            chart_rooms(environment["DUNGEONS_HOME"], save, rooms)
            empty = empty_key_time(environment, size)
            with Terminal([*DUNGEONS, "play", save], environment, size) as terminal:
                terminal.wait_for("Marching order")
                middle = median(key_times(terminal, ("up", "u") * 15)[::2])
                sent = median(terminal.bursts[-30::2])
            figure = f"{middle / empty:.2f}×  {sent / 1000:.1f} kB  "
            figure += ratio(middle, empty)
            good = middle / empty <= KEY_TARGET and sent < BYTES_TARGET
            met &= report(f"  {rooms} rooms at {size[0]}×{size[1]}", figure, good)
    return met
