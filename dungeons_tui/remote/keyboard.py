"""Turns a client's bytes into keys, clicks and pastes."""

from __future__ import annotations

import asyncio
import codecs
from collections.abc import Callable, Iterable

from textual import events
from textual.message import Message

from dungeons_tui.engine.text import Text, _
from dungeons_tui.remote.limits import Limits
from dungeons_tui.ui.key_parser import KeyParser

# The parser also knows reports, such as a window's size, which would go round the limits.
_WANTED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollDown,
    events.MouseScrollUp,
)


class Keyboard:
    """Delivers the events in a client's input, and refuses a paste that is too long."""

    def __init__(
        self, limits: Limits, deliver: Callable[[Message], None], refuse: Callable[[Text], None]
    ) -> None:
        self._limits, self._deliver, self._refuse = limits, deliver, refuse
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._parser = KeyParser(longest_paste=limits.paste, paste_seconds=limits.paste_seconds)
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        self._pass_on(self._parser.feed(self._decoder.decode(data)))
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(
            self._parser.patience + 0.01, lambda: self._pass_on(self._parser.tick())
        )

    def stop(self) -> None:
        self._parser = KeyParser()  # the old one holds its last key, and that holds the app
        if self._timer:
            self._timer.cancel()

    def _pass_on(self, messages: Iterable[Message]) -> None:
        limit = self._limits.paste
        for message in messages:
            if isinstance(message, events.Paste) and len(message.text) > limit:
                self._refuse(_("Nothing was pasted: the limit is {limit} characters.", limit=limit))
            elif isinstance(message, _WANTED):
                self._deliver(message)
