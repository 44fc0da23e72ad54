"""Holds the keys that every play screen has."""

from __future__ import annotations

from dungeons_tui.ui import keys
from dungeons_tui.ui.toolkit.keys import Key

FIRST_KEYS = (
    keys.CHOOSE,
    keys.MOVE,
    keys.NEXT_HERO,
    keys.PREVIOUS_HERO,
    keys.DIGIT,
    keys.MENU,
    keys.UNDO,
    keys.REDO,
)

LAST_KEYS = (
    keys.SHEET,
    keys.LOG,
    keys.RULEBOOK,
    keys.COMMAND,
    keys.PALETTE,
    keys.SAVE_AS,
    keys.LOG_UP,
    keys.LOG_DOWN,
    keys.REPLAY,
    keys.LAB,
    keys.WHISPER,
    keys.PAUSE,
)


def play_keys(first: Key, *rest: Key) -> tuple[Key, ...]:
    """Add the keys of hosting to a game's own, and the coach's if the screen can act."""
    coach = [keys.COACH] if keys.UNDO in rest else []
    return first, keys.CHAT, *coach, *rest, keys.SEATS
