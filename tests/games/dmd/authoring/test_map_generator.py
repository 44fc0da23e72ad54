from itertools import product

import pytest
from attrs import evolve

from dungeons_tui.content.loader import load_content
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.authoring.map_generator import STYLES, generate, stocked
from dungeons_tui.games.dmd.map.tiles import WALKABLE
from dungeons_tui.games.dmd.model.adventure import BLANK
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import distance

BOOK = load_content("dmd", ("numbers", "callings", "powers", "items", "creatures"), Compendium)
RANDOM = ("rooms", "cave", "forest")


def cells(here, signs):
    return {(x, y) for y, row in enumerate(here.rows) for x, s in enumerate(row) if s in signs}


def cut_off(here):
    left, edge = cells(here, WALKABLE), {here.entrance}
    while edge:
        left -= edge
        edge = left & {
            (x + a, y + b) for x, y in edge for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
    return left


def problems(here):
    return list(validation.problems(BOOK, evolve(BLANK, location=(here,))))


@pytest.mark.parametrize("style", STYLES)
def test_a_map_of_any_size_is_sound_and_connected(style):
    sizes = [
        *product((5, 6, 7, 9, 12, 14, 17, 18, 23, 31), repeat=2),
        (200, 5),
        (5, 200),
        (200, 200),
    ]
    for seed, (width, height) in enumerate(sizes):
        here = stocked(generate(style, width, height, seed), BOOK, 1 + seed % 5, seed)
        assert (len(here.rows[0]), len(here.rows)) == (width, height)
        assert problems(here) == []
        assert cut_off(here) == set(), here.map


@pytest.mark.parametrize("style", RANDOM)
def test_the_seed_decides_the_map(style):
    def made(seed):
        return stocked(generate(style, 40, 30, seed), BOOK, 2, seed)

    assert made(7) == made(7)
    assert len({made(seed).map for seed in range(10)}) == 10


@pytest.mark.parametrize("style", RANDOM)
def test_a_map_is_neither_empty_nor_choked(style):
    for seed in range(20):
        assert 0.15 < len(cells(generate(style, 36, 24, seed), WALKABLE)) / (36 * 24) < 0.9


def test_a_door_stands_between_two_walls_and_nobody_can_walk_off_the_edge():
    for seed in range(20):
        here = generate("rooms", 50, 35, seed)
        walls, doors = cells(here, "#"), cells(here, "+")
        assert doors
        for x, y in doors:
            assert {(x - 1, y), (x + 1, y)} <= walls or {(x, y - 1), (x, y + 1)} <= walls
        assert all(0 < x < 49 and 0 < y < 34 for x, y in cells(here, WALKABLE))


@pytest.mark.parametrize("level", range(1, 6))
def test_the_stock_suits_the_party_and_does_not_notice_the_entrance(level):
    for seed, style in enumerate(RANDOM * 3):
        here = stocked(generate(style, 40, 30, seed), BOOK, level, seed)
        assert here.creature and all(cache.items and cache.coins for cache in here.cache)
        for one in here.creature:
            assert 1 <= BOOK.kinds[one.kind].level <= level + 1
            assert distance(one.at, here.entrance) > BOOK.numbers.notice


@pytest.mark.parametrize("size", [(4, 10), (10, 201), (0, 0)])
def test_a_size_out_of_bounds_is_refused(size):
    with pytest.raises(RefusedError):
        generate("cave", *size, 1)
