"""A journal read whole and quickly, to be looked at up to any of its entries."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from dungeons_tui.campaign.disk import replace_file, set_aside
from dungeons_tui.campaign.journal import Entry, Journal, entry_of
from dungeons_tui.content.files import exists

_STRING = re.compile(r'("[^"\\]*(?:\\.[^"\\]*)*")')
_BARE_KEY = re.compile(r"\b([\w-]+)(?= = )", re.ASCII)
_TOP = re.compile(rb'\d+ = \{kind = "\w+", digest = "\w+", top = (\d+)')


def quick_entry(line: bytes) -> Entry:
    """The journal writes JSON but for its keys, and that is read many times faster than TOML."""
    number, _sign, table = line.decode().rpartition(" # ")[0].partition(" = ")
    parts = _STRING.split(table)
    between = '"'.join(_BARE_KEY.split("\0".join(parts[::2])))
    parts[::2] = between.replace(" = ", ":").split("\0")
    return entry_of(number, json.loads("".join(parts)))


class Excerpt(Journal):
    """It ends at `last`, which may be moved, and never writes to its own file."""

    def read_whole(self) -> Iterator[None]:
        while self._unread:
            self._read_back()
            yield

    def get(self, number: int) -> Entry | None:
        if number in self._lines and number not in self._entries:
            try:
                self._keep(number, quick_entry(self._lines[number]))
            except (ValueError, TypeError, RecursionError):
                return super().get(number)
        return super().get(number)

    def standing_at(self, number: int) -> list[int]:
        """The bases and the actions that stood after this entry, the earliest first."""
        numbers = []
        while 0 < (top := self._top(number)) <= number and top in self._lines:
            numbers.append(top)
            number = top - 1
        return numbers[::-1]

    def _top(self, number: int) -> int:
        if found := _TOP.match(self._lines.get(number, b"")):
            return int(found[1])
        entry = self.get(number)
        return entry.top if entry else 0

    def copy_to(self, path: Path) -> Journal:
        if exists(path):
            set_aside(path, "old")
        lines = (self._lines[n] + b"\n" for n in sorted(self._lines) if n <= self.last)
        replace_file(path, self._heading() + b"".join(lines))
        return Journal(path, self.campaign)
