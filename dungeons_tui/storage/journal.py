"""Keeps the append-only journal beside a save: one numbered, checksummed entry a line."""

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
from threading import Timer
from typing import Any, Literal, TypeAlias, get_args

import attrs
import tomli
from attrs import field, frozen

from dungeons_tui.content.files import exists, read_part
from dungeons_tui.engine.text import _
from dungeons_tui.storage.atomic_write import replace_file, set_aside, writing
from dungeons_tui.storage.patch import Change, Data
from dungeons_tui.storage.save import FORMAT

# A permanent entry is an action that undo passes over.
Kind: TypeAlias = Literal["base", "act", "permanent", "undo", "redo"]

DAMAGED_HERE = _("The journal is damaged at this point.")
SYNC_SECONDS = 0.5  # from an entry's writing to its reaching the disk
_BLOCK = 1 << 15
_PRIME = 2**32 - 5
_ENTRIES_KEPT = 128
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_LINE = re.compile(rb"((\d{1,12}) = \{.*\}) # ([0-9a-f]{8})")
# What can be told from a line without parsing it. In typed text a quote has a backslash before it.
_START = re.compile(rb'\d+ = \{kind = "(\w+)", digest = "([0-9a-f]{1,8})", top = (\d+)')
_STRING = rb'"[^"\\]*(?:\\.[^"\\]*)*"'
_FIELD = rb", \w+ = (?:%s|[\w-]+|\{en = %s, ru = %s\})" % ((_STRING,) * 3)
_EVENT = re.compile(
    rb'(?:events = \[|\}, )\{kind = "[\w-]+"(?:(?:%s)*, audience = \[([\d, ]*)\])?' % _FIELD
)
_DIGEST = re.compile(r"[0-9a-f]{1,8}")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@frozen
class Entry:
    number: int
    kind: Kind
    digest: str  # of the state after it
    top: int  # the action that undo would take back, or the base at which it stops
    undone: int = 0  # the latest undo that can be redone
    seat: str = ""
    holds: list[int] = field(factory=list)  # a player's characters…
    lent: list[int] = field(factory=list)  # …their companions that others ran…
    leads: bool = False  # …and whether a hosted table had made that player its Leader
    action: str = ""
    revealed: bool = False
    rules: int = 0
    packs: int = 0  # how many of the save's packs were in play
    revision: int = 0  # of the save's, if bringing that into play was the action
    real: bool = False
    typed: list[int] = field(factory=list)  # the real dice that came with the action
    dice: list[int] = field(factory=list)
    events: list[Data] = field(factory=list)
    patch: list[Change] = field(factory=list)
    companion: bool = False  # the bot took it for a hero whom a lone player had handed over
    save_entry: int = 0  # these three only in a base: the `entry` of the save that it was made from
    seed: str = ""
    state: Data = field(factory=dict)


_TYPES = {key: type(value) for key, value in attrs.asdict(Entry(0, "act", "", 0)).items()}


def digest(seed: str, state: Data) -> str:
    """Return the sum of every value's hash times the hashes of the keys that lead to it."""
    return f"{(_hashed(seed) + _sum(state, 0)) % _PRIME:08x}"


def digest_after(patch: list[Change], before: str) -> str:
    """Work out the digest after a patch.

    A digest is a sum, so only the terms that a patch touches need working out.
    """
    total = int(before, 16)
    for change in patch:
        at = change["at"]
        old, new = (_sum(change[side], len(at)) if side in change else 0 for side in ("old", "new"))
        total += (new - old) * prod([_hashed(key, depth) for depth, key in enumerate(at)])
    return f"{total % _PRIME:08x}"


def digest_sum(first: str, second: str) -> str:
    """Add to a digest what `digest_after` has made of a patch and the digest "0"."""
    return f"{(int(first, 16) + int(second, 16)) % _PRIME:08x}"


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
    """Write a value as TOML on one line, which tomli-w cannot promise.

    JSON's scalars are TOML's too.
    """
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
    """Read an entry from a line's table.

    A checksum only shows that the line is as somebody wrote it, so its shape is checked too.
    """
    with suppress(LookupError, AttributeError):
        if _well_formed(fields):
            return Entry(int(number), **fields)
    raise ValueError(number)


