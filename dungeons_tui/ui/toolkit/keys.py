"""Every key of the app. Bindings, the footer, help and the docs' tables are all made from these."""

from __future__ import annotations

from attrs import evolve, field, frozen
from textual.binding import Binding, BindingType

from dungeons_tui.engine.text import Text, _


class KeyName(str):
    """A key as it is usually named. The translator of one who has moved it gives the new name."""

    id: str


@frozen(eq=False)
class Key:
    action: str  # runs the screen's `action_<this>`
    keys: tuple[str, ...]
    shown: str
    help: Text
    hint: Text = ""  # its word in the footer; without one it is listed in help alone
    # Its name in settings files, so never changed. Keys that share one are moved together.
    id: str = field(default="", kw_only=True)
    parts: tuple[Key, ...] = field(default=(), kw_only=True)  # those that are moved one by one
    name: KeyName = field(init=False)  # for any text that names the key

    @name.default
    def _name(self) -> KeyName:
        name = KeyName(self.shown.split()[0])
        name.id = self.id
        return name

    def bindings(self) -> list[BindingType]:
        # Priority bindings run one at a time, in the order that the keys arrived.
        takes_key = self.action in ("move", "digit", "step", "sideways")
        return [
            Binding(key, f"{self.action}({key!r})" if takes_key else self.action, priority=True)
            for key in self.keys
        ]


MOVE = Key(
    "move",
    ("up", "down", "pageup", "pagedown", "home", "end"),
    "↑↓",
    _("Move through the list; PgUp, PgDn, Home and End go further"),
)
SCROLL = Key("move", MOVE.keys, "↑↓", _("Scroll; PgUp, PgDn, Home and End go further"), _("scroll"))
CHOOSE = Key("choose", ("enter",), "Enter", _("Do the highlighted thing"), _("choose"))
GO_ON = Key("choose", ("enter",), "Enter", _("Accept, and go on to the next part"), _("accept"))
RUN = Key("choose", ("enter",), "Enter", _("Take the typed action"), _("run"))
BACK = Key("back", ("escape",), "Esc", _("Go back"), _("back"))
MENU = Key(
    "back", ("escape",), "Esc", _("The game menu, which leads to everything below"), _("menu")
)
# A Russian layout has a comma where the question mark is.
HELP = Key(
    "help",
    ("question_mark", "f1", "comma"),
    "? F1",
    _("Help for this screen"),
    _("help"),
    id="help",
)
LANGUAGE = Key("language", ("f2",), "F2", _("Switch between English and Russian"), id="language")
QUIT = Key("quit", ("ctrl+q", "ctrl+c"), "Ctrl+Q", _("Quit; everything is saved"), id="quit")

LESS = Key("less", ("left",), "←", _("The previous value"))
MORE = Key("more", ("right",), "→", _("The next value"), _("change"))
PREVIOUS_HERO = Key("previous", ("left", "shift+tab"), "← Shift+Tab", _("The previous character"))
NEXT_HERO = Key("next", ("right", "tab"), "→ Tab", _("The next character"), _("hero"))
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
LOG = Key("log", ("o", "l"), "o l", _("The full log"), _("log"), id="log")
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
SAVE_AS = Key("save_as", ("ctrl+s",), "Ctrl+S", _("Save under another name"), id="save_as")
OVERRIDE = Key(
    "override", ("g",), "g", _("For the GM: change anything by hand"), _("GM"), id="override"
)
SHOP = Key("shop", ("s",), "s", _("The shop, where there is one"), _("shop"), id="shop")
ATTACK = Key("attack", ("a",), "a", _("The selected character attacks"), _("attack"), id="attack")
DEFEND = Key(
    "defend", ("d",), "d", _("The selected character defends"), _("defend"), id="expedition_defend"
)
FILTER = Key(
    "filter", ("f",), "f", _("Show another part of the stock"), _("filter"), id="shop_filter"
)
SELL = Key("sell", ("s",), "s", _("Sell the highlighted item"), _("sell"), id="shop_sell")
GIVE = Key("give", ("g",), "g", _("Give coins or items to another"), _("give"), id="shop_give")

