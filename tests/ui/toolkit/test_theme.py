"""The theme must read in every terminal."""

import pytest
from rich.color import ColorSystem
from rich.segment import Segment
from textual.color import Color

from dungeons_tui.ui.games.dmd.map.cells import cell_lines
from dungeons_tui.ui.games.dmd.map.marks import Token
from dungeons_tui.ui.screens.play.playback import dice
from dungeons_tui.ui.toolkit.theme import PALETTES, AsciiFilter, style_of

BLACK, GREEN, BROWN, GREY, YELLOW, WHITE = 0, 2, 3, 8, 11, 15


def basic(theme, tone):
    style = style_of(theme, tone, "basic")
    return [one.downgrade(ColorSystem.STANDARD).number for one in (style.color, style.bgcolor)]


def contrast(theme, tone):
    style = style_of(theme, tone, "grey")
    ink, paper = (Color.from_rich_color(one).brightness for one in (style.color, style.bgcolor))
    return abs(ink - paper)


@pytest.mark.parametrize("theme", PALETTES)
def test_in_16_colours_text_lies_on_black_or_white_and_never_in_its_colour(theme):
    for tone in ("plain", "quiet", "frame", "gold", "good", "bad", "magic", "enemy", "ally", "bar"):
        ink, paper = basic(theme, tone)
        assert paper in (BLACK, WHITE) and ink != paper
        assert paper == BLACK or ink not in (BROWN, YELLOW)


@pytest.mark.parametrize("theme", PALETTES)
def test_in_16_colours_grass_in_sight_differs_from_remembered_ground(theme):
    assert (basic(theme, "moss")[0], basic(theme, "frame")[0]) == (GREEN, GREY)


def test_in_16_colours_a_picture_keeps_its_hues():
    assert [basic("dark", pixel)[0] for pixel in ("#dba226", "#35753f")] == [YELLOW, GREEN]


@pytest.mark.parametrize("theme", PALETTES)
def test_with_no_colour_danger_stands_out_most(theme):
    assert contrast(theme, "bad") > contrast(theme, "plain") > contrast(theme, "quiet")


@pytest.mark.parametrize("theme", PALETTES)
def test_a_token_under_the_cursor_stands_out_from_the_paper(theme):
    [[(_letter, tone), _rest]] = cell_lines(".", 0, 1, True, Token("w1", "enemy"), "cursor", 0, 0)
    assert {basic(theme, tone)[1], basic(theme, "plain")[1]} == {BLACK, WHITE}


def test_in_ascii_a_door_is_a_gap_in_a_wall_and_a_note_is_no_cell_in_reach():
    [(text, *_style)] = AsciiFilter().apply([Segment("┌─┴─┐ │ ├─┤ • §")], None)
    assert text == "+-|-+ | --- * ?"


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_in_ascii_a_large_die_has_its_face_in_figures(sides):
    lines = dice._large(sides, sides, "gold", sides == 6, solid=True)
    assert f" {sides} " in "".join(text for line in lines for text, _tone in line)
