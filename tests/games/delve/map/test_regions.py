"""Regions, the signs at doors, and the dungeon of a campaign from before there were any."""

from collections import Counter, defaultdict
from hashlib import sha256

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.map.signs import traces
from tests.games.delve.helpers import GAME, Scenario, say

DATA = GAME.content
SPOTS = [f"{x},{y}" for x in range(-12, 13) for y in range(-12, 13) if 0 < abs(x) + abs(y) <= 12]


def dungeon(seed, depth=1):
    generator = DungeonGenerator(DATA, Dice(str(seed)), 1, depth, 4 * bool(depth))
    return generator, {spot: generator.room(spot) for spot in SPOTS}


@pytest.fixture(scope="module")
def dungeons():
    return [dungeon(seed) for seed in range(4)]


def test_the_dungeon_of_depth_0_is_the_one_that_was_released():
    generator, rooms = dungeon(7, depth=0)
    held = [
        (r.place, r.doors, r.monster, r.trap, r.obstacle, r.chest, r.boon, *generator.chest(spot))
        for spot, r in rooms.items()
    ]
    # Made with the generator of save format 1.
    assert sha256(repr(held).encode()).hexdigest()[:16] == "5afdd5e7b18c5b35"
    assert not any(room.region or room.event for room in rooms.values())


def test_several_regions_lie_near_the_entrance_and_each_is_of_a_piece(dungeons):
    for _generator, rooms in dungeons:
        assert len({room.region for spot, room in rooms.items() if grid.distance(spot) <= 4}) >= 3
        pairs = [(room, rooms.get(grid.neighbour(spot, "east"))) for spot, room in rooms.items()]
        same = [one.region == other.region for one, other in pairs if other]
        assert sum(same) > 0.7 * len(same)


def test_a_region_holds_only_what_is_native_to_it_and_in_its_own_measure(dungeons):
    hazards = defaultdict(Counter)
    for room in (room for _generator, rooms in dungeons for room in rooms.values()):
        things = [DATA.places.get(key) for key in (room.place, room.trap, room.obstacle)]
        for thing in filter(None, (*things, DATA.events.get(room.event))):
            assert room.region in (thing.regions or DATA.regions)
        hazards[room.region].update(trap=bool(room.trap), obstacle=bool(room.obstacle))
    assert hazards["caverns"]["obstacle"] > 2 * hazards["caverns"]["trap"]
    assert hazards["library"]["trap"] > 1.5 * hazards["library"]["obstacle"]


def test_events_hardly_repeat_near_the_entrance(dungeons):
    for _generator, rooms in dungeons:
        near = [
            room.event for spot, room in rooms.items() if room.event and grid.distance(spot) < 7
        ]
        assert len(near) >= 8
        assert len(set(near)) == len(near)


def test_a_sign_never_lies_and_an_ambusher_leaves_none(dungeons):
    generator, rooms = dungeons[0]
    signs = {spot: generator.sign(spot, traces(DATA, room)) for spot, room in rooms.items()}
    for spot, room in rooms.items():
        monster = DATA.monsters.get(room.monster)
        if monster and monster.ambush and not monster.boss:
            assert not signs[spot]
        if signs[spot] == "rot":
            assert monster.nature == "undead"
        if signs[spot] == "swept":
            assert room.trap or room.chest
    assert {"rot", "swept"} <= {*signs.values()}


def test_a_door_shows_its_sign_and_what_that_may_mean():
    t = Scenario("warrior", sign_percent=100)
    offer = t.offer(f"go {grid.exits(t.world, '0,0')[0][0]}")
    assert say(offer.label).endswith(("a draught", "undisturbed dust"))
    assert "an empty room" in say(offer.explanation)


def test_a_wanderer_is_rare_and_has_loot():
    t = Scenario("warrior mithril-sword", wanderer_die=DATA.numbers.wanderer_die).enter()
    t.do("go south").do("go north", "1/20 4/4")
    assert t.do("attack", "9/10 2/2").ann.gold == 2


def test_neighbours_in_a_region_are_rooms_of_different_kinds(dungeons):
    for _generator, rooms in dungeons:
        for spot, room in rooms.items():
            beside = filter(None, (rooms.get(grid.neighbour(spot, way)) for way in grid.WAYS))
            assert (room.region, room.place) not in [(one.region, one.place) for one in beside]