ADD = Key("add", ("a",), "a", _("Add a hero"), _("add"), id="party_add")
REMOVE = Key(
    "remove",
    ("x", "delete"),
    "x Del",
    _("Remove the highlighted hero"),
    _("remove"),
    id="party_remove",
)
RANDOM = Key("random", ("r",), "r", _("Roll a random party"), _("random"), id="party_random")
RENAME = Key("rename", ("n",), "n", _("Rename the campaign"), _("rename"), id="file_rename")
COPY = Key("copy", ("c",), "c", _("Copy the campaign"), _("copy"), id="file_copy")
DELETE = Key(
    "delete", ("x", "delete"), "x Del", _("Delete the campaign"), _("delete"), id="file_delete"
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
EXPLORE = Key(
    "explore",
    ("x",),
    "x",
    _("Go to an unexplored room, those near the entrance first"),
    _("explore"),
    id="explore",
)
TRAVEL = Key("travel", ("t",), "t", _("Travel to a known room"), _("travel"), id="delve_travel")
HOME = Key("home", ("w",), "w", _("Walk back to the Surface"), _("way up"), id="delve_surface")
INVENTORY = Key(
    "inventory", ("i",), "i", _("Inventory, equipment and spellbook"), _("pack"), id="inventory"
)
BESTIARY = Key("bestiary", ("b",), "b", _("The bestiary"), _("bestiary"), id="delve_bestiary")
FRONT_ATTACK = Key("attack", ("a",), "a", _("The front fighter attacks"), _("attack"), id="attack")
MAP_LOG = evolve(LOG, keys=("o",), shown="o")  # on a map, l is a step

REMAP = Key("choose", ("enter",), "Enter", _("Put it on another key"), _("change"))
RESET = Key("reset", ("delete", "backspace"), "Del", _("Put it back on its usual key"), _("reset"))
RUN_GAMES = Key("run", ("r",), "r", _("Run the games"), _("play"), id="lab_run")
EXPORT = Key(
    "export", ("e", "enter"), "e Enter", _("Export the figures as CSV"), "CSV", id="lab_export"
)

EVERYWHERE = (HELP, LANGUAGE, QUIT)

_RUSSIAN, _LATIN = "йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"
_LAYOUT = dict(zip(_RUSSIAN + _RUSSIAN.upper(), _LATIN + _LATIN.upper(), strict=True))
_LAYOUT |= {"х": "left_square_bracket", "ъ": "right_square_bracket", "ё": "grave_accent"}
_LAYOUT |= {"Х": "left_curly_bracket", "Ъ": "right_curly_bracket", "Ё": "tilde"}
_LAYOUT |= {"ж": "semicolon", "э": "apostrophe", "б": "comma", "ю": "full_stop"}
_LAYOUT |= {"Ж": "colon", "Э": "quotation_mark", "Б": "less_than_sign", "Ю": "greater_than_sign"}


# Only terminals with kitty's key protocol report the next two groups.
MODIFIERS = frozenset(
    (
        *(f"{side}_{key}" for side in ("left", "right")
          for key in ("shift", "control", "alt", "super", "hyper", "meta")),
        "iso_level3_shift", "iso_level5_shift", "caps_lock", "num_lock", "scroll_lock",
    )
)  # fmt: skip
KEYPAD = {  # each with the main key's name and sign
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
REPAINT = "ctrl+l"  # it is no `Key`, so a shortcut that somebody has put on it works as well


def latin(key: str) -> str:
    """The key in the same place of a Latin layout."""
    modifiers, plus, letter = key.rpartition("+")
    return modifiers + plus + _LAYOUT.get(letter, letter)
