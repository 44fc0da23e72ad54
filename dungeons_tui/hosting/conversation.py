"""Keeps what has been said at a table, in memory and in its file, and says who may read it."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from heapq import merge
from itertools import takewhile
from pathlib import Path

import tomli_w

from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import FileError
from dungeons_tui.content.loader import read_record
from dungeons_tui.hosting import invites
from dungeons_tui.hosting.chat import ChatLog, ChatMessage
from dungeons_tui.hosting.invites import WATCH
from dungeons_tui.storage.atomic_write import set_aside

KEPT = 300  # of each person's remarks
KEPT_OF_WATCHERS = 600  # in all, since there may be any number of them over time
_EVERYBODY = ""


def _as_toml(message: ChatMessage) -> str:
    table = tomli_w.dumps({"remark": PLAIN.write(message)})
    return table.replace("[remark]", "[[remark]]", 1)


class Conversation:
    """Remarks are numbered as they come, and filed by reader, so that reading the latest costs
    the same however much the others have whispered."""

    def __init__(self, file: Path) -> None:
        self.last = 0
        self.unsaved = False
        self._messages: dict[int, ChatMessage] = {}
        self._stored: dict[int, str] = {}  # as TOML, so that saving encodes nothing twice
        self._by_reader: dict[str, dict[int, None]] = defaultdict(dict)
        self._by_author: dict[object, deque[int]] = defaultdict(deque)
        self._by_watcher: dict[str, deque[int]] = defaultdict(deque)
        try:
            said = read_record(file, ChatLog).remark
        except FileError:  # old talk is not worth keeping a table shut
            said = ()
            with suppress(FileError):
                set_aside(file, "damaged")
        for message in said:
            self.add(message)
        self.unsaved = False

    def add(self, message: ChatMessage) -> None:
        """Add a remark. Past the limit, the author's own oldest remark makes room."""
        author = message.author or message.speaker.en
        watching = author.startswith(invites.person_in(WATCH, ""))
        self._keep(message, (self._by_watcher if watching else self._by_author)[author], KEPT)
        self._stored[self.last] = _as_toml(message)
        self.unsaved = True
        if watching and sum(map(len, self._by_watcher.values())) > KEPT_OF_WATCHERS:
            loudest = max(self._by_watcher, key=lambda one: len(self._by_watcher[one]))
            self._forget(self._by_watcher[loudest].popleft())
            if not self._by_watcher[loudest]:
                del self._by_watcher[loudest]

    def add_notice(self, notice: ChatMessage, topic: str, most: int) -> None:
        """Add a notice. A notice is not stored, and pushes out only older ones on its topic."""
        self._keep(notice, self._by_author["notice", topic], most)

    def _keep(self, message: ChatMessage, alike: deque[int], most: int) -> None:
        self.last += 1
        self._messages[self.last] = message
        for reader in message.heard_by or (_EVERYBODY,):
            self._by_reader[reader][self.last] = None
        alike.append(self.last)
        if len(alike) > most:
            self._forget(alike.popleft())

    def _forget(self, number: int) -> None:
        self._stored.pop(number, None)
        for reader in {*self._messages.pop(number).heard_by} or (_EVERYBODY,):
            del self._by_reader[reader][number]
            if not self._by_reader[reader]:
                del self._by_reader[reader]

    def heard_by(self, person: str, since: int = 0) -> Iterator[ChatMessage]:
        """Yield what a person may read, the latest first, back to the one after `since`."""
        files = (reversed(self._by_reader.get(reader, {})) for reader in (_EVERYBODY, person))
        numbers = takewhile(lambda number: number > since, merge(*files, reverse=True))
        return (self._messages[number] for number in numbers)

    def save(self, file: Path) -> None:
        invites.write_private_text(file, "\n".join(self._stored.values()))
        self.unsaved = False
