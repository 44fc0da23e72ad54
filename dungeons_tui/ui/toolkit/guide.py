"""Describes a page's keys, for its help and for the room under a short list."""

from __future__ import annotations

from collections.abc import Iterable

from dungeons_tui.engine.text import _
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import (
    Line,
    cell_len,
    centre,
    clip,
    heading,
    width_of,
    wrap,
)
from dungeons_tui.ui.toolkit.page import Page

_FEWEST_SPARE = 20  # lines; so a small screen keeps its lists plain


def key_lines(app: DrawingApp, keys: Iterable[Key], width: int) -> list[Line]:
    listed = {key: app.keymap.shown(key) for key in keys}
    column = max(map(cell_len, listed.values()), default=0) + 2
    lines = [heading(app.say(_("Keys")), width)]
    for key, shown in listed.items():
        lines += wrap([(clip(shown, column), "gold"), (app.say(key.help), "plain")], width, column)
    return lines


def under_a_list(page: Page, width: int, spare: int) -> list[Line]:
    """Fill the lines that a list leaves in a tall pane: the keys last, and a picture above them."""
    if spare <= _FEWEST_SPARE:
        return []
    keys = key_lines(page.app, filter(page.key_enabled, page.KEYS), width)
    if (room := spare - len(keys)) < 2:
        return []
    art = page.app.emblem()
    fits = len(art) + 2 <= room and all(width_of(line) <= width for line in art)
    art = [centre(line, width) for line in art] if fits else []
    above = (room - len(art)) // 2
    return [*[[]] * above, *art, *[[]] * (room - len(art) - above), *keys]
