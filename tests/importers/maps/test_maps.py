from math import cos, pi, sin
from random import Random

import pytest

from dungeons_tui.games.dmd.map.grid import MapGrid
from tests.importers.conftest import remarks
from tests.importers.samples import donjon, uvtt, watabou


def notes(here):
    return {note.at: note.text.en for note in here.note}


def reached(here, start, shut=""):
    ground = MapGrid(here.rows, frozenset(), 30)
    return set(ground.outwards(start, lambda cell: ground[cell] in shut))


def test_watabou(imported):
    result = imported(watabou())
    [here] = result.locations
    assert here.rows == (
        "##########",
        "###.######",
        "###S######",
        "##...#..##",
        "#<...L..>#",
        "##~..#..##",
        "##########",
    )
    assert here.entrance == (1, 4)
    assert list(notes(here).items()) == [((6, 4), "1. Barrels."), ((3, 1), "2. A key.")]
    assert result.figures == {"width": 8, "height": 5, "walkable": 20, "notes": 2, "doors": 4}
    assert "Water outside" in remarks(result)
    assert "Columns" in remarks(result)


def test_donjon(imported):
    result = imported(donjon())
    [here] = result.locations
    assert here.rows == ("########", "#...L.<#", "#S#.####", "#...####", "########")
    assert here.entrance == (6, 1)
    assert notes(here) == {
        (2, 1): "1. Monster: 2 x Newt; Treasure: 3 cp. Mould",
        (3, 1): "Trapped and Locked. A dart",
        (2, 3): "A draught",
        (-1, -1): "walls: Brick",
    }
    assert result.figures == {"width": 6, "height": 3, "walkable": 11, "notes": 1, "doors": 3}


def test_a_cave_with_no_way_in_begins_in_its_larger_part(imported):
    result = imported(donjon() | {"cells": [[4, 0, 4, 4, 4]], "rooms": [None]})
    assert result.locations[0].entrance == (4, 1)
    assert "marks no way in" in remarks(result)
    assert "1 area has no way" in remarks(result)


def test_universal_vtt(imported):
    result = imported(uvtt())
    rows = ("#########", "#...#...#", "#...#...#", "#...+...#", "#########")
    assert result.locations[0].rows == rows
    assert result.figures == {"width": 4, "height": 2, "portals": 2, "portals_inside": 1}
    assert "1 door beyond the map's edge" in remarks(result)


def test_the_party_begins_in_the_rooms_and_not_in_the_void_around_them(imported):
    ring = [(1, 1), (5, 1), (5, 3), (1, 3), (1, 1)]
    source = uvtt([ring, [(3, 1), (3, 2)]], [((3, 2), (3, 3))], (30, 30), (0, 0))
    x, y = imported(source).locations[0].entrance
    assert 2 < x < 10
    assert 2 < y < 6


def test_an_object_is_a_pillar_unless_it_would_bar_a_passage(imported):
    def crate(x, y):
        return [(x + 0.1, y + 0.1), (x + 0.9, y + 0.1), (x + 0.9, y + 0.9), (x + 0.1, y + 0.9)]

    walls = [[(0, 0), (5, 0)], [(0, 1), (5, 1)]]
    [here] = imported(uvtt(walls, [], (5, 4), (0, 0), [crate(2, 0), crate(2, 2)])).locations
    assert (here.rows[1], here.rows[5]) == ("...........", ".....O.....")


