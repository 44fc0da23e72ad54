"""Holds the editor's keys."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd.keys import ARROWS, DIAGONAL, JUMP, STEPS
from dungeons_tui.ui.keys import LETTERS, LOOKING, Key

STEP = Key("step", tuple(STEPS), "←↓↑→ hjkl", _("Move the cursor; 4 2 8 6 do too"), parts=LETTERS)

CELL = Key(
    "choose",
    ("enter",),
    "Enter",
    _("Change what is on the cell, or put something there"),
    _("edit"),
)
FINISH = Key(
    "choose", ("enter",), "Enter", _("Finish the rectangle, the move or the choice"), _("all done")
)
MENU = Key("back", ("escape",), "Esc", _("The menu: locations, settings, the way out"), _("menu"))
CANCEL = Key("back", ("escape",), "Esc", _("Give up the rectangle or the move"), _("cancel"))
PALETTE = Key("palette", ("tab", "shift+tab"), "Tab", _("Choose a brush"), _("brush"))
PREVIOUS_BRUSH = Key(
    "turn_brush(-1)",
    ("left_square_bracket",),
    "[",
    _("The previous brush"),
    id="editor_previous_brush",
)
NEXT_BRUSH = Key(
    "turn_brush(1)", ("right_square_bracket",), "]", _("The next brush"), id="editor_next_brush"
)
WALL = Key("wall", ("w",), "w", _("Take the wall brush"), id="editor_wall")
FLOOR = Key("floor", ("f",), "f", _("Take the floor brush"), id="editor_floor")

PAINT = Key("paint", ("space",), "Space", _("Paint the cell"), _("paint"), id="editor_paint")
PEN = Key("pen", ("p",), "p", _("Pen: paint while moving"), _("pen"), id="editor_pen")
RECTANGLE = Key("rectangle", ("r",), "r", _("A filled rectangle"), _("fill"), id="editor_rectangle")
ROOM = Key("room", ("o",), "o", _("A room with walls"), _("room"), id="editor_room")
DOOR = Key("door", ("d",), "d", _("A door; again: locked, secret, open"), id="editor_door")

CREATURE = Key("add", ("A",), "A", _("Add a creature"), id="editor_creature")
ITEM = Key("item", ("i",), "i", _("Add an item or coins"), id="editor_item")
STRUCTURE = Key("structure", ("s",), "s", _("Add a structure"), id="editor_structure")
NOTE = Key("note", ("n",), "n", _("Add a note for the GM"), id="editor_note")
TRAP = Key("trap", ("T",), "T", _("Add a trap"), id="editor_trap")
EXIT = Key("exit", ("e",), "e", _("Add an exit to another location"), id="editor_exit")
ENTRANCE = Key("entrance", ("a",), "a", _("The heroes arrive here"), id="editor_entrance")
AGAIN = Key(
    "repeat",
    ("full_stop",),
    ".",
    _("Add a copy of what was last added or changed"),
    id="editor_again",
)
NEXT_THING = Key("target", ("t",), "t", _("Point at the next thing"), id="editor_target")
CARRY = Key("carry", ("m",), "m", _("Move what is on the cell"), _("move"), id="editor_move")
ERASE = Key(
    "remove",
    ("X", "delete"),
    "X Del",
    _("Erase what is on the cell"),
    _("erase"),
    id="editor_erase",
)

GENERATE = Key("generate", ("g",), "g", _("Generate a map"), id="editor_generate")
LOCATIONS = Key(
    "locations", ("O",), "O", _("Go to another location, or add one"), id="editor_locations"
)
SETTINGS = Key("settings", ("b",), "b", _("This location's settings"), id="editor_settings")
OUTLINE = Key(
    "outline",
    ("S",),
    "S",
    _("The story: an outline of the scenes"),
    _("story"),
    id="editor_outline",
)
CONTENTS = Key(
    "contents", ("C",), "C", _("The adventure's settings and contents"), id="editor_contents"
)
TRY = Key("try", ("f5",), "F5", _("Try from here"), _("try it"), id="editor_try")

TRANSLATE = Key(
    "translate",
    ("t",),
    "t",
    _("The text in the other language"),
    _("translate"),
    id="editor_translate",
)
REMOVE = Key(
    "remove",
    ("X", "delete"),
    "X Del",
    _("Delete the highlighted row"),
    _("delete"),
    id="editor_erase",
)
EARLIER = Key("reorder(-1)", ("shift+up",), "Shift+↑", _("Move it up the list"))
LATER = Key("reorder(1)", ("shift+down",), "Shift+↓", _("Move it down the list"))
NEXT_FLAW = Key(
    "next_flaw", ("tab",), "Tab", _("The next dead end or unreachable scene"), _("next flaw")
)

TAKE = Key("choose", ("enter",), "Enter", _("Add one of the highlighted item"), _("add"))
FEWER = Key("less", ("left",), "←", _("Take one away"), _("fewer"))
OWN_MANAGE = Key(
    "manage", ("right", "tab"), "→ Tab", _("Start a campaign, rename, copy or delete"), _("more")
)
START = Key("start", ("s",), "s", _("Start a campaign with it"), _("start"), id="file_start")
RENAME = Key("rename", ("n",), "n", _("Rename it"), _("rename"), id="file_rename")
COPY = Key("copy", ("c",), "c", _("Copy it"), _("copy"), id="file_copy")
DELETE = Key("delete", ("x", "X", "delete"), "x Del", _("Delete it"), _("delete"), id="file_delete")

CARET = Key("step", (*ARROWS, "home", "end"), "←↓↑→", _("Move; Home and End go to the ends"))
NEW_LINE = Key("new_line", ("enter",), "Enter", _("Begin a new line"), _("new line"))
BACKSPACE = Key("rub_out", ("backspace",), "Backspace", _("Rub out the sign before the cursor"))
DELETE_NEXT = Key("rub_out_next", ("delete",), "Del", _("Rub out the sign under the cursor"))
DONE = Key("back", ("escape", "tab"), "Esc Tab", _("Go back; the changes are kept"), _("all done"))

ADDING = (CREATURE, ITEM, STRUCTURE, TRAP, NOTE, EXIT, AGAIN)
DRAWING = (PAINT, PEN, RECTANGLE, ROOM, DOOR, ENTRANCE)
BRUSHES = (PREVIOUS_BRUSH, NEXT_BRUSH, WALL, FLOOR)
MOVES = (STEP, DIAGONAL, JUMP, *LOOKING)
SCREENS = (LOCATIONS, SETTINGS, OUTLINE, CONTENTS, GENERATE, TRY)
EDITOR = (
    CELL, FINISH, MENU, CANCEL, *MOVES, PALETTE, *BRUSHES, *DRAWING, keys.UNDO, *ADDING, CARRY,
    ERASE, NEXT_THING, keys.REDO, *SCREENS,
)  # fmt: skip
ADVENTURES = (keys.CHOOSE, keys.MOVE, OWN_MANAGE, START, RENAME, COPY, DELETE, keys.BACK)
FORM = (
    keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, TRANSLATE, REMOVE, EARLIER, LATER, TRY, keys.UNDO,
    keys.REDO, keys.BACK,
)  # fmt: skip
