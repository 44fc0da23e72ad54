"""Lists the keys that can be moved, and which of them meet on a screen.

It imports no screen, since a settings file is checked at the start.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_uppercase
from typing import TypeAlias

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.history import keys as history_keys
from dungeons_tui.ui.toolkit.keymap import Keymap, label, normalise_key, reserved_refusal
from dungeons_tui.ui.toolkit.keys import FINISH_WRITING, Key

Screen: TypeAlias = tuple[Text, tuple[Key, ...]]  # its name in the settings, and its keys

_SHARED: tuple[Screen, ...] = (
    (_("Shop"), keys.SHOP_SCREEN),
    (_("Party builder"), keys.BUILDER_SCREEN),
    (_("Campaigns"), keys.LOAD_SCREEN),
    (_("Replay"), history_keys.REPLAY_SCREEN),
    (_("Text to copy"), history_keys.TRANSCRIPT_SCREEN),
    (_("Writing"), (FINISH_WRITING,)),
    (_("Balance lab"), keys.LAB_SCREEN),
    (_("The lab's results"), keys.RESULTS_SCREEN),
)
_SPARE = (
    *(f"f{number}" for number in range(6, 13)),
    *(f"ctrl+{letter}" for letter in "begknortuwx"),
    *ascii_uppercase,
)


def _movable(listed: Iterable[Key]) -> tuple[Key, ...]:
    return tuple(one for key in listed for one in key.parts or (key,) if one.id)


class MovableKeys:
    """Lists every key that has an id, gathered from the screens' own lists of keys."""

    def __init__(self, games: Sequence[Sequence[Screen]]) -> None:
        """Collect the keys. `games` has the screens that each game declares."""
        listed = [*(screen for game in games for screen in game), *_SHARED]
        self.screens = [(name, _movable(own)) for name, own in listed]
        parts = [part for _name, own in listed for key in own for part in key.parts]
        # A game's first screen is the one that it is played on.
        played = [key for game in games for _name, own in game[:1] for key in own if key.id]
        games_with = Counter(key.id for key in played)
        common = [key for key in played if games_with[key.id] > 1]
        self.by_id: dict[str, Key] = {}
        self.groups: list[Screen] = []  # each id once, as the settings list them
        for title, group in (
            (_("Everywhere"), keys.EVERYWHERE),
            (_("In a game"), common),
            (_("On a map"), parts),
            *self.screens,
        ):
            known = len(self.by_id)
            for key in group:
                self.by_id.setdefault(key.id, key)
            if new := tuple(self.by_id.values())[known:]:
                self.groups.append((title, new))

    def uses(self, id: str) -> list[tuple[Text, Key, tuple[Key, ...]]]:
        """Return the screens where it works: each one's name, this id's key, and all its keys."""
        screens = [(name, (*own, *keys.EVERYWHERE)) for name, own in self.screens]
        return [(name, key, taken) for name, taken in screens for key in taken if key.id == id]

    def conflict(self, id: str, moved: Mapping[str, str]) -> Text | None:
        """Return what else the key of this id would do on one screen, with the keys moved so."""

        def pressed(key: Key) -> list[str]:
            return [moved[key.id]] if key.id in moved else [normalise_key(one) for one in key.keys]

        for screen, own, taken in self.uses(id):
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

    def checked_keymap(self, wanted: Mapping[str, str]) -> Keymap:
        """Return the entries that hold, and why the others do not.

        Of two that clash, the first holds.

        An entry beats a usual key, which gets a spare one. So a shortcut that a later release adds
        never takes a key that somebody has chosen.
        """
        chosen: dict[str, str] = {}
        skipped: dict[str, Text] = {}
        unbound = {id: f"unbound {id}" for id in self.by_id}
        for id, key in wanted.items():
            key = normalise_key(key)
            why = reserved_refusal(key) if id in self.by_id else _("No key has this id.")
            if why := why or self.conflict(id, unbound | chosen | {id: key}):
                skipped[id] = why
            else:
                chosen[id] = key
        displaced: dict[str, str] = {}
        for id in self.by_id:
            if id not in chosen and self.conflict(id, moved := chosen | displaced):
                free = (key for key in _SPARE if not self.conflict(id, moved | {id: key}))
                displaced[id] = next(free, _SPARE[0])
        return Keymap(chosen, skipped, displaced)
