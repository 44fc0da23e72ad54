"""The keys of DmD's table, for players and for the GM."""

from __future__ import annotations

from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.terms import Cell
from dungeons_tui.ui.keys import Key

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
)
DIAGONAL = Key("step", tuple(DIAGONALS), "7 9 1 3", _("Diagonals; Home, PgUp, End and PgDn too"))
JUMP = Key("step", tuple(JUMPS), "Shift+←↓↑→", _("Jump five cells; H J K L do too"))
DIGIT = Key("step", tuple("05"), "1–9", _("Answer a question by its number, or type in a real die"))
NEXT = Key(
    "target", ("tab",), "Tab", _("The next target on the map, and then the list"), _("target")
)
PREVIOUS = Key("target_before", ("shift+tab",), "Shift+Tab", _("The one before"))
SWITCH = Key("switch", ("space",), "Space", _("Between the map and the list"), _("map/list"))
CURSOR = Key("cursor", ("v",), "v", _("Between walking and the cursor"), _("cursor"))
END = Key("end_turn", ("e",), "e", _("End the turn"), _("end turn"))
INVENTORY = Key("inventory", ("i",), "i", _("Inventory and counters"), _("pack"))
POWERS = Key("powers", ("s",), "s", _("Spells and abilities"), _("spells"))

ATTACK = Key("attack", ("a",), "a", _("Attack the nearest enemy"), _("attack"))
EXPLORE = Key("explore", ("x",), "x", _("Go towards the nearest unseen cells"), _("explore"))
TRY = Key("try", ("t",), "t", _("I try to…"))
SAY = Key("say", ("q",), "q", _("Say something"))

ADD = Key("add", ("a",), "a", _("Add creatures at the cursor"), _("add"))
NPC = Key("npc", ("n",), "n", _("The NPC takes its turn; or answer “no”"), _("NPC"))
NPCS = Key("npcs", ("N",), "N", _("The NPCs of this side take their turns"))
YES = Key("yes", ("y",), "y", _("Answer “yes”; with nobody waiting, redo"))
BATTLE = Key("battle", ("b",), "b", _("Start or end a battle"), _("battle"))
# A creature's keys work on the one under the cursor, or else the selected one.
CHECK = Key("check", ("w",), "w", _("Ask for a check"), _("check"))
DAMAGE = Key("damage", ("minus", "d"), "- d", _("Damage"), _("damage"))
HEAL = Key("heal", ("plus", "equals_sign"), "+ =", _("Heal"))
EFFECT = Key("effect", ("f",), "f", _("Apply an effect"))
CARRY = Key("carry", ("m",), "m", _("Move it anywhere"), _("move"))
HIDE = Key("hide", ("z",), "z", _("Hide or reveal it"))
REMOVE = Key("remove", ("x", "delete"), "x Del", _("Remove it"))
GRANT = Key("grant", ("g",), "g", _("Give it an item, coins, a spell or a language"))
ASSIGN = Key("assign", ("v",), "v", _("Set a value"))
SPEAK = Key("say", ("q",), "q", _("Speak as it"))
NARRATE = Key("narrate", ("t",), "t", _("Narrate"))
PEEK = Key("peek", ("p",), "p", _("See what the players see"), _("players"))
