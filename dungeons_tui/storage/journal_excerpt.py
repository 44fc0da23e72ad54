"""Reads a journal whole and quickly, to be looked at up to any of its entries."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from dungeons_tui.storage.journal import Entry, Journal, entry_of

_STRING = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")')
_BARE_KEY = re.compile(r"\b([\w-]+)(?= = )", re.ASCII)


def quick_entry(line: bytes) -> Entry:
    """Parse an entry quickly.

    The journal writes JSON but for its keys, and that is read many times faster than TOML.
    """
    number, _sign, table = line.decode().rpartition(" # ")[0].partition(" = ")
    parts = _STRING.split(table)
    between = '"'.join(_BARE_KEY.split("\0".join(parts[::2])))
    parts[::2] = between.replace(" = ", ":").split("\0")
    return entry_of(number, json.loads("".join(parts)))


class JournalExcerpt(Journal):
    """Represents a journal that is only read. It ends at `last`, which may be set earlier."""

    def read_whole(self) -> Iterator[None]:
        while self._unread:
            self._read_back()
            yield

    def get(self, number: int) -> Entry | None:
        if number in self._lines and number not in self._entries:
            with suppress(ValueError, TypeError, RecursionError):  # then TOML's parser has a try
                self._keep(number, quick_entry(self._lines[number]))
        return super().get(number)

    def standing_at(self, number: int) -> list[int]:
        """Return the bases and the actions that stood after this entry, the earliest first."""
        return list(self.standing(number))[::-1]
