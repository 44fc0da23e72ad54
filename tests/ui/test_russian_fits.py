"""Russian is longer than English, and must still fit the smallest screen."""

import html
import re
from types import SimpleNamespace

import pytest
from attrs import evolve
from rich import cells

from dungeons_tui.ui.toolkit import lines
from scripts.screen_gallery import SHOTS
from scripts.screens import visit

# These show only how a file's lines or a story's paragraphs begin, in either language.
EXCERPTS = {"chronicle": r"- \*\*", "dmd-location": r".*\.$", "dmd-contents": "Колесо"}


@pytest.mark.parametrize(
    "shot", [s for s in SHOTS if s.size == (80, 24) and s.language == "en"], ids=lambda s: s.name
)
async def test_nothing_is_clipped_at_80_by_24(shot, monkeypatch):
    clipped = {}

    def cut(text, width):
        clipped[cells.set_cell_size(text, width) + "…"] = text
        return cells.set_cell_size(text, width)

    monkeypatch.setattr(lines, "cells", SimpleNamespace(**vars(cells) | {"set_cell_size": cut}))
    picture, _page = await visit(evolve(shot, language="ru"))
    shown = html.unescape("".join(re.findall(r">([^<\n]+)</text>", picture))).replace("\xa0", " ")
    assert re.search("[а-я]", shown)
    cut_off = [whole for start, whole in clipped.items() if start in shown]
    assert [whole for whole in cut_off if not re.match(EXCERPTS.get(shot.name, "$"), whole)] == []
