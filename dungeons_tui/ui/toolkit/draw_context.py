"""Holds what a play screen passes to the code that draws its picture."""

from __future__ import annotations

from typing import NamedTuple

from dungeons_tui.content.language import Translator


class DrawContext(NamedTuple):
    say: Translator
    width: int
    height: int
    solid: bool
    large: bool  # each game knows how much room its large sprites need
