"""The map from above: its ground, tokens, scales and rulers, and the mouse on it."""

import pytest
from rich.color import Color, ColorSystem
from textual import events

from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.ui.games.dmd.map import ground
from dungeons_tui.ui.games.dmd.map.marks import Token
from dungeons_tui.ui.games.dmd.map.top_view import SCALES, TopView
from dungeons_tui.ui.toolkit.lines import width_of
from tests.ui.games.dmd.test_play import DUEL, hall, named
from tests.ui.pilot import playing


def text_of(rows, marks, room, colourful=True):
    (view := TopView(rulers=False)).follow(rows, (0, 0), room)
    lines = view.draw(rows, marks, {}, colourful=colourful)
    return ["".join(text for text, _tone in line) for line in lines]


@pytest.mark.parametrize("scale", SCALES)
def test_every_tile_fills_its_cell_and_looks_like_no_other(scale):
    signs = [sign for sign in tiles.IN_PLAY if sign != tiles.TRIED]
    for variant in range(5):
        looks = [ground.in_colour(sign, variant, scale, True, None).lines for sign in signs]
        assert {tuple(map(width_of, look)) for look in looks} == {(2 * scale,) * scale}
        assert len(set(map(repr, looks))) == len(signs)


@pytest.mark.parametrize("sign", ".#,:~W")
def test_seen_and_remembered_ground_differ_in_256_colours_and_neither_is_paper(sign):
    shades = [*(ground.in_colour(sign, 0, 1, lit, None).colour for lit in (True, False)), "#14161d"]
    assert len({Color.parse(one).downgrade(ColorSystem.EIGHT_BIT).number for one in shades}) == 3


@pytest.mark.parametrize("sign", ".,:~")
def test_ground_in_reach_has_a_hue_of_its_own_in_256_colours(sign):
    plain, tinted = (
        Color.parse(ground.in_colour(sign, 0, 1, True, tint).colour).downgrade(
            ColorSystem.EIGHT_BIT
        )
        for tint in (None, "reach")
    )
    assert tinted.number != plain.number and len(set(tinted.get_truecolor())) > 1


@pytest.mark.parametrize("sign", ",:~W")
def test_grass_road_and_water_keep_a_hue_in_256_colours(sign):
    rounded = Color.parse(ground.in_colour(sign, 0, 1, True, None).colour).downgrade(
        ColorSystem.EIGHT_BIT
    )
    assert len(set(rounded.get_truecolor())) > 1


@pytest.mark.parametrize("colourful", [True, False])
def test_tokens_in_a_melee_stay_apart_and_show_health_and_effects(colourful):
    row = [
        Token("Bo", "ally", affected=True),
        Token("w1", "enemy", 6),
        Token("w2", "enemy"),
        Token("w3", "enemy"),
    ]
    marks = {(x, 0): token for x, token in enumerate(row)}
    assert text_of(["...."], marks, (8, 1), colourful) == ["B*1▖2▌w3"]
    larger = text_of(["...."], marks, (16, 2), colourful)
    assert larger[0] == "Bo* w1  w2  w3  "
    assert colourful or larger[1] == "■■■ ■■□ ■■■ ■■■ "
    marks[0, 0] = marks[3, 0] = ("†B", "quiet")
    assert text_of(["...."], marks, (8, 1), colourful) == ["† 1▖2▌†B"]


@pytest.mark.parametrize(
    ("room", "scale"), [((38, 13), 1), ((84, 29), 2), ((110, 37), 2), ((150, 56), 3)]
)
def test_it_takes_the_largest_scale_that_fits(room, scale):
    (view := TopView()).follow(["." * 24] * 18, (0, 0), room)
    assert view.window.scale == scale


def test_a_pan_holds_until_the_focus_moves_and_the_rulers_follow():
    rows, view = ["." * 60] * 40, TopView()
    view.follow(rows, (0, 0), (23, 6))
    view.pan(20, 10)
    view.follow(rows, (0, 0), (23, 6))
    top, first, *_rest = (
        "".join(text for text, _tone in line) for line in view.draw(rows, {}, {}, colourful=True)
    )
    assert (top.split(), first.split()[0]) == (["20", "22", "24", "26", "28"], "10")
    assert view.cell_at(3, 1) == (20, 10) and view.cell_at(2, 1) is None
    view.follow(rows, (1, 0), (23, 6))
    assert view.window[:2] == (0, 0)


async def click(player, x, y):
    for kind in (events.MouseDown, events.MouseUp):
        player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    await player.settle()
    await player.pilot.pause()


def place_of(player, words, first=0, last=None):
    found = ((line.find(words, first, last), y) for y, line in enumerate(player.lines))
    return next((x, y) for x, y in found if x >= 0)


@pytest.mark.parametrize("zoom", [(), ("greater_than_sign",)])
async def test_a_click_points_at_a_cell_and_a_second_walks_there(zoom):
    async with playing(hall(*DUEL), size=(120, 30)) as player:
        await player.press(*zoom)
        scale = player.app.screen.game_view.top_view.window.scale
        x, y = place_of(player, "An", last=70)
        await click(player, x + 4 * scale, y)
        assert (player.highlighted, named(player, "Ann").at) == ("Go to 4,3", (2, 3))
        await click(player, x + 4 * scale, y)
        assert named(player, "Ann").at == (4, 3)


async def test_a_click_on_the_party_selects_a_hero():
    async with playing(hall()) as player:
        await click(player, *place_of(player, "Bob", 42))
        assert player.app.session.selected == named(player, "Bob").id
