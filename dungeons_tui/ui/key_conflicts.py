"""The keys that can be moved, and which of them meet on a screen.

It imports no screen, since a settings file is checked at the start.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.history import keys as history_keys
from dungeons_tui.ui.toolkit.keymap import Keymap, label, normalise_key, reserved_refusal
from dungeons_tui.ui.toolkit.keys import Key

Screen: TypeAlias = tuple[Text, tuple[Key, ...]]  # its name in the settings, and its keys

_SHARED: tuple[Screen, ...] = (
    (_("Shop"), keys.SHOP_SCREEN),
    (_("Party builder"), keys.BUILDER_SCREEN),
    (_("Campaigns"), keys.LOAD_SCREEN),
    (_("Replay"), history_keys.REPLAY_SCREEN),
    (_("Text to copy"), history_keys.TRANSCRIPT_SCREEN),
    (_("Balance lab"), keys.LAB_SCREEN),
    (_("The lab's results"), keys.RESULTS_SCREEN),
)


def _movable(listed: Iterable[Key]) -> tuple[Key, ...]:
    return tuple(one for key in listed for one in key.parts or (key,) if one.id)


class MovableKeys:
    """Every key that has an id, gathered from the screens' own lists of keys."""

    def __init__(self, games: Sequence[Sequence[Screen]]) -> None:
        """`games` has the screens that each game declares."""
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
        """The screens where it works: each one's name, its key of this id, and all its keys."""
        screens = [(name, (*own, *keys.EVERYWHERE)) for name, own in self.screens]
        return [(name, key, taken) for name, taken in screens for key in taken if key.id == id]

    def conflict(self, id: str, moved: Mapping[str, str]) -> Text | None:
        """What else the key of this id would do on one screen, with the keys moved so."""

        def pressed(key: Key) -> list[str]:
            if key.id in moved:
                return [moved[key.id]]
            return [] if key.gives_way else [normalise_key(one) for one in key.keys]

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
        """The entries that hold, and why the others do not. Of two that clash, the first holds."""
        moved, skipped = {}, dict[str, Text]()
        for id, key in wanted.items():
            if (
                why := reserved_refusal(normalise_key(key))
                if id in self.by_id
                else _("No key has this id.")
            ):
                skipped[id] = why
            else:
                moved[id] = normalise_key(key)
        # One that is skipped goes back to its usual key, which may in turn have been given away.
        while found := next(
            ((id, why) for id in reversed(moved) if (why := self.conflict(id, moved))), None
        ):
            skipped[found[0]] = found[1]
            del moved[found[0]]
        return Keymap(moved, skipped)
