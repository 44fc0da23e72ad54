"""The keys that only Expedition has."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui.keys import Key

DEFEND = Key(
    "defend", ("d",), "d", _("The selected character defends"), _("defend"), id="expedition_defend"
)
