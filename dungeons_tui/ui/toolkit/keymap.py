"""This remaps keys. A moved key is turned into the default one, so screens know only those."""

from __future__ import annotations

import re
from collections.abc import Mapping

from textual.keys import key_to_character

from dungeons_tui.content.language import Translator, translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.toolkit.keys import Key, KeyName, latin

_ARROWS = ("left", "down", "up", "right")
# These can be neither taken nor lost, so that no setting can lock anybody in.
FIXED = frozenset(
    (
        *_ARROWS, *(f"{held}+{arrow}" for held in ("shift", "ctrl") for arrow in _ARROWS),
        *"0123456789", "enter", "escape", "tab",
        "shift+tab", "home", "end", "pageup", "pagedown", "backspace", "delete", "f1", "ctrl+c",
        "ctrl+y", "ctrl+z",
    )
)  # fmt: skip
# A terminal sends Ctrl with H, I, J and M as Backspace, Tab and Enter.
_NAMED = "space|f[2-9]|f1[0-2]|ctrl[+][a-gkln-z]"
# Textual gives these names, but cannot turn them back.
_SIGNS = {"plus": "+", "minus": "-", "slash": "/", "backslash": "\\", "at": "@", "underscore": "_"}


def normalise_key(key: str) -> str:
    """Return Textual's name for a key, or a person's, as the settings file has it."""
    key = latin(key if len(key) == 1 else key.lower())
    sign = _SIGNS.get(key) or key_to_character(key)
    return "space" if sign == " " else sign if sign and sign.isprintable() else key


def label(key: str) -> str:
    return key if len(key) == 1 else key.title()


def reserved_refusal(key: str) -> Text | None:
    """Say why nothing can be put on it."""
    if key in FIXED:
        return _("{key} always keeps its meaning.", key=label(key))
    if (len(key) == 1 and key.isprintable()) or re.fullmatch(_NAMED, key):
        return None
    return _(
        "“{key}” will not do. Take a letter, a sign, Space, F2–F12, or Ctrl with a letter other "
        "than H, I, J and M.",
        key=key[:20],
    )


class Keymap:
    """Holds the keys that one person has moved, and the skipped entries of their settings."""

    def __init__(
        self,
        chosen: Mapping[str, str] | None = None,
        skipped: Mapping[str, Text] | None = None,
        displaced: Mapping[str, str] | None = None,
    ) -> None:
        """Make a keymap.

        `displaced` has spare keys for the shortcuts whose usual ones have been chosen.
        """
        self.chosen = dict(chosen or {})
        self.moved = {**(displaced or {}), **self.chosen}  # the new key, by id
        self.skipped = dict(skipped or {})  # why, by id
        self._meanings: dict[tuple[Key, ...], dict[str, str]] = {}

    def usual(self, pressed: str, taken: tuple[Key, ...]) -> str:
        """Return the key that a screen which takes these should think was pressed."""
        if taken not in self._meanings:
            moved = [one for key in taken for one in key.parts or (key,) if one.id in self.moved]
            freed = {
                normalise_key(old): "freed" for key in moved for old in key.keys if old not in FIXED
            }
            self._meanings[taken] = freed | {self.moved[key.id]: key.keys[0] for key in moved}
        return self._meanings[taken].get(normalise_key(pressed), pressed)

    def name(self, name: KeyName) -> str:
        return label(self.moved[name.id]) if name.id in self.moved else name

    def shown(self, key: Key) -> str:
        """Return all the keys that do it, for help."""
        words = key.shown.split()
        if any(part.id in self.moved for part in key.parts):
            arrows = (word for word in words if "←" in word)
            return " ".join((*arrows, *(self.name(part.name) for part in key.parts)))
        if key.id not in self.moved:
            return key.shown
        kept = (word for word in words if word == "Del" or word.lower() in FIXED)
        return " ".join((self.name(key.name), *kept))

    def translator(self, language: str) -> Translator:
        return _Renaming(language, self) if self.moved else translator(language)

    def complaint(self) -> Text | None:
        if not self.skipped:
            return None
        return _(
            "In settings.toml, “{id}” under [keys] is skipped. {why} Settings → Keys lists "
            "all that is skipped.",
            id=(first := next(iter(self.skipped)))[:40],
            why=self.skipped[first],
        )


class _Renaming(Translator):
    def __init__(self, language: str, keymap: Keymap) -> None:
        super().__init__(language)
        self._keymap = keymap

    def __call__(self, text: Text) -> str:
        return self._keymap.name(text) if type(text) is KeyName else super().__call__(text)
