"""A line of typed text."""

from __future__ import annotations

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from dungeons_tui.engine.text import printable

_LEFT_TO_THE_SCREEN = ("enter", "ctrl+c")
_EDITS = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding)
    for key in binding.key.split(",")
    if key not in _LEFT_TO_THE_SCREEN
}


class Field(Input):
    """An Input that the app feeds directly, so that fast typing is never overtaken by Enter."""

    def __init__(self, value: str = "", *, limit: int, id: str = "field") -> None:
        super().__init__(value, id=id, compact=True)
        self.cursor_blink = False  # an idle app does nothing at all
        self._limit = limit

    async def take(self, event: events.Key | events.Paste) -> bool:
        """False if the key is not for editing."""
        if isinstance(event, events.Paste):
            self._type(event.text)
        elif event.is_printable and event.character:
            self._type(event.character)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True

    def _type(self, text: str) -> None:
        room = self._limit - len(self.value) + len(self.selected_text)
        self.replace(printable(text[: self._limit])[:room], *self.selection)