def _well_formed(fields: Data) -> bool:
    def all_are(values: object, *kinds: type) -> bool:
        return type(values) is list and all(type(value) in kinds for value in values)

    return (
        all(type(value) is _TYPES[key] for key, value in fields.items())
        and fields["kind"] in get_args(Kind)
        and _DIGEST.fullmatch(fields["digest"]) is not None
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


def heading(campaign: str) -> bytes:
    return f'format = {FORMAT}\ncampaign = "{campaign}"\n'.encode()


class Journal:
    """Keeps a campaign's journal file, and reads it from the end, only as far back as is asked."""

    def __init__(self, path: Path, campaign: str, *, fresh: bool = False) -> None:
        self.path = path
        self.campaign = campaign
        self.foreign = False
        self.last = 0
        self._lines: dict[int, bytes] = {}
        self._entries: dict[int, Entry | None] = {}  # those used lately: parsing one is slow
        self._unread = 0  # the file up to here has not been looked at
        self._whole = 0  # where the last sound line ends
        self._ending = b""  # what that line lacks, if the file stops right after it
        self._sync_due: Timer | None = None
        if not fresh and exists(path):
            self._open()

    def _read(self, start: int, size: int) -> bytes:
        return read_part(self.path, size, start)

    def _open(self) -> None:
        head = self._read(0, 256).removeprefix(codecs.BOM_UTF8)
        if f'campaign = "{self.campaign}"'.encode() not in map(bytes.strip, head.splitlines()):
            cut_short = heading(self.campaign).startswith(head.strip())
            self.foreign = not cut_short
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

    def _line(self, number: int) -> bytes:
        while 0 < number <= self.last and number not in self._lines and self._unread:
            self._read_back()
        return self._lines.get(number, b"")

    def get(self, number: int) -> Entry | None:
        """Return an entry, or None if it is missing or damaged."""
        if self._line(number) and number not in self._entries:
            self._keep(number, _read_line(self._lines[number]))
        return self._entries.get(number)

    def _keep(self, number: int, entry: Entry | None) -> None:
        if len(self._entries) >= _ENTRIES_KEPT:
            del self._entries[next(iter(self._entries))]
        self._entries[number] = entry

    def kind_and_top(self, number: int) -> tuple[str, int]:
        """Read two fields of an entry, far quicker than `get`. With no entry, "" and 0."""
        if found := _START.match(self._line(number)):
            return found[1].decode(), int(found[3])
        entry = self.get(number)
        return (entry.kind, entry.top) if entry else ("", 0)

    def audiences(self, number: int) -> Iterator[tuple[int, ...] | None]:
        """Find the audiences of an entry's events without parsing it.

        There may be a false None among them.
        """
        for event in _EVENT.finditer(self._line(number)):
            yield None if event[1] is None else tuple(map(int, re.findall(rb"\d+", event[1])))

    def standing(self, number: int) -> Iterator[int]:
        """Yield the bases and actions that stood after this entry, the latest first."""
        wanted = None  # the next one that is not permanent
        while number > 0:
            kind, top = self.kind_and_top(number)
            wanted = top if wanted is None else wanted
            if not kind and wanted in (0, number):  # damage has cut off what lies before
                return
            if number == wanted or kind == "permanent":
                yield number
            wanted = None if number == wanted else wanted
            number = number - 1 if kind else min(number - 1, wanted or 0)

    def base_made_from(self, save_entry: int, digest: str) -> int:
        """Return the latest base that was made from this save, or 0.

        The digest alone would not tell, since play can come back to an earlier state.
        """
        while self._unread:
            self._read_back()
        starts = ((number, _START.match(line)) for number, line in self._lines.items())
        wanted = (b"base", digest.encode())
        bases = (self.get(n) for n, found in starts if found and found.group(1, 2) == wanted)
        return max((one.number for one in bases if one and one.save_entry == save_entry), default=0)

    def append(self, entry: Entry) -> None:
        line = _write_line(entry)
        if not self.last:
            if exists(self.path):
                set_aside(self.path, "old")
            data = heading(self.campaign) + line + b"\n"
            replace_file(self.path, data, private=True)
        else:
            data = self._ending + line + b"\n"
            self._write_at_end(data)
            self._sync_soon()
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

    def _sync_soon(self) -> None:
        """Flush the file in a thread, so that no key waits for the disk."""
        if self._sync_due is None:
            self._sync_due = Timer(SYNC_SECONDS, self.sync)
            self._sync_due.daemon = True
            self._sync_due.start()

    def sync(self) -> None:
        """Put what has been appended on the disk. The next write will name any fault."""
        due, self._sync_due = self._sync_due, None
        if due:
            due.cancel()
        with suppress(OSError), self.path.open("r+b") as file:
            os.fsync(file.fileno())

    def copy_to(self, path: Path, campaign: str, last: int) -> Journal:
        """Copy the entries up to `last`, as the journal of that campaign."""
        if exists(path):
            set_aside(path, "old")
        while self._unread:
            self._read_back()
        if lines := [self._lines[n] + b"\n" for n in sorted(self._lines) if n <= last]:
            replace_file(path, heading(campaign) + b"".join(lines), private=True)
        return Journal(path, campaign)
