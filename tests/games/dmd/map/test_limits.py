"""The largest maps and crowds. How long they take is for scripts/bench/dmd_limits.py."""

from random import Random

import pytest

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.grid import MapGrid
from dungeons_tui.games.dmd.text import chapters
from tests.games.dmd.helpers import Scenario, say


def crowd(count, **more):
    placed = [{"kind": "dummy", "at": [n % 50, 2 + n // 50], "tag": "band"} for n in range(count)]
    plan = " ".join(["1" + "." * 49, *["." * 50] * (2 + count // 50)])
    return Scenario(plan, here={"creature": placed}, **more)


def test_the_chronicles_map_names_every_creature_of_a_crowd():
    _rows, key = chapters.text_map(crowd(1999).view("gm"), say)
    assert say(key).count("Dummy") == 1999


@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_a_shortest_one_or_there_is_none(seed):
    rng = Random(seed)
    rows = tuple("".join(rng.choices(".#+=", (12, 3, 1, 1), k=40)) for _y in range(30))
    floor = [(x, y) for y in range(30) for x in range(40) if rows[y][x] == tiles.FLOOR]
    ground, taken = MapGrid(rows, frozenset(rng.sample(floor, 9)), 16), set(rng.sample(floor, 9))
    start, *goals = rng.sample([cell for cell in floor if cell not in ground.solid], 20)
    metres, free = ground.within(start, 9999, taken), ground.within(start, 9999, ())
    for goal in goals:
        path = ground.route(start, goal, taken)
        assert (path and sum(map(ground.cost, path))) == metres.get(goal)
        assert ground.joins(start, goal) == (goal in free)
        far = ground.far_route(start, goal, 0, 9999)
        assert (far and sum(map(ground.cost, far))) == free.get(goal)
        if path:
            assert all(b in ground.steps(a) for a, b in zip([start, *path], path, strict=False))
            assert ground.route(start, goal, taken, limit=metres[goal]) is not None
            assert ground.route(start, goal, taken, limit=metres[goal] - 1) is None


def test_a_very_long_walk_is_done_in_parts():
    table = Scenario(" ".join(["1" + "." * 199, "#" * 199 + ".", "." * 200]))
    assert "some way still to go" in table.do("move Ann 0,2").told
    for _part in range(4):
        table.do("move Ann 0,2")
    assert (table.ann.at, table.told) == ((0, 2), "")


@pytest.mark.parametrize("seat", ["gm", "party"])
def test_in_a_great_battle_npcs_act_a_few_at_a_time_until_all_have(seat):
    table = crowd(100, seat=seat).edit("Ann", defence=99)
    table.play("battle", Dice(), "gm")
    table.play("end Ann", Dice())
    asked = 0
    while table.turn != "Ann":
        table.play("npcs", Dice())
        asked += 1
    assert (table.round, 1 < asked < 6) == (2, True)
