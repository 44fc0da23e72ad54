"""The keys that can be moved, and which of them meet on a screen.

It imports no screen, since a settings file is checked at the start. A test holds it to theirs.
"""

from __future__ import annotations

from collections.abc import Mapping

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import keys as editor
from dungeons_tui.ui.games.delve import keys as delve_keys
from dungeons_tui.ui.games.dmd import keys as dmd
from dungeons_tui.ui.games.expedition import keys as expedition_keys
from dungeons_tui.ui.screens.history import keys as replay
from dungeons_tui.ui.toolkit.keymap import Keymap, label, normalise_key, reserved_refusal
from dungeons_tui.ui.toolkit.keys import Key

_TABLE = (
    keys.SHEET, keys.RULEBOOK, keys.COMMAND, keys.PALETTE, keys.COACH, keys.CHAT, keys.SEATS,
    keys.SAVE_AS,
)  # fmt: skip
_UNDOING = (keys.UNDO, keys.REDO)
_GRID = (*keys.LETTERS, *dmd.DIAGONAL.parts, *dmd.JUMP.parts)
_DELVE = (delve_keys.TRAVEL, delve_keys.HOME, delve_keys.BESTIARY)
_DMD = (dmd.SWITCH, dmd.END, dmd.POWERS)
_GM = (
    dmd.NPC, dmd.NPCS, dmd.YES, dmd.ADD, dmd.BATTLE, dmd.CHECK, dmd.DAMAGE, dmd.HEAL, dmd.EFFECT,
    dmd.CARRY, dmd.HIDE, dmd.REMOVE, dmd.GRANT, dmd.ASSIGN, dmd.NARRATE, dmd.PEEK,
)  # fmt: skip
_SHOP = (keys.SELL, keys.GIVE, keys.FILTER)
_BUILDER = (keys.ADD, keys.REMOVE, keys.RANDOM)
_FILES = (keys.RENAME, keys.COPY, keys.DELETE)
_REPLAY = (replay.PLAY, replay.NEXT_CHAPTER, replay.LAST_CHAPTER, replay.GO_TO, replay.BRANCH)
_EDITOR = (
    editor.PAINT, editor.PEN, editor.RECTANGLE, editor.ROOM, editor.DOOR, editor.WALL, editor.FLOOR,
    editor.PREVIOUS_BRUSH, editor.NEXT_BRUSH, editor.CREATURE, editor.ITEM, editor.STRUCTURE,
    editor.NOTE, editor.EXIT, editor.ENTRANCE, editor.AGAIN, editor.CARRY, editor.ERASE,
    editor.GENERATE, editor.LOCATIONS, editor.SETTINGS,
)  # fmt: skip

# Each id once, as the settings list them.
GROUPS: tuple[tuple[Text, tuple[Key, ...]], ...] = (
    (_("Everywhere"), keys.EVERYWHERE),
    (_("In a game"), (
        *_UNDOING, keys.ATTACK, keys.EXPLORE, keys.INVENTORY, keys.SHOP, keys.LOG, *_TABLE,
        keys.OVERRIDE,
    )),
    (_("On a map"), _GRID),
    (_("Expedition"), (expedition_keys.DEFEND,)),
    (_("Delve"), _DELVE),
    ("DmD", (*_DMD, dmd.CURSOR, dmd.TRY, dmd.SAY)),
    (_("The GM's table"), _GM),
    (_("Shop"), _SHOP),
    (_("Party builder"), _BUILDER),
    (_("Campaigns and adventures"), (*_FILES, editor.START)),
    (_("Replay and chronicle"), (*_REPLAY, replay.COPY)),
    (_("Adventure editor"), _EDITOR),
    (_("Balance lab"), (keys.RUN_GAMES, keys.EXPORT)),
)  # fmt: skip
BY_ID = {key.id: key for _title, group in GROUPS for key in group}

SCREENS: tuple[tuple[Text, tuple[Key, ...]], ...] = (
    (_("Expedition"), (
        *_TABLE, *_UNDOING, keys.LOG, keys.OVERRIDE, keys.SHOP, keys.ATTACK, expedition_keys.DEFEND,
    )),
    (_("Delve"), (
        *_TABLE, *_UNDOING, keys.MAP_LOG, keys.OVERRIDE, keys.SHOP, delve_keys.FRONT_ATTACK,
        keys.EXPLORE, keys.INVENTORY, *keys.LETTERS, *_DELVE,
    )),
    ("DmD", (
        *_TABLE, *_UNDOING, keys.MAP_LOG, dmd.ATTACK, dmd.EXPLORE, dmd.INVENTORY, *_GRID, *_DMD,
        dmd.CURSOR, dmd.TRY, dmd.SAY,
    )),
    (_("The GM's table"), (
        *_TABLE, keys.UNDO, dmd.REDO, keys.MAP_LOG, dmd.INVENTORY, *_GRID, *_DMD, dmd.SPEAK, *_GM,
    )),
    (_("Shop"), (*_UNDOING, *_SHOP, keys.CHAT)),
    (_("Party builder"), _BUILDER),
    (_("Campaigns"), _FILES),
    (_("Adventures"), (editor.START, editor.RENAME, editor.COPY, editor.DELETE)),
    (_("Replay"), (*_REPLAY, keys.LOG, keys.SHEET)),
    (_("Text to copy"), (replay.COPY,)),
    (_("Adventure editor"), (*_UNDOING, *_GRID, *_EDITOR)),
    (_("Balance lab"), (keys.RUN_GAMES,)),
    (_("The lab's results"), (keys.EXPORT,)),
)  # fmt: skip


def uses(id: str) -> list[tuple[Text, Key, tuple[Key, ...]]]:
    """The screens where it works: each one's name, its key of this id, and all its keys."""
    screens = [(name, (*own, *keys.EVERYWHERE)) for name, own in SCREENS]
    return [(name, key, taken) for name, taken in screens for key in taken if key.id == id]


def conflict(id: str, moved: Mapping[str, str]) -> Text | None:
    """What else the key of this id would do on one screen, with the keys moved so."""

    def pressed(key: Key) -> list[str]:
        return [moved[key.id]] if key.id in moved else [normalise_key(one) for one in key.keys]

    for screen, own, taken in uses(id):
        wanted = pressed(own)
        for other in taken:
            for key in pressed(other) if other.id != id else ():
                if key in wanted:
                    where = _("Everywhere") if other in keys.EVERYWHERE else screen
                    return _(
                        "{key} is taken: “{use}” ({screen}).",
                        key=label(key),
                        use=other.help,
                        screen=where,
                    )
    return None


def checked_keymap(wanted: Mapping[str, str]) -> Keymap:
    """The entries that hold, and why the others do not. Of two that clash, the first holds."""
    moved, skipped = {}, dict[str, Text]()
    for id, key in wanted.items():
        if why := reserved_refusal(normalise_key(key)) if id in BY_ID else _("No key has this id."):
            skipped[id] = why
        else:
            moved[id] = normalise_key(key)
    # One that is skipped goes back to its usual key, which may in turn have been given away.
    while found := next(
        ((id, why) for id in reversed(moved) if (why := conflict(id, moved))), None
    ):
        skipped[found[0]] = found[1]
        del moved[found[0]]
    return Keymap(moved, skipped)
