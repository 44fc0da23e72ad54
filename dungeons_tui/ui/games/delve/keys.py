"""Holds the keys of Delve's play screen."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.keys import LETTERS, Key
from dungeons_tui.ui.screens.play.keys import LAST_KEYS, play_keys

STEP = Key(
    "step",
    tuple("kljh"),
    "←↓↑→ hjkl",
    _("One room west, south, north or east; on the map, the arrows too"),
    _("step"),
    parts=LETTERS,
)
TO_LIST = Key(
    "switch", ("space",), "Space", _("Between the map and the list"), _("list"), id="delve_list"
)
SIDEWAYS = Key("sideways", ("left", "right"), "←→", _("In the list, the previous or next hero"))
TRAVEL = Key(
    "target",
    ("t",),
    "t",
    _("Point at the next room where something was left"),
    _("travel"),
    id="delve_travel",
)
ONWARD = Key(
    "onward",
    ("exclamation_mark",),
    "!",
    _("Go to the unexplored room nearest the relic, or into its lair"),
    _("to the relic"),
    id="delve_onward",
)
HOME = Key("home", ("w",), "w", _("Walk back to the Surface"), _("way up"), id="delve_surface")
BESTIARY = Key("bestiary", ("b",), "b", _("The bestiary"), _("bestiary"), id="delve_bestiary")
FRONT_ATTACK = Key("attack", ("a",), "a", _("The front fighter attacks"), _("attack"), id="attack")
SHOOT = Key(
    "shoot",
    ("right_parenthesis",),
    ")",
    _("The next hero who has a bow shoots"),
    _("bow"),
    id="delve_shoot",
)
FINISH = Key(
    "finish", ("f",), "f", _("Fight a harmless fight to its end"), _("finish"), id="delve_finish"
)

PLAY = play_keys(
    keys.CHOOSE, keys.MOVE, SIDEWAYS, keys.TAB_NEXT, keys.TAB_PREVIOUS, keys.DIGIT, STEP, TO_LIST,
    keys.EXPLORE, keys.OVERRIDE, FINISH, FRONT_ATTACK, SHOOT, keys.SPELLS, keys.REPEAT,
    keys.SHOP, keys.INVENTORY, keys.MENU, keys.UNDO, keys.REDO, HOME, TRAVEL, ONWARD,
    BESTIARY, *keys.LOOKING, *LAST_KEYS,
)  # fmt: skip
