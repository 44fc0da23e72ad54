"""Holds the keys of Expedition's play screen."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.keys import Key
from dungeons_tui.ui.screens.play.keys import FIRST_KEYS, LAST_KEYS, play_keys

DEFEND = Key(
    "defend", ("d",), "d", _("The selected character defends"), _("defend"), id="expedition_defend"
)

PLAY = play_keys(
    *FIRST_KEYS, keys.OVERRIDE, keys.SHOP, keys.ATTACK, DEFEND, keys.SPELLS, keys.REPEAT, *LAST_KEYS
)
