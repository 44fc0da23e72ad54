"""In Hoard you take coins from a sleeping dragon, and must know when to leave."""

from pathlib import Path

from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import Localized, _

INFO = GameInfo(
    id="hoard",
    name=Localized("Hoard", "Клад"),
    blurb=_("Hoard: rob a sleeping dragon, and know when to leave."),
    hero_format=_("Name:calling"),
    folder=str(Path(__file__).with_name("data")),
)
