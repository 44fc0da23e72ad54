"""Expedition is a d6 party game of trips from town to a dungeon and back."""

from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import Localized, _

INFO = GameInfo(
    id="expedition",
    name=Localized("Expedition", "Поход"),
    blurb=_("Expedition: a party, one die and a dungeon."),
    hero_format=_("Name:race:class"),
    folder="expedition",
    has_daily=True,
)
