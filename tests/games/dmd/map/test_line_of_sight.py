"""Line of sight, and what the party keeps of it."""

from random import Random

import pytest
import tcod

from dungeons_tui.games.dmd.map.line_of_sight import field_of_view, holds
from tests.games.dmd.helpers import Scenario, room

CELLS = [(x, y) for y in range(11) for x in range(14)]


def random_map(seed):
    rng = Random(seed)
    walls = rng.choice((0.05, 0.2, 0.4))
    rows = ["".join(".#"[rng.random() < walls] for _ in range(14)) for _ in range(11)]
    return rows, [(x, y) for x, y in CELLS if rows[y][x] == "."]


@pytest.mark.parametrize("seed", range(6))
def test_whoever_is_seen_sees(seed):
    rows, floor = random_map(seed)
    masks = {eye: field_of_view(rows, eye, 3 + 2 * seed) for eye in floor}
    assert all(holds(masks[a], b) == holds(masks[b], a) for a in floor for b in floor)


def without_touching_corners(rows):
    """tcod sees between two walls that touch at a corner, so such gaps are walled up."""
    walls = {(x, y) for x, y in CELLS if rows[y][x] == "#"}
    while gaps := {
        (x + aside, y)
        for x, y in walls
        for aside in (-1, 1)
        if walls & {(x + aside, y), (x, y + 1), (x + aside, y + 1)} == {(x + aside, y + 1)}
    }:
        walls |= gaps
    rows = ["".join(".#"[(x, y) in walls] for x in range(14)) for y in range(11)]
    return rows, [cell for cell in CELLS if cell not in walls]


def seen_by_tcod(rows, x, y):
    clear = [[sign == "." for sign in row] for row in rows]
    fov = tcod.map.compute_fov(clear, (y, x), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    return {(x, y) for x, y in CELLS if fov[y, x]}


@pytest.mark.parametrize("seed", range(6))
def test_sight_is_what_tcod_sees_both_on_a_map_and_in_its_mirror_image(seed):
    """On one hand only, tcod lets through lines that just graze a wall's corner."""
    rows, floor = without_touching_corners(random_map(seed)[0])
    mirrored = [row[::-1] for row in rows]
    for x, y in floor:
        in_the_mirror = {(13 - a, b) for a, b in seen_by_tcod(mirrored, 13 - x, y)}
        ours = field_of_view(rows, (x, y), 30)
        assert {c for c in CELLS if holds(ours, c)} == seen_by_tcod(rows, x, y) & in_the_mirror


@pytest.mark.parametrize("sign", ".,:~<>/W_=#TO+LS")
def test_which_terrain_blocks_sight(sign):
    assert Scenario(f"1{sign}g").sees() == ([] if sign in "#TO+LS" else ["Gob"])


def test_sight_has_the_locations_range():
    assert Scenario("1..gh", here={"sight": 3}).sees() == ["Gob"]


def test_cells_once_seen_stay_on_the_map_as_they_were_without_their_creatures():
    table = Scenario("1/.g").do("close Ann 1,0").do("paint pit 2,0")
    assert (table.known_map(), table.sees()) == (".+..", [])
    assert (table.do("open Ann 1,0").known_map(), table.sees()) == ("./_.", ["Gob"])


def test_sight_is_shared_within_a_location_and_not_between_two():
    table = Scenario("1#2g", rooms=[room("yard", "..h")])
    assert table.sees("Ann") == ["Gob"]
    table.do("send yard Ann")
    assert [table.sees(seat) for seat in ("Ann", "Bob", "party")] == [
        ["Hob"],
        ["Gob"],
        ["Gob", "Hob"],
    ]
    assert "Hob" not in table.heard("Bob")
