"""DmD is a d20 game run by a GM, with free play and battles on a grid."""

from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import Localized, _

INFO = GameInfo(
    id="dmd",
    name=Localized("DmD", "DmD"),
    blurb=_("DmD: a d20 adventure on a grid. Play it, or run it as the GM."),
    hero_format=_("Name:calling"),
    folder="dmd",
    default_adventure="the-silent-mill",
    run_by_gm=True,
    told_by_gm=True,
    secret_actions=True,
    has_encounters=True,
)
