"""Reads a terminal's input as the keys and pastes that were meant, here and over SSH.

This overrides private parts of Textual. tests/ui/test_key_parser.py fails if an upgrade undoes it.
"""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Iterable, Iterator

from textual import constants, events
from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

_ESC = "\x1b"
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_TAIL = len(_PASTE_ENDS) - 1  # a marker may be split between two reads
# No key's sequence goes on this way. Alt+Backspace is spared, since it deletes a word in a field.
_ESC_AND_KEYS = re.compile(r"\x1b(?:[^\[O\x7f]|O[^0-9;]|\[[^ -~])")
# A whole control sequence, unless it is the mouse's, a mode's or the start of a console's F-key.
_CONTROL_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*(?![Mmy\[])[@-~]")


class KeyParser(XTermParser):
    """Keeps the Esc that Textual drops when it comes together with a key and is taken for Alt.

    It also presses the keys of a paste that holds an Esc, and waits for ever for a paste's end.
    """

    def __init__(
        self, debug: bool = False, *, longest_paste: int = sys.maxsize, paste_seconds: float = 2
    ) -> None:
        """Make the parser.

        A paste that is too long is cut, but stays longer than `longest_paste`.
        """
        super().__init__(debug)
        self._kept = 2 * longest_paste + len(_PASTE_ENDS) + 1  # a line may end in two characters
        self._paste_seconds = paste_seconds
        self._pasted: str | None = None
        self._tail = ""
        self._fed = 0.0

    @property
    def patience(self) -> float:
        """Return the seconds of silence after which `tick` gives up waiting for the rest."""
        return constants.ESCAPE_DELAY if self._pasted is None else self._paste_seconds

    def feed(self, data: str) -> Iterator[Message]:
        while data:
            data, after = self._split(data, _PASTE_BEGINS if self._pasted is None else _PASTE_ENDS)
            if self._pasted is None:
                yield from self._surviving(super().feed(data))
                if after is not None:
                    self._restart()
                    self._pasted = ""
            else:
                self._pasted = (self._pasted + data)[: self._kept]
                if after is not None:
                    yield self._end_paste()
            data = after or ""
        self._fed = time.monotonic()

    def tick(self) -> Iterator[Message]:
        """Give up waiting: a lone Esc is a key after all, and a paste that never ends is over."""
        if time.monotonic() - self._fed < self.patience:
            return
        self._tail = ""
        if self._pasted is None:
            yield from self._surviving(super().tick())
        else:
            yield self._end_paste()

    def _split(self, text: str, marker: str) -> tuple[str, str | None]:
        """Split a text into what comes up to the marker's end, and what follows if it is there."""
        seen = self._tail + text
        _before, found, after = seen.partition(marker)
        self._tail = "" if found else seen[-_TAIL:]
        return text[: len(text) - len(after)], after if found else None

    def _end_paste(self) -> events.Paste:
        text, self._pasted = self._pasted or "", None
        return events.Paste(text.removesuffix(_PASTE_ENDS).replace("\r\n", "\n"))

    def _surviving(self, messages: Iterable[Message]) -> Iterator[Message]:
        try:
            yield from messages
        except (ValueError, ArithmeticError):  # a malformed sequence, and the parser dies of it
            self._restart()

    def _restart(self) -> None:
        """Start the parser afresh. What it has learnt about the terminal's size stays."""
        Parser.__init__(self)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterator[events.Key]:
        """Read an escape sequence.

        Textual asks this after each character of a sequence, until it gives a key.
        """
        known = super()._sequence_to_key_events
        keys = list(known(sequence))
        if alt:
            keys.insert(0, events.Key("escape", _ESC))
        elif _ESC_AND_KEYS.fullmatch(sequence) and (len(sequence) == 2 or not keys):
            keys = [key for character in sequence for key in known(character)]
        elif not keys and _CONTROL_SEQUENCE.fullmatch(sequence):
            keys = [events.Key(Keys.Ignore, sequence)]  # or its letters would be pressed
        return iter(keys)
