"""What holds of the map on every seed."""

from random import Random

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY, WATCH
from dungeons_tui.games.delve.map.generator import DungeonGenerator
from dungeons_tui.games.delve.map.grid import (
    LOCKED,
    OPEN,
    WALL,
    WAYS,
    distance,
    neighbour,
    opposite,
)
from tests.games.delve.helpers import GAME

SEEDS = range(1000)
ALL_SQUARES = [f"{x},{y}" for x in range(-16, 17) for y in range(-16, 17)]
SPOTS = [spot for spot in ALL_SQUARES if distance(spot) <= 16]


def dungeon(seed, number=1):
    return DungeonGenerator(GAME.content, Dice(str(seed)), number)


def test_on_every_seed_an_unlocked_way_joins_home_with_the_lair_and_with_any_room():
    for seed in SEEDS:
        maze = dungeon(seed)
        assert distance(maze.lair()) == 12
        for spot in (maze.lair(), *Random(seed).sample(SPOTS, 3)):
            while spot != "0,0":
                nearer = (way for way in WAYS if distance(neighbour(spot, way)) < distance(spot))
                way = next(way for way in nearer if maze.door(spot, way) == OPEN)
                spot = neighbour(spot, way)
                assert maze.door(spot, opposite(way)) == OPEN


def test_whole_maps_are_connected_have_loops_and_lock_about_15_percent_of_doors():
    locked = unlocked = 0
    for seed in SEEDS[::20]:
        maze = dungeon(seed)
        doors = {(spot, way): maze.door(spot, way) for spot in SPOTS for way in WAYS}
        for (spot, way), door in doors.items():
            assert doors.get((neighbour(spot, way), opposite(way)), WALL) == door
        reached, edge = set(), {"0,0"}
        while edge:
            reached |= edge
            edge = {
                neighbour(s, way) for s in edge for way in WAYS if doors[s, way] == OPEN
            } - reached
        assert reached == set(SPOTS)
        kinds = list(doors.values())
        assert kinds.count(OPEN) // 2 >= len(SPOTS)  # a tree has one door fewer than rooms
        locked, unlocked = locked + kinds.count(LOCKED), unlocked + kinds.count(OPEN)
    assert 0.13 < locked / (locked + unlocked) < 0.17


def test_next_to_the_entrance_monsters_are_of_level_one():
    levels = set()
    for maze in map(dungeon, SEEDS):
        for spot in (neighbour("0,0", way) for way in WAYS):
            found = filter(None, (maze.room(spot).monster, maze.wanderer(spot, 0)))
            levels |= {GAME.content.monsters[monster].level for monster in found}
    assert levels == {1}


def test_only_the_lair_holds_the_boss_and_the_relic_and_half_of_chests_are_locked():
    chests = []
    for maze in map(dungeon, SEEDS[:8]):
        rooms = {spot: maze.room(spot) for spot in SPOTS}
        bosses = {one.id for one in GAME.content.monster if one.boss}
        assert [s for s, room in rooms.items() if room.monster in bosses] == [maze.lair()]
        assert [s for s, room in rooms.items() if room.relic] == [maze.lair()]
        chests += [room.chest == "locked" for room in rooms.values() if room.chest]
    assert 0.4 < sum(chests) / len(chests) < 0.6


def test_a_room_follows_from_the_seed_the_dungeon_and_the_place():
    def rooms(*which):
        return [dungeon(*which).room(spot) for spot in SPOTS[:30]]

    assert rooms(1) == rooms(1)
    assert rooms(2) != rooms(1) != rooms(1, 2)


def test_unseen_rooms_are_in_no_view():
    for seed in SEEDS[:150]:
        dice = Dice(str(seed))
        state = GAME.begin(Setup(("Ann:giant",)), dice).state()
        assert not state.world.rooms
        for text in ("descend", "go north"):
            state = GAME.act(state, GAME.parse(text, GAME.view(state, PARTY)), dice).state()
        for seat in (GM, PARTY, WATCH):
            assert set(GAME.view(state, seat).world.rooms) == {"0,0", "0,1"}