@pytest.mark.parametrize("seed", range(60))
def test_a_room_at_any_angle_stays_closed_and_its_door_can_be_walked_through(imported, seed):
    rng = Random(seed)
    turn, (x, y) = rng.choice((0, pi / 4, *[rng.uniform(0, 2 * pi)] * 4)), (rng.random(), 0.3)
    wide, high = rng.uniform(1.5, 4), rng.uniform(1.5, 4)
    gap = rng.uniform(0.7, 2)
    first = rng.uniform(-wide, wide - gap)

    def at(across, down):
        return (
            8 + x + across * cos(turn) - down * sin(turn),
            8 + y + across * sin(turn) + down * cos(turn),
        )

    door = (at(first, high), at(first + gap, high))
    corners = [at(-wide, high), at(-wide, -high), at(wide, -high), at(wide, high)]
    unbroken = [corners[0]] if seed % 3 == 0 else []  # some exporters draw a door over its wall
    source = uvtt([[door[0], *corners, door[1], *unbroken]], [door], (17, 17), (0, 0))
    [here] = imported(source).locations
    inside, outside = tuple(round(2 * along) for along in at(0, 0)), (0, 0)
    room = reached(here, inside, shut="+")
    assert outside not in room
    assert outside in reached(here, inside)


def test_a_door_may_reach_far_beyond_the_map(imported):
    source = uvtt([], [((0, 1), (2, 1))], (2, 2), (0, 0))
    source["portals"][0]["bounds"][1]["x"] = 10**6
    assert imported(source).locations[0].rows == (".....", ".....", "+++++", ".....", ".....")


def test_nobody_sees_through_a_slanting_wall(imported):
    [here] = imported(uvtt([[(0, 0), (6, 6)]], [], (6, 6), (0, 0))).locations
    ground = MapGrid(here.rows, frozenset(), 30)
    assert not any(
        ground.sees(eye, cell) for eye in reached(here, (12, 0)) for cell in reached(here, (0, 12))
    )


@pytest.mark.parametrize("shift", [0, 0.1, 0.2, 0.3, 0.4])
def test_a_slanting_passage_one_square_wide_stays_open(imported, shift):
    walls = [[(-2, shift + side - 2), (10, shift + side + 10)] for side in (-0.71, 0.71)]
    [here] = imported(uvtt(walls, [], (8, 8), (0, 0))).locations
    passage = reached(here, (3, 3))
    assert {(13, 13), (13, 14)} & passage
    assert not passage & {(16, 0), (0, 16)}


def test_a_map_of_200_by_200_is_one_location(imported):
    result = imported({"rects": [{"x": -9, "y": -9, "w": 200, "h": 200}], "doors": []})
    assert [here.rows for here in result.locations] == [("." * 200,) * 200]


def test_a_universal_vtt_map_of_200_by_200_can_be_walked_from_end_to_end(imported):
    result = imported(uvtt([[(20, 20), (180, 20)]], [], (200, 200), (0, 0)))
    parts, met = {here.id: here for here in result.locations}, [result.locations[0].id]
    for key in met:
        met += [way.to for way in parts[key].exit if way.to not in met]
    assert sorted(met) == sorted(parts)
    assert sum(len(here.rows) * len(here.rows[0]) for here in parts.values()) >= 399 * 399


@pytest.mark.parametrize(
    ("said", "difficulty"),
    [
        ("Stuck Elm Door (DC 15 to break; 10 hp)", 14),
        ("Barred Elm Door (break DC 20)", 19),
        ("Locked Elm Door (DC 20 to open, DC 10 to break)", 9),
    ],
)
def test_a_fastened_door_is_locked_at_its_easiest_difficulty(imported, said, difficulty):
    source = donjon()
    source["rooms"][1]["doors"]["east"][0]["desc"] = said
    source["cells"][2][5] = 4 | source["cell_bit"]["door"]
    [here] = imported(source).locations
    assert here.rows[1][4] == "L"
    assert [(lock.at, lock.difficulty) for lock in here.lock] == [((4, 1), difficulty)]
    assert notes(here)[3, 1].startswith(said)


def test_doors_that_do_not_carry_over_are_reported(imported):
    barred, open_ = watabou(), uvtt()
    barred["doors"][1]["type"] = 7
    open_["portals"][0]["closed"] = False
    assert "A barred or steel door" in remarks(imported(barred))
    assert "1 open door or window" in remarks(imported(open_))


def test_universal_vtt_may_leave_its_walls_out(imported):
    result = imported({"resolution": uvtt()["resolution"]})
    assert result.locations[0].rows == ("." * 9,) * 5
