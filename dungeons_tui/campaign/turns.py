"""Reads a campaign's actions from its journal, as far as one seat may know them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

from attrs import frozen

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import GM, PARTY, Seat
from dungeons_tui.storage.journal import Entry, Journal
from dungeons_tui.storage.save import read_events

_EVENTS_KEPT = 512  # entries' worth
_ENTRIES_AT_A_TIME = 64


@frozen
class Turn:
    """Represents an action that stands, as one seat may know it."""

    number: int
    action: str
    events: tuple[Event, ...]


def is_own(entry: Entry, seat: Seat) -> bool:
    return bool(entry.holds) and {*entry.holds} <= {*seat.heroes}


def action_text(game: AnyGame, entry: Entry, seat: Seat) -> str:
    """Return an entry's action, or "" where what a GM or another player typed may hold a secret."""
    if entry.action.partition(" ")[0] in game.private_verbs:
        is_the_writer = is_own(entry, seat) if entry.holds else entry.seat == seat.role
        return entry.action if is_the_writer else ""
    has_secrets = entry.seat == "gm" or (game.info.secret_actions and seat != PARTY)
    return entry.action if not has_secrets or seat == GM or is_own(entry, seat) else ""


class _Index:
    """Holds the numbers of the standing entries that pass a test, in order.

    It reads back only as far as it is asked to, and looks at each entry once.
    """

    def __init__(self, journal: Journal, wanted: Callable[[int], bool]) -> None:
        self._journal, self._wanted = journal, wanted
        self._numbers: list[int] = []
        self._seen = journal.last
        self._earlier = journal.standing(journal.last)
        self._reached = journal.last + 1  # everything from here on is indexed

    def _read_back(self) -> None:
        found = list(islice(self._earlier, _ENTRIES_AT_A_TIME))
        self._reached = found[-1] if found else 0
        self._numbers[:0] = filter(self._wanted, reversed(found))

    def _read_back_to(self, number: int) -> None:
        while self._reached > number:
            self._read_back()

    def _catch_up(self) -> None:
        journal = self._journal
        for number in range(self._seen + 1, journal.last + 1):
            kind, top = journal.kind_and_top(number)
            if kind == "undo":
                self._read_back_to(undone := journal.kind_and_top(number - 1)[1])
                del self._numbers[
                    bisect_left(self._numbers, undone) : bisect_right(self._numbers, undone)
                ]
            elif self._wanted(added := top if kind == "redo" else number):
                self._read_back_to(added)
                insort(self._numbers, added)
        self._seen = journal.last

    def before(self, number: int, after: int = 0) -> int:
        """Return the nearest earlier turn that is later than `after`, or 0."""
        self._catch_up()
        while not (at := bisect_left(self._numbers, number)) and self._reached > after:
            self._read_back()
        return self._numbers[at - 1] if at and self._numbers[at - 1] > after else 0

    def after(self, number: int) -> int:
        """Return the nearest later turn, or 0."""
        self._catch_up()
        self._read_back_to(number)
        at = bisect_right(self._numbers, number)
        return self._numbers[at] if at < len(self._numbers) else 0


class Turns:
    def __init__(self, game: AnyGame, journal: Journal) -> None:
        self._game, self._journal = game, journal
        self._all = _Index(journal, bool)
        self._heard: dict[tuple[str, tuple[int, ...]], _Index] = {}
        self._events: dict[int, tuple[Event, ...] | None] = {}
        self.until = 0  # if set, later entries are left out, as a replay needs

    def remember(self, number: int, events: tuple[Event, ...] | None) -> None:
        """Keep an entry's events, which are slow to read back."""
        if len(self._events) >= _EVENTS_KEPT:
            del self._events[next(iter(self._events))]
        self._events[number] = events

    def history(self, seat: Seat) -> Iterator[Turn]:
        """Yield every turn, the latest first."""
        return self._walk(self._all.before, self._end() + 1, seat)

    def told(self, seat: Seat, before: int | None = None) -> Iterator[Turn]:
        """Yield the turns with events for this seat, the latest first. The others cost nothing."""
        start = self._end() + 1 if before is None else min(before, self._end() + 1)
        return (turn for turn in self._walk(self._index(seat).before, start, seat) if turn.events)

    def told_lately(self, seat: Seat, entries: int) -> Iterator[Turn]:
        """Yield the same turns, among so many of the latest entries. It reads no further back."""
        step = partial(self._index(seat).before, after=max(0, self._end() - entries))
        return (turn for turn in self._walk(step, self._end() + 1, seat) if turn.events)

    def told_after(self, seat: Seat, number: int) -> Iterator[Turn]:
        """Yield the same turns, the earliest first."""
        return (turn for turn in self._walk(self._index(seat).after, number, seat) if turn.events)

    def _end(self) -> int:
        return self.until or self._journal.last

    def _index(self, seat: Seat) -> _Index:
        if (key := (seat.role, seat.heroes)) not in self._heard:
            journal, hears = self._journal, lru_cache(maxsize=64)(seat.is_among)
            self._heard[key] = _Index(journal, lambda n: any(map(hears, journal.audiences(n))))
        return self._heard[key]

    def _walk(self, step: Callable[[int], int], number: int, seat: Seat) -> Iterator[Turn]:
        """Yield the turns on one side of an entry, leaving damaged ones out."""
        while 0 < (number := step(number)) <= self._end():
            if entry := self._journal.get(number):
                if number not in self._events:
                    self.remember(number, read_events(self._game, entry.events))
                if (events := self._events[number]) is not None:
                    then = seat.at(number)
                    yield Turn(number, action_text(self._game, entry, then), then.heard(events))
