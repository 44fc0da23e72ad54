"""The append-only journal beside a save: one numbered, checksummed entry a line."""

from __future__ import annotations

import codecs
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from math import prod
from pathlib import Path
from typing import Any, Literal

import attrs
import tomli
from attrs import field, frozen

from dungeons_tui.campaign.disk import replace_file, set_aside, writing
from dungeons_tui.campaign.patch import Change, Data
from dungeons_tui.campaign.save import FORMAT
from dungeons_tui.content.files import FileError, cause_of, exists
from dungeons_tui.engine.text import _

_BLOCK = 1 << 15
_PRIME = 2**32 - 5
_ENTRIES_KEPT = 128
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_LINE = re.compile(rb"((\d{1,12}) = \{.*\}) # ([0-9a-f]{8})")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@frozen
class Entry:
    number: int
    kind: Literal["base", "act", "undo", "redo"]
    digest: str  # of the state after it
    top: int  # the latest action still standing: the one that undo would take back
    undone: int = 0  # the latest undo that can be redone
    seat: str = ""
    holds: list[int] = field(factory=list)  # a player's characters…
    lent: list[int] = field(factory=list)  # …their companions that others ran…
    leads: bool = False  # …and whether a hosted table had made that player its Leader
    action: str = ""
    revealed: bool = False
    rules: int = 0
    packs: int = 0  # how many of the save's packs were in play
    real: bool = False
    typed: list[int] = field(factory=list)  # the real dice that came with the action
    dice: list[int] = field(factory=list)
    events: list[Data] = field(factory=list)
    patch: list[Change] = field(factory=list)
    seed: str = ""  # these two only in a base
    state: Data = field(factory=dict)


_TYPES = {key: type(value) for key, value in attrs.asdict(Entry(0, "act", "", 0)).items()}


def digest(seed: str, state: Data) -> str:
    """The sum of every value's hash times the hashes of the keys that lead to it."""
    return f"{(_hashed(seed) + _sum(state, 0)) % _PRIME:08x}"


def digest_after(patch: list[Change], before: str) -> str:
    """A digest is a sum, so only the terms that a patch touches need working out."""
    total = int(before, 16)
    for change in patch:
        at = change["at"]
        old, new = (_sum(change[side], len(at)) if side in change else 0 for side in ("old", "new"))
        total += (new - old) * prod([_hashed(key, depth) for depth, key in enumerate(at)])
    return f"{total % _PRIME:08x}"


def _sum(value: Any, depth: int) -> int:
    if not isinstance(value, (dict, list)):
        return _hashed(value)
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    terms = [_hashed(key, depth) * _sum(part, depth + 1) for key, part in parts]
    return _hashed("empty", type(value).__name__) + sum(terms)


@lru_cache(maxsize=4096, typed=True)
def _hashed(*scalars: object) -> int:
    return int.from_bytes(blake2b(ascii(scalars).encode(), digest_size=4).digest())


