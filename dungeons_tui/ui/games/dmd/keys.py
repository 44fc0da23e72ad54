"""Holds the keys of DmD's play screen, for players and for the GM."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.text import _
from dungeons_tui.ui import keys
from dungeons_tui.ui.keys import LETTERS, Key
from dungeons_tui.ui.screens.play.keys import LAST_KEYS, play_keys

if TYPE_CHECKING:
    from dungeons_tui.games.dmd.model.enums import Cell

_STRAIGHT = ((-1, 0), (0, 1), (0, -1), (1, 0))
_SLANTED = ((-1, -1), (1, -1), (-1, 1), (1, 1))
ARROWS = ("left", "down", "up", "right")
STEPS = dict(zip((*ARROWS, *"hjkl", *"4286"), _STRAIGHT * 3, strict=True))
DIAGONALS = dict(zip(("home", "pageup", "end", "pagedown", *"7913"), _SLANTED * 2, strict=True))
JUMPS = {
    key: (x * 5, y * 5)
    for key, (x, y) in zip((*(f"shift+{a}" for a in ARROWS), *"HJKL"), _STRAIGHT * 2, strict=True)
}
WAYS: dict[str, Cell] = STEPS | DIAGONALS | JUMPS

STEP = Key(
    "step",
    tuple(STEPS),
    "←↓↑→ hjkl",
    _("On the map, walk or move the cursor; in the list, choose a row or a hero"),
    parts=LETTERS,
)
DIAGONAL = Key(
    "step",
    tuple(DIAGONALS),
    "7 9 1 3",
    _("Diagonals; Home, PgUp, End and PgDn too"),
    parts=(
        Key("step", ("home",), "7", _("Up and left"), id="map_up_left"),
        Key("step", ("pageup",), "9", _("Up and right"), id="map_up_right"),
        Key("step", ("end",), "1", _("Down and left"), id="map_down_left"),
        Key("step", ("pagedown",), "3", _("Down and right"), id="map_down_right"),
    ),
)
JUMP = Key(
    "step",
    tuple(JUMPS),
    "Shift+←↓↑→ HJKL",
    _("Jump five cells"),
    parts=(
        Key("step", ("H",), "H", _("Five cells left"), id="map_jump_left"),
        Key("step", ("J",), "J", _("Five cells down"), id="map_jump_down"),
        Key("step", ("K",), "K", _("Five cells up"), id="map_jump_up"),
        Key("step", ("L",), "L", _("Five cells right"), id="map_jump_right"),
    ),
)
DIGIT = Key("step", tuple("05"), "1–9", _("Answer a question by its number, or type in a real die"))
TARGET = Key(
    "target", ("t",), "t", _("Point at the next foe or thing"), _("target"), id="dmd_target"
)
SWITCH = Key(
    "switch", ("space",), "Space", _("Between the map and the list"), _("list"), id="dmd_list"
)
CURSOR = Key(
    "cursor", ("v",), "v", _("Between walking and the cursor"), _("cursor"), id="dmd_cursor"
)
END = Key("end_turn", ("e",), "e", _("End the turn"), _("end turn"), id="dmd_end_turn")
INVENTORY = Key("inventory", ("i",), "i", _("Inventory and counters"), _("pack"), id="inventory")
# These have ids of their own, so that moving another game's key does not disturb this screen.
POWERS = evolve(keys.SPELLS, id="dmd_spells")
SHOP = evolve(keys.SHOP, id="dmd_shop")

ATTACK = Key("attack", ("a",), "a", _("Attack the nearest enemy"), _("attack"), id="attack")
EXPLORE = Key(
    "explore", ("x",), "x", _("Go towards the nearest unseen cells"), _("explore"), id="explore"
)
TRY = Key("try", ("I",), "I", _("I try to…"), id="dmd_try")
SAY = Key("say", ("q",), "q", _("Say something"), id="dmd_say")
RESPOND = Key(
    "respond", ("R",), "R", _("Roll the check that the GM asks for"), _("roll"), id="dmd_respond"
)
NOTEBOOK = Key(
    "notebook",
    ("Q",),
    "Q",
    _("The notebook: quests, handouts, people and notes"),
    _("notebook"),
    id="dmd_notebook",
)

TOOLS = Key(
    "tools",
    ("g",),
    "g",
    _("Between the GM's tools and the moves of whoever acts"),
    _("tools/moves"),
    id="gm_tools",
)
GM_ATTACK = evolve(ATTACK, id="gm_attack")
ADD = Key("add", ("A",), "A", _("Add creatures at the cursor"), _("add"), id="gm_add")
NPC = Key("npc", ("n",), "n", _("The NPC takes its turn; or answer “no”"), _("NPC"), id="gm_npc")
NPCS = Key("npcs", ("N",), "N", _("The NPCs of this side take their turns"), id="gm_npcs")
YES = Key("yes", ("y",), "y", _("Answer “yes”; with nobody waiting, redo"), id="gm_yes")
REDO = evolve(keys.REDO, keys=("ctrl+y",), shown="Ctrl+Y", hint="")
BATTLE = Key("battle", ("B",), "B", _("Start or end a battle"), _("battle"), id="gm_battle")
PARTY_CHECK = Key(
    "party_check", ("C",), "C", _("Ask the whole party for a check"), id="gm_party_check"
)
LEVEL = Key("level", ("U",), "U", _("Give a level to the party or a hero"), id="gm_level")
MARK = Key(
    "mark",
    ("asterisk",),
    "*",
    _("Put it into a group that keys then work on, or take it out"),
    id="gm_mark",
)
MARK_PARTY = Key("mark_party", ("M",), "M", _("Make the whole party the group"), id="gm_mark_party")
# A creature's keys work on the group, or the one under the cursor, or else the selected one.
CHECK = Key("check", ("R",), "R", _("Ask for a check"), _("check"), id="gm_check")
DAMAGE = Key("damage", ("minus", "D"), "- D", _("Damage"), _("damage"), id="gm_damage")
HEAL = Key("heal", ("plus", "equals_sign"), "+ =", _("Heal"), id="gm_heal")
EFFECT = Key("effect", ("F",), "F", _("Apply an effect"), id="gm_effect")
CARRY = Key("carry", ("m",), "m", _("Move it anywhere"), _("move"), id="gm_move")
HIDE = Key("hide", ("Z",), "Z", _("Hide or reveal it"), id="gm_hide")
REMOVE = Key("remove", ("X", "delete"), "X Del", _("Remove it"), id="gm_remove")
GRANT = Key("give", ("G",), "G", _("Give it an item, coins, a spell or a language"), id="gm_give")
ASSIGN = Key("assign", ("V",), "V", _("Set a value"), id="gm_set")
SPEAK = Key("say", ("q",), "q", _("Speak as it"), id="dmd_say")
NARRATE = Key("narrate", ("T",), "T", _("Narrate"), id="gm_narrate")
NEW_LOCATION = Key("new_location", ("O",), "O", _("New location"), id="gm_new_location")
EDITOR = Key("editor", ("E",), "E", _("Edit this adventure"), id="gm_editor")
PEEK = Key("peek", ("p",), "p", _("See what the players see"), _("players"), id="gm_peek")

_ON_THE_MAP = (
    keys.CHOOSE, STEP, DIAGONAL, JUMP, DIGIT, keys.TAB_NEXT, keys.TAB_PREVIOUS, TARGET, SWITCH,
    *keys.LOOKING,
)  # fmt: skip
PLAY = play_keys(
    *_ON_THE_MAP, RESPOND, ATTACK, END, EXPLORE, POWERS, keys.REPEAT, SHOP, INVENTORY, keys.MENU,
    keys.UNDO, keys.REDO, CURSOR, NOTEBOOK, TRY, SAY, *LAST_KEYS,
)  # fmt: skip
GM = play_keys(
    keys.CHOOSE, TOOLS, NPC, END, SWITCH, *(key for key in _ON_THE_MAP[1:] if key is not SWITCH),
    GM_ATTACK, ADD, BATTLE, keys.MENU, keys.UNDO, DAMAGE, CHECK, CARRY, PEEK, NPCS, YES, REDO, HEAL,
    EFFECT, HIDE, REMOVE, GRANT, ASSIGN, SPEAK, NARRATE, POWERS, keys.REPEAT, SHOP, INVENTORY, MARK,
    MARK_PARTY, PARTY_CHECK, LEVEL, NOTEBOOK, NEW_LOCATION, EDITOR, *LAST_KEYS,
)  # fmt: skip
PEEKING = play_keys(keys.BACK, evolve(PEEK, hint=""), keys.CHOOSE, keys.LOG)
