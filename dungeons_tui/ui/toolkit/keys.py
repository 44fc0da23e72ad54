"""Defines how a key is declared, the keys that any page has, and key names in other layouts."""

from __future__ import annotations

from attrs import field, frozen
from textual.binding import Binding, BindingType

from dungeons_tui.engine.text import Text, _

ACTIONS_WITH_KEY = (
    "move",
    "digit",
    "step",
    "sideways",
    "pan",
)  # they are told which key was pressed


class KeyName(str):
    """Names a key as usual. The translator of one who has moved it gives the new name."""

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
        takes_key = self.action in ACTIONS_WITH_KEY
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
BACK = Key("back", ("escape",), "Esc", _("Go back"), _("back"))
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
FINISH_WRITING = Key(
    "choose",
    ("tab", "ctrl+s"),
    "Tab Ctrl+S",
    _("Finish writing"),
    _("done writing"),
    id="finish_writing",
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
    """Return the key in the same place of a Latin layout."""
    modifiers, plus, letter = key.rpartition("+")
    return modifiers + plus + _LAYOUT.get(letter, letter)


def actions_by_key(bindings: list[BindingType], but: tuple[str, ...]) -> dict[str, str]:
    """Look up a Textual widget's own actions, for a widget that the app feeds keys to directly."""
    return {
        key: binding.action
        for binding in bindings
        if isinstance(binding, Binding)
        for key in binding.key.split(",")
        if key not in but
    }
