"""A client's bytes, turned into keys, clicks and pastes."""

from __future__ import annotations

import asyncio
import codecs
from collections.abc import Callable, Iterable

from textual import constants, events
from textual.message import Message

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ssh.internals import XTermParser
from dungeons_tui.ssh.limits import Limits

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_TAIL = len(_PASTE_ENDS) - 1  # a marker may be split between two packets
# The parser also knows reports, such as a window's size, which would go round the limits.
_WANTED = (
    events.Key,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollDown,
    events.MouseScrollUp,
)


class Keyboard:
    def __init__(
        self, limits: Limits, deliver: Callable[[Message], None], refuse: Callable[[Text], None]
    ) -> None:
        self._limits, self._deliver, self._refuse = limits, deliver, refuse
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._parser = XTermParser()
        self._tail = ""
        self._pasted: str | None = None  # kept here, since the parser's has no bound or timeout
        self._timer: asyncio.TimerHandle | None = None

    def feed(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        while text:  # to the parser, "" is the end of all input
            text = self._type(text) if self._pasted is None else self._paste(text)
        if self._timer:
            self._timer.cancel()
        wait = constants.ESCAPE_DELAY + 0.01 if self._pasted is None else self._limits.paste_seconds
        self._timer = asyncio.get_running_loop().call_later(wait, self._silence)

    def stop(self) -> None:
        self._parser = XTermParser()  # the old one holds its last key, and that holds the app
        if self._timer:
            self._timer.cancel()

    def _split(self, text: str, marker: str) -> tuple[str, str | None]:
        """Up to the marker's end, and what follows it if it is there."""
        seen = self._tail + text
        _before, found, after = seen.partition(marker)
        self._tail = "" if found else seen[-_TAIL:]
        return text[: len(text) - len(after)], after if found else None

    def _type(self, text: str) -> str:
        typed, rest = self._split(text, _PASTE_BEGINS)
        self._parse(self._parser.feed(typed))
        if rest is not None:
            self._parser, self._pasted = XTermParser(), ""
        return rest or ""

    def _paste(self, text: str) -> str:
        pasted, rest = self._split(text, _PASTE_ENDS)
        self._pasted = f"{self._pasted}{pasted}"[: self._limits.paste + len(_PASTE_ENDS) + 1]
        if rest is not None:
            self._end_paste(self._pasted.removesuffix(_PASTE_ENDS))
        return rest or ""

    def _end_paste(self, text: str) -> None:
        self._pasted, limit = None, self._limits.paste
        if len(text) > limit:
            self._refuse(_("Nothing was pasted: the limit is {limit} characters.", limit=limit))
        else:
            self._deliver(events.Paste(text))

    def _silence(self) -> None:
        """A lone Esc is a key after all, and a paste that never ends is over."""
        self._tail = ""
        if self._pasted is None:
            self._parse(self._parser.tick())
        else:
            self._end_paste(self._pasted)

    def _parse(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                if isinstance(message, _WANTED):
                    self._deliver(message)
        except (ValueError, ArithmeticError):  # a malformed sequence, and the parser dies of it
            self._parser = XTermParser()
