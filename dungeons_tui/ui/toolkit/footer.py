"""Shows the line of keys at the foot of a page, and which of them a click presses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from dungeons_tui.content.language import Translator
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.keymap import Keymap
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, fit, width_of

_ARROWS = {"←": "left", "↓": "down", "↑": "up", "→": "right"}


class Hint(NamedTuple):
    """Represents one key as the footer shows it."""

    key: Key
    line: Line
    width: int

    def pressed_at(self, x: int, keymap: Keymap) -> str | None:
        """Return the key that a click on this column presses. A direction needs its own arrow."""
        name = self.line[0][0]
        if arrow := _ARROWS.get(name[x : x + 1]):
            return arrow
        if self.key.action in keys.ACTIONS_WITH_KEY:
            return None
        return "f1" if self.key is keys.HELP else keymap.moved.get(self.key.id, self.key.keys[0])


@lru_cache(maxsize=256)
def _hint(say: Translator, key: Key, shown: str) -> Hint:
    shown = "←→" if shown == "→" and key.action in ("next", "next_step", "more") else shown
    line = [(f" {shown}", "bar-strong"), (f" {say(key.hint)} ", "bar")]
    return Hint(key, line, width_of(line))


class Footer(NamedTuple):
    """Shows the keys that fit, from the left, and help at the right end."""

    hints: list[Hint]
    help: Hint
    room: int  # before help

    @classmethod
    def fitting(
        cls,
        say: Translator,
        listed: Sequence[Key],
        enabled: Callable[[Key], bool],
        width: int,
        *,
        typing: bool,
    ) -> Footer:
        help_ = _hint(say, keys.HELP, "F1" if typing else say(keys.HELP.name))
        spare = room = max(0, width - help_.width)
        offered = [_hint(say, key, say(key.name)) for key in listed if key.hint]
        shown = set()
        # Esc leads to all that does not fit, so it is the first to be given room.
        for hint in sorted(offered, key=lambda one: one.key.action != "back"):
            if hint.width <= spare and enabled(hint.key):
                shown.add(hint.key)
                spare -= hint.width
        return cls([hint for hint in offered if hint.key in shown], help_, room)

    def line(self) -> Line:
        spans = [span for hint in self.hints for span in hint.line]
        return [*fit(spans, self.room, "bar"), *self.help.line]

    def pressed_at(self, x: int, keymap: Keymap) -> str | None:
        """Return the key that a click on this column presses, if any."""
        if x >= self.room:
            return self.help.pressed_at(x - self.room, keymap)
        for hint in self.hints:
            if x < hint.width:
                return hint.pressed_at(x, keymap)
            x -= hint.width
        return None
