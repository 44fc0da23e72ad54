"""The keys that only Delve has."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui.keys import LETTERS, Key

STEP = Key(
    "step",
    tuple("kljh"),
    "←↓↑→ hjkl",
    _("One room west, south, north or east; on the map, the arrows too"),
    _("step"),
    parts=LETTERS,
)
TO_LIST = Key(
    "switch",
    ("tab",),
    "Tab",
    _("Between the map and the list; with no map, the next hero"),
    _("map/list"),
)
SIDEWAYS = Key("sideways", ("left", "right"), "←→", _("In the list, the previous or next hero"))
TRAVEL = Key("travel", ("t",), "t", _("Travel to a known room"), _("travel"), id="delve_travel")
HOME = Key("home", ("w",), "w", _("Walk back to the Surface"), _("way up"), id="delve_surface")
BESTIARY = Key("bestiary", ("b",), "b", _("The bestiary"), _("bestiary"), id="delve_bestiary")
FRONT_ATTACK = Key("attack", ("a",), "a", _("The front fighter attacks"), _("attack"), id="attack")
