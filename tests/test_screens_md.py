"""screens.md is compared with the real app. `make screens` accepts a change."""

import html
import re

import pytest

from dungeons_tui.ui.toolkit.pane import Pane
from scripts.screen_gallery import SHOTS
from scripts.screens import ROOT, caption, opened, photograph, picture_path, screens_page

PAGE = (ROOT / "screens.md").read_text(encoding="utf-8")
CAPTIONS = dict(re.findall(r"^## ([^\n]*)\n\n![^\n]*\n\n(.*?)\n(?=## )", PAGE, re.M | re.S))


def told(title):
    link = re.match(r"The keys are those of \[(.*)\]", CAPTIONS[title])
    return CAPTIONS[link[1] if link else title]


def words(svg):
    return [html.unescape(text) for text in re.findall(r">([^<\n]+)</text>", svg)]


def signs_left_in_ascii(app):
    app.set_preferences(app.say.language, app.palette, app.keymap, ascii=True)
    for screen in app.screen_stack:
        for pane in screen.query(Pane):
            pane.update()
            pane.restyle()
    text = "".join(strip.text for strip in app.screen._compositor.render_strips())
    return {sign for sign in text if not (sign.isascii() or sign.isalpha())}


@pytest.mark.parametrize("shot", SHOTS, ids=lambda shot: shot.name)
async def test_the_picture_and_its_keys_are_current_and_ascii_will_do(shot):
    async with opened(shot, shot.size) as (app, _pilot):
        picture, page = photograph(app)
        assert signs_left_in_ascii(app) == set()
    stored = picture_path(shot).read_text(encoding="utf-8")
    assert words(picture) == words(stored)  # first, because this difference is readable
    if picture != stored:
        pytest.fail("the colours or the layout have changed")
    assert caption(page) == told(shot.title)


def test_the_rest_of_the_page_is_current():
    assert screens_page([told(shot.title) for shot in SHOTS]) == PAGE
    assert {*ROOT.glob("docs/screens/*")} == {*map(picture_path, SHOTS)}
