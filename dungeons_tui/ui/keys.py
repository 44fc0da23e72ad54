"""Every key of the app. Bindings, the footer, help and the docs' tables are all made from these."""

from __future__ import annotations

from attrs import frozen
from textual.binding import Binding, BindingType

from dungeons_tui.engine.text import Text, _


@frozen(eq=False)
class Key:
    action: str  # runs the screen's `action_<this>`
    keys: tuple[str, ...]
    shown: str
    help: Text
    hint: Text = ""  # its word in the footer; without one it is listed in help alone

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
HELP = Key("help", ("question_mark", "f1", "comma"), "? F1", _("Help for this screen"), _("help"))
LANGUAGE = Key("language", ("f2",), "F2", _("Switch between English and Russian"))
QUIT = Key("quit", ("ctrl+q", "ctrl+c"), "Ctrl+Q", _("Quit; everything is saved"))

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
UNDO = Key("undo", ("u", "ctrl+z"), "u", _("Undo the last action"), _("undo"))
REDO = Key("redo", ("y", "ctrl+y"), "y", _("Redo it"), _("redo"))
SHEET = Key("sheet", ("c",), "c", _("The hero sheet"), _("sheet"))
LOG = Key("log", ("l",), "l", _("The full log"), _("log"))
RULEBOOK = Key("rulebook", ("r",), "r", _("The rulebook"), _("rules"))
COMMAND = Key("command", ("colon",), ":", _("The command line"), _("command"))
PALETTE = Key(
    "palette", ("ctrl+p",), "Ctrl+P", _("Search everything that can be done now"), _("find")
)
CHAT = Key(
    "chat", ("f3", "slash"), "F3 /", _("At a hosted table: chat, whisper, roll, ping"), _("chat")
)
SEATS = Key("seats", ("f4",), "F4", _("Host this table, or see who is at it"), _("seats"))
COACH = Key("coach", ("f5",), "F5", _("The coach suggests a move, and says why"), _("coach"))
SAVE_AS = Key("save_as", ("ctrl+s",), "Ctrl+S", _("Save under another name"))
SHOP = Key("shop", ("s",), "s", _("The shop, where there is one"), _("shop"))
ATTACK = Key("attack", ("a",), "a", _("The selected character attacks"), _("attack"))
DEFEND = Key("defend", ("d",), "d", _("The selected character defends"), _("defend"))
FILTER = Key("filter", ("f",), "f", _("Show another part of the stock"), _("filter"))
SELL = Key("sell", ("s",), "s", _("Sell the highlighted item"), _("sell"))
GIVE = Key("give", ("g",), "g", _("Give coins or items to another"), _("give"))

ADD = Key("add", ("a",), "a", _("Add a hero"), _("add"))
REMOVE = Key("remove", ("x", "delete"), "x Del", _("Remove the highlighted hero"), _("remove"))
RANDOM = Key("random", ("r",), "r", _("Roll a random party"), _("random"))
RENAME = Key("rename", ("n",), "n", _("Rename the campaign"), _("rename"))
COPY = Key("copy", ("c",), "c", _("Copy the campaign"), _("copy"))
DELETE = Key("delete", ("x", "delete"), "x Del", _("Delete the campaign"), _("delete"))
MANAGE = Key(
    "manage", ("right", "tab"), "→ Tab", _("Rename, copy, delete, replay or export"), _("more")
)

STEP = Key(
    "step",
    tuple("kljh"),
    "←↓↑→ hjkl",
    _("One room west, south, north or east; on the map, the arrows too"),
    _("step"),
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
)
TRAVEL = Key("travel", ("t",), "t", _("Travel to a known room"), _("travel"))
HOME = Key("home", ("w",), "w", _("Walk back to the Surface"), _("way up"))
INVENTORY = Key("inventory", ("i",), "i", _("Inventory, equipment and spellbook"), _("pack"))
BESTIARY = Key("bestiary", ("b",), "b", _("The bestiary"), _("bestiary"))
FRONT_ATTACK = Key("attack", ("a",), "a", _("The front fighter attacks"), _("attack"))
MAP_LOG = Key("log", ("o",), "o", LOG.help, LOG.hint)  # on a map, l is a step

EVERYWHERE = (HELP, LANGUAGE, QUIT)

_RUSSIAN, _LATIN = "йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"
_LAYOUT = dict(zip(_RUSSIAN + _RUSSIAN.upper(), _LATIN + _LATIN.upper(), strict=True))
_LAYOUT["Ж"] = "colon"


def latin(key: str) -> str:
    """The key in the same place of a Latin layout."""
    modifiers, plus, letter = key.rpartition("+")
    return modifiers + plus + _LAYOUT.get(letter, letter)
