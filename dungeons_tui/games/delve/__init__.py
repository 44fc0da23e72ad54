"""Delve is a crawl through a grid of rooms, down from the Surface and back with the relic."""

from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import Localized, _

INFO = GameInfo(
    id="delve",
    name=Localized("Delve", "Данж"),
    blurb=_("Delve: map a dungeon room by room, and bring back its relic."),
    hero_format=_("Name:class[:item,item,item]"),
    folder="delve",
    has_depths=True,
    has_daily=True,
)
