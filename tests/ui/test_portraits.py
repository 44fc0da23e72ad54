"""Figures: one for each race and class, at the size that fits."""

from itertools import product

import pytest

from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.registry import load_game
from dungeons_tui.ui.art import FIGURES, figure_of, sprite
from dungeons_tui.ui.games.dmd.map.side_view import side_view
from dungeons_tui.ui.games.expedition.figures import composed
from dungeons_tui.ui.portraits import illustrated, largest, line_up
from dungeons_tui.ui.toolkit.lines import width_of
from dungeons_tui.ui.toolkit.sprites import doubled

WARRIOR = figure_of(FIGURES, "warrior")


@pytest.mark.parametrize(("large", "width", "most_rows"), [(False, 6, 8), (True, 14, 18)])
def test_no_two_heroes_of_expedition_look_alike(large, width, most_rows):
    content = load_game("expedition").content
    pairs = list(product(content.race, content.hero_class))
    pictures = {composed(race.id, hero_class.id, large) for race, hero_class in pairs}
    assert len(pictures) == len(pairs)
    assert {len(row) for picture in pictures for row in picture} == {width}
    assert max(map(len, pictures)) == most_rows


def test_a_race_from_a_pack_looks_human():
    assert composed("selkie", "bard", True) == composed("human", "bard", True)


@pytest.mark.parametrize("large", [False, True])
def test_each_class_of_delve_and_dmd_has_a_picture_of_its_own(large):
    callings = load_game("dmd").content.book.callings.values()
    for names in (list(load_game("delve").content.callings), [one.picture for one in callings]):
        assert (
            len({sprite(FIGURES, name, large) for name in (*names, "stranger")}) == len(names) + 1
        )


def test_doubling_rounds_a_step_and_keeps_a_lone_pixel():
    assert doubled((("a",),)) == (("a", "a"), ("a", "a"))
    assert doubled((("a", ""), ("a", "a")))[1] == ("a", "a", "a", "")


@pytest.mark.parametrize(
    ("width", "height", "across"),
    [(1, 1, 6), (12, 8, 12), (47, 40, 24), (48, 31, 24), (48, 32, 48)],
)
def test_a_figure_takes_the_largest_size_that_fits(width, height, across):
    assert len(largest(WARRIOR, width, height)[0]) == across


def test_a_larger_party_is_drawn_smaller():
    assert [len(line_up([WARRIOR] * count, 100, 40, False)) for count in (2, 4, 6)] == [32, 16, 8]


@pytest.mark.parametrize("size", [(38, 20), (76, 20), (70, 31), (104, 24), (156, 46)])
def test_a_sheets_text_is_never_pushed_out_by_its_figure(size):
    def text(width):
        return [[("x" * width, "plain")]]

    lines = illustrated(WARRIOR, text, text, size, False)
    assert max(map(width_of, lines)) <= size[0]


def test_text_art_is_enlarged_where_it_fits_and_its_words_stay_letters():
    here = Location("inn", Localized("Inn", "Inn"), picture="█ On\n─┼─o")

    def text(*room):
        return ["".join(part for part, _tone in line) for line in side_view(here, *room)]

    assert text(100, 5, False) == text(100, 6, True) == ["█ On", "─┼─o"]
    assert text(100, 6, False)[:2] == ["███         ", "███    O  n "]