def _inline(value: Any) -> str:
    """TOML on one line, which tomli-w cannot promise. JSON's scalars are TOML's too."""
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, dict):
        return "{" + ", ".join([f"{_key(key)} = {_inline(v)}" for key, v in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return _to_json(value).replace("\x7f", "\\u007f")


@lru_cache(maxsize=256)
def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _inline(key)


def _write_line(entry: Entry) -> bytes:
    fields = {key: value for key, value in attrs.asdict(entry, recurse=False).items() if value}
    body = f"{fields.pop('number')} = {_inline(fields)}".encode()
    return b"%s # %08x" % (body, zlib.crc32(body))


def _number_of(line: bytes) -> int | None:
    match = _LINE.fullmatch(line)
    return int(match[2]) if match and int(match[3], 16) == zlib.crc32(match[1]) else None


def _read_line(line: bytes) -> Entry | None:
    try:
        [(number, fields)] = tomli.loads(line.decode()).items()
        return entry_of(number, fields)
    except (ValueError, TypeError, RecursionError):
        return None


def entry_of(number: str, fields: Data) -> Entry:
    """A checksum only shows that the line is as somebody wrote it, so its shape is checked too."""
    with suppress(LookupError, AttributeError):
        if _well_formed(fields):
            return Entry(int(number), **fields)
    raise ValueError(number)


def _well_formed(fields: Data) -> bool:
    def all_are(values: object, *kinds: type) -> bool:
        return type(values) is list and all(type(value) in kinds for value in values)

    return (
        all(type(value) is _TYPES[key] for key, value in fields.items())
        and fields["kind"] in ("base", "act", "undo", "redo")
        and all(all_are(fields.get(key, []), int) for key in ("holds", "lent", "typed", "dice"))
        and all(
            all_are([event["kind"], event.get("what", "")], str)
            and all_are(event.get("audience", []), int)
            for event in fields.get("events", ())
        )
        and all(
            change.keys() <= {"at", "old", "new"} and all_are(change["at"], str, int)
            for change in fields.get("patch", ())
        )
    )


class Journal:
    """Reads from the end, and only as far back as it is asked to."""

    def __init__(self, path: Path, campaign: str, *, fresh: bool = False) -> None:
        self.path = path
        self.campaign = campaign
        self.foreign = False
        self._forget()
        if not fresh and exists(path):
            self._open()

    def _forget(self) -> None:
        self.last = 0
        self._lines: dict[int, bytes] = {}
        self._entries: dict[int, Entry | None] = {}  # those used lately: parsing one is slow
        self._unread = 0  # the file up to here has not been looked at
        self._whole = 0  # where the last sound line ends
        self._ending = b""  # what that line lacks, if the file stops right after it

    def disown(self) -> None:
        """Treat the file as another campaign's: the next entry sets it aside."""
        self._forget()
        self.foreign = True

    def _read(self, start: int, size: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                file.seek(start)
                return file.read(size)
        except OSError as error:
            raise FileError(
                _("Cannot read {path}: {cause}.", path=str(self.path), cause=cause_of(error))
            ) from error

    def _heading(self) -> bytes:
        return f'format = {FORMAT}\ncampaign = "{self.campaign}"\n'.encode()

    def _open(self) -> None:
        head = self._read(0, 256).removeprefix(codecs.BOM_UTF8)
        if f'campaign = "{self.campaign}"'.encode() not in map(bytes.strip, head.splitlines()):
            self.foreign = not self._heading().startswith(head.strip())  # else merely cut short
            return
        self._unread = size = self.path.stat().st_size
        while not self._lines and self._unread:
            self._read_back()
        self.last = max(self._lines, default=0)
        if not self.last:
            return
        tail, line = self._read(self._unread, size - self._unread), self._lines[self.last]
        end = tail.rindex(line) + len(line)
        newline = tail.find(b"\n", end)
        self._whole = self._unread + (end if newline < 0 else newline + 1)
        self._ending = b"\n" if newline < 0 else b""

    def _read_back(self) -> None:
        size, block = _BLOCK, b""
        while not block and self._unread:
            start = max(0, self._unread - size)
            block = self._read(start, self._unread - start)
            if start:  # the first line is probably cut: leave it for the next block
                block = block.partition(b"\n")[2]
            elif not block:
                self._unread = 0
            size *= 2
        self._unread -= len(block)
        for line in map(bytes.strip, block.splitlines()):
            if (number := _number_of(line)) is not None:
                self._lines.setdefault(number, line)

    def get(self, number: int) -> Entry | None:
        """None if there is no such entry, or it is damaged."""
        while 0 < number <= self.last and number not in self._lines and self._unread:
            self._read_back()
        if number in self._lines and number not in self._entries:
            self._keep(number, _read_line(self._lines[number]))
        return self._entries.get(number)

    def _keep(self, number: int, entry: Entry | None) -> None:
        if len(self._entries) >= _ENTRIES_KEPT:
            del self._entries[next(iter(self._entries))]
        self._entries[number] = entry

    def standing(self) -> Iterator[Entry]:
        """The bases and the actions that have not been undone, the latest first."""
        cursor = self.get(self.last)
        while cursor and cursor.top <= cursor.number and (entry := self.get(cursor.top)):
            yield entry
            cursor = self.get(entry.number - 1)

    def append(self, entry: Entry) -> None:
        line = _write_line(entry)
        if not self.last:
            if exists(self.path):
                set_aside(self.path, "old")
            data = self._heading() + line + b"\n"
            replace_file(self.path, data)
        else:
            data = self._ending + line + b"\n"
            self._write_at_end(data)
        self._whole += len(data)
        self._ending, self.foreign = b"", False
        self._lines[entry.number] = line
        self._keep(entry.number, entry)
        self.last = entry.number

    def _write_at_end(self, data: bytes) -> None:
        with writing(self.path):
            try:
                with self.path.open("r+b") as file:
                    if file.seek(0, os.SEEK_END) != self._whole:
                        file.truncate(self._whole)  # drops a torn line
                    file.seek(self._whole)
                    file.write(data)
            except OSError:
                with suppress(OSError):
                    os.truncate(self.path, self._whole)
                raise

    def sync(self) -> None:
        with writing(self.path), self.path.open("r+b") as file:
            os.fsync(file.fileno())

    def copy_to(self, path: Path) -> Journal:
        if exists(path):
            set_aside(path, "old")
        if self.last and exists(self.path):
            replace_file(path, self._read(0, self._whole))
        return Journal(path, self.campaign)
