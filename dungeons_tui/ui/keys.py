"""Holds the keys of the shared screens. A game's own keys are in its folder."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui.toolkit.keys import BACK as BACK
from dungeons_tui.ui.toolkit.keys import CHOOSE as CHOOSE
from dungeons_tui.ui.toolkit.keys import EVERYWHERE as EVERYWHERE
from dungeons_tui.ui.toolkit.keys import HELP as HELP
from dungeons_tui.ui.toolkit.keys import LANGUAGE as LANGUAGE
from dungeons_tui.ui.toolkit.keys import LESS as LESS
from dungeons_tui.ui.toolkit.keys import MORE as MORE
from dungeons_tui.ui.toolkit.keys import MOVE as MOVE
from dungeons_tui.ui.toolkit.keys import QUIT as QUIT
from dungeons_tui.ui.toolkit.keys import SCROLL as SCROLL
from dungeons_tui.ui.toolkit.keys import Key as Key

GO_ON = Key("choose", ("enter",), "Enter", _("Accept, and go on to the next part"), _("accept"))
RUN = Key("choose", ("enter",), "Enter", _("Take the typed action"), _("run"))
MENU = Key(
    "back", ("escape",), "Esc", _("The game menu, which leads to everything below"), _("menu")
)
PREVIOUS_HERO = Key("previous", ("left", "shift+tab"), "← Shift+Tab", _("The previous character"))
NEXT_HERO = Key("next", ("right", "tab"), "→ Tab", _("The next character"), _("hero"))
# For the screens on which the side arrows have other work.
TAB_NEXT = Key("next", ("tab",), "Tab", NEXT_HERO.help)
TAB_PREVIOUS = Key("previous", ("shift+tab",), "Shift+Tab", PREVIOUS_HERO.help)
PREVIOUS_PART = Key(
    "previous", ("left", "shift+tab"), "← Shift+Tab", _("The previous part of the screen")
)
NEXT_PART = Key("next", ("right", "tab"), "→ Tab", _("The next part of the screen"), _("next part"))
SWITCH = Key(
    "switch",
    ("tab", "shift+tab", "enter"),
    "Tab Enter",
    _("Between the list and the text"),
    _("list/text"),
)
COMPLETE = Key("complete", ("tab",), "Tab", _("Complete the highlighted word"), _("complete"))

DIGIT = Key("digit", tuple("0123456789"), "1–9", _("Select that character, or type in a real die"))
UNDO = Key("undo", ("u", "ctrl+z"), "u", _("Undo the last action"), _("undo"), id="undo")
REDO = Key("redo", ("y", "ctrl+y"), "y", _("Redo it"), _("redo"), id="redo")
SHEET = Key("sheet", ("c",), "c", _("The hero sheet"), _("sheet"), id="sheet")
LOG = Key("log", ("o",), "o", _("The full log"), _("log"), id="log")
LOG_UP = Key("log_up", ("left_square_bracket",), "[", _("Scroll the log back"), id="log_up")
LOG_DOWN = Key("log_down", ("right_square_bracket",), "]", _("Scroll the log on"), id="log_down")
RULEBOOK = Key("rulebook", ("r",), "r", _("The rulebook"), _("rules"), id="rulebook")
COMMAND = Key("command", ("colon",), ":", _("The command line"), _("command"), id="command")
PALETTE = Key(
    "palette",
    ("ctrl+p",),
    "Ctrl+P",
    _("Search everything that can be done now"),
    _("find"),
    id="palette",
)
CHAT = Key(
    "chat",
    ("f3", "slash"),
    "F3 /",
    _("At a hosted table: chat, whisper, roll, ping"),
    _("chat"),
    id="chat",
)
SEATS = Key(
    "seats", ("f4",), "F4", _("Host this table, or see who is at it"), _("seats"), id="seats"
)
COACH = Key(
    "coach", ("f5",), "F5", _("The coach suggests a move, and says why"), _("coach"), id="coach"
)
WHISPER = Key("whisper", ("W",), "W", _("Whisper to one player"), id="whisper")
PAUSE = Key("pause", ("P",), "P", _("For a hosted table's GM: pause, or go on"), id="pause")
REPLAY = Key("replay", ("f7",), "F7", _("Replay this campaign"), id="replay")
LAB = Key("lab", ("f8",), "F8", _("Balance lab"), id="lab")
SAVE_AS = Key("save_as", ("ctrl+s",), "Ctrl+S", _("Save under another name"), id="save_as")
OVERRIDE = Key(
    "override", ("g",), "g", _("For the GM: change anything by hand"), _("GM"), id="override"
)
SHOP = Key("shop", ("s",), "s", _("The shop, where there is one"), _("shop"), id="shop")
ATTACK = Key("attack", ("a",), "a", _("The selected character attacks"), _("attack"), id="attack")
FILTER = Key(
    "switch",
    ("space",),
    "Space",
    _("Show another part of the stock"),
    _("filter"),
    id="shop_filter",
)
SELL = Key("sell", ("S",), "S", _("Sell the highlighted item"), _("sell"), id="shop_sell")
GIVE = Key("give", ("G",), "G", _("Give coins or items to another"), _("give"), id="shop_give")

ADD = Key("add", ("a", "A"), "a", _("Add a hero"), _("add"), id="party_add")
REMOVE = Key(
    "remove",
    ("x", "X", "delete"),
    "x Del",
    _("Remove the highlighted hero"),
    _("remove"),
    id="party_remove",
)
RANDOM = Key("random", ("r",), "r", _("Roll a random party"), _("random"), id="party_random")
RENAME = Key("rename", ("n",), "n", _("Rename the campaign"), _("rename"), id="file_rename")
COPY = Key("copy", ("c",), "c", _("Copy the campaign"), _("copy"), id="file_copy")
DELETE = Key(
    "delete", ("x", "X", "delete"), "x Del", _("Delete the campaign"), _("delete"), id="file_delete"
)
MANAGE = Key(
    "manage", ("right", "tab"), "→ Tab", _("Rename, copy, delete, replay or export"), _("more")
)

LETTERS = (
    Key("step", ("h",), "h", _("Left"), id="map_left"),
    Key("step", ("j",), "j", _("Down"), id="map_down"),
    Key("step", ("k",), "k", _("Up"), id="map_up"),
    Key("step", ("l",), "l", _("Right"), id="map_right"),
)
PANS = {"ctrl+left": (-4, 0), "ctrl+down": (0, 4), "ctrl+up": (0, -4), "ctrl+right": (4, 0)}
PAN = Key("pan", tuple(PANS), "Ctrl+←↓↑→", _("Look around the map"))
ZOOM_IN = Key("zoom(1)", ("greater_than_sign",), ">", _("Enlarge the map"), id="map_zoom_in")
ZOOM_OUT = Key("zoom(-1)", ("less_than_sign",), "<", _("Shrink the map"), id="map_zoom_out")
LOOKING = (PAN, ZOOM_IN, ZOOM_OUT)
EXPLORE = Key(
    "explore",
    ("x",),
    "x",
    _("Go to an unexplored room, those near the entrance first"),
    _("explore"),
    id="explore",
)
INVENTORY = Key(
    "inventory", ("i",), "i", _("Inventory, equipment and spellbook"), _("pack"), id="inventory"
)
SPELLS = Key("spells", ("z",), "z", _("Spells and items"), _("spells"), id="spells")
REPEAT = Key(
    "repeat", ("full_stop",), ".", _("Repeat the last spell or item"), _("again"), id="repeat"
)

REMAP = Key("choose", ("enter",), "Enter", _("Put it on another key"), _("change"))
RESET = Key("reset", ("delete", "backspace"), "Del", _("Put it back on its usual key"), _("reset"))
RUN_GAMES = Key("run", ("r",), "r", _("Run the games"), _("play"), id="lab_run")
EXPORT = Key(
    "export", ("e", "enter"), "e Enter", _("Export the figures as CSV"), "CSV", id="lab_export"
)
STOP_GAMES = Key("back", ("escape",), "Esc", _("Stop the games; then go back"), _("cancel"))

# The screens that have keys which can be moved. Each lists them in the footer's order.
_HERO_LISTS = (CHOOSE, NEXT_HERO, PREVIOUS_HERO, DIGIT, MOVE)
SHOP_SCREEN = (*_HERO_LISTS, SELL, GIVE, FILTER, UNDO, REDO, BACK, CHAT)
HERO_SCREEN = (*_HERO_LISTS, UNDO, REDO, BACK, CHAT)
BUILDER_SCREEN = (CHOOSE, MOVE, ADD, REMOVE, RANDOM, BACK)
LOAD_SCREEN = (CHOOSE, MOVE, MANAGE, RENAME, COPY, DELETE, BACK)
LAB_SCREEN = (CHOOSE, MOVE, LESS, MORE, RUN_GAMES, BACK)
RESULTS_SCREEN = (SCROLL, EXPORT, STOP_GAMES)
