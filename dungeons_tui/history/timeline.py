"""Steps through a campaign's past as one seat knew it, by the journal's patches and no rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import WATCH, Seat, State, View
from dungeons_tui.engine.text import Text
from dungeons_tui.storage import patch
from dungeons_tui.storage.journal import DAMAGED_HERE, Entry
from dungeons_tui.storage.journal_excerpt import JournalExcerpt
from dungeons_tui.storage.recovery import after
from dungeons_tui.storage.save import Save, read_events, read_state, write_state

_BETWEEN_CHECKPOINTS = 32


def _after(entry: Entry, data: patch.Data | None) -> patch.Data | None:
    """Work out the state after an entry.

    A state that damage has lost stays lost until the next base.
    """
    return after(entry, data or {}) if data or entry.kind == "base" else None


class Bookmark(NamedTuple):
    step: int
    kind: str  # "chapter" or "battle"
    at: int  # the place of its event among those of the entry
    event: patch.Data
    number: int  # among those that the same sort of event began


class Timeline:
    """A step is an action that stands and that the seat knows of. The GM's secret doings are
    part of the step before them, so that even their number stays secret."""

    def __init__(
        self, campaign: Campaign, seat: Seat, until: int | None = None, *, whispers: bool = True
    ) -> None:
        """Make a seat's timeline.

        Without `whispers`, what was told to one player alone is left out.
        """
        self._whispers = whispers
        self.game, self.seat, self.title = campaign.game, seat, campaign.title
        self.chapters = self.game.rules.chapters()
        self.journal = JournalExcerpt(
            campaign.journal.path, campaign.header.id, fresh=not campaign.journal.last
        )
        self.last = self.journal.last = min(self.journal.last, campaign.journal.last)
        self.until = self.journal.last = self.last if until is None else until
        self.ends_in_a_gap = campaign.has_gap and until is None
        self.numbers: list[int] = []  # of the entries that stand
        self.steps: list[int] = []  # places in `numbers`
        self.bookmarks: list[Bookmark] = []
        self._opened: Counter[object] = Counter()
        self.present = campaign.state
        self._checkpoints: dict[int, patch.Data] = {}
        self._seeds: list[tuple[int, str]] = []  # of the bases: an edit may have changed it
        self._past = Campaign(
            campaign.path, Save(campaign.header, self.game, campaign.state), self.journal, None
        )

    def load(self) -> Iterator[None]:
        """Read the history in short stretches, between which a screen lets other seats play."""
        yield from self.journal.read_whole()
        self.numbers = self.journal.standing_at(self.until)
        data: patch.Data | None = None
        for at, number in enumerate(self.numbers):
            entry = self.journal.get(number)
            if entry is None:
                del self.numbers[at:]
                break
            try:
                data = _after(entry, data)
            except patch.MismatchError:
                data = None
            self._mark(at, entry)
            if at % _BETWEEN_CHECKPOINTS == 0:
                self._checkpoints.update({at: data} if data else {})
                yield
        if self.numbers and self.until == self.last and data is None:
            yield from self._work_back()

    def loaded(self) -> Timeline:
        for _stretch in self.load():
            pass
        return self

    def _work_back(self) -> Iterator[None]:
        """Reach the states backwards from the present, when damage has cut the start off."""
        data = write_state(self.game, self.present)
        for at in reversed(range(len(self.numbers))):
            if at % _BETWEEN_CHECKPOINTS == 0:
                self._checkpoints[at] = data
                yield
            try:
                data = patch.apply(patch.reverse(self.entry(at).patch), data)
            except patch.MismatchError:
                return

    def _mark(self, at: int, entry: Entry) -> None:
        heard = [(n, event) for n, event in enumerate(entry.events) if self._hears(event, entry)]
        in_the_open = entry.kind != "base" and entry.seat != "gm" and not entry.events
        if heard or in_the_open or self.seat.role == "gm" or not self.steps:
            self.steps.append(at)
        if entry.kind == "base":
            self._seeds.append((at, entry.seed))
        for n, event in heard:
            if kind := self.chapters.opens(event):
                self._opened[sort := (event.get("kind"), event.get("what"))] += 1
                self.bookmarks.append(
                    Bookmark(len(self.steps) - 1, kind, n, event, self._opened[sort])
                )

    def _hears(self, event: patch.Data, entry: Entry) -> bool:
        if "audience" not in event:
            return True
        return bool(self.heard([Event(audience=event["audience"])], entry.number))

    def heard(self, events: Iterable[Event], number: int) -> tuple[Event, ...]:
        """Return what the seat knows of these events, which are from the entry of this number."""
        told = events if self._whispers else filter(WATCH.hears, events)
        return self.seat.at(number).heard(told)

    @property
    def cut_short(self) -> bool:
        return bool(self.last) and self.numbers[:1] != [1]

    def entry(self, at: int) -> Entry:
        if entry := self.journal.get(self.numbers[at]):
            return entry
        raise RefusedError(DAMAGED_HERE)

    def _end_of(self, step: int) -> int:
        return (self.steps[step + 1] if step + 1 < len(self.steps) else len(self.numbers)) - 1

    def number(self, step: int) -> int:
        return self.numbers[self._end_of(step)]

    def events(self, entry: Entry) -> tuple[Event, ...]:
        """Return all of an entry's events, heard or not."""
        return self._read(entry.events)

    def _read(self, events: list[patch.Data]) -> tuple[Event, ...]:
        if (read := read_events(self.game, events)) is None:
            raise RefusedError(DAMAGED_HERE)
        return read

    def name(self, bookmark: Bookmark) -> Text:
        return self.title_of(bookmark) or self._opening(bookmark).tell(self.game.content)

    def title_of(self, bookmark: Bookmark) -> Text:
        """Return a bookmark's own title, if the words of its event do not name it."""
        return self.chapters.title(self._opening(bookmark), bookmark.number, self.game.content)

    def _opening(self, bookmark: Bookmark) -> Event:
        number = self.numbers[self.steps[bookmark.step]]
        [event] = self.heard(self._read([bookmark.event]), number)
        return event

    def state(self, step: int) -> State[Any]:
        end = self._end_of(step)
        first = end - end % _BETWEEN_CHECKPOINTS
        data = self._checkpoints.get(first)
        try:
            for entry in map(self.entry, range(first + (data is not None), end + 1)):
                data = _after(entry, data)
            return read_state(self.game, data)
        except (patch.MismatchError, InvalidError) as error:
            raise RefusedError(DAMAGED_HERE) from error

    def seat_in(self, state: State[Any]) -> Seat:
        """Return the seat as it was then. Until a player's hero joined, it was a watcher's."""
        if self.seat.role != "player":
            return self.seat
        there = {*self.game.seats.roster(state.world), *self.game.seats.companions(state.world)}
        heroes = tuple(who for who in self.seat.heroes if who in there)
        return evolve(self.seat, heroes=heroes) if heroes else WATCH

    def view(self, step: int) -> View[Any, Any]:
        state = self.state(step)
        return self.game.view(state, self.seat_in(state))

    def seek(self, step: int) -> Campaign:
        """Return the campaign as it then stood, for reading only.

        It is the same object each time.
        """
        self._past.state, self._past.turns.until = self.state(step), self.number(step)
        self._past.game = self.game.at(self._past.state.world)
        return self._past

    def branch(self, step: int, path: Path) -> None:
        """Make a new campaign that goes on from there. Having gone back, it is not ironman."""
        past, end = self._past, self._end_of(step)
        seeds = [seed for at, seed in self._seeds if at <= end]
        header = evolve(past.header, seed=seeds[-1] if seeds else past.header.seed)
        there = Campaign(past.path, Save(header, self.game, self.state(step)), self.journal, None)
        there.copy(path, last=self._last_entry(end), ironman=False).close()

    def _last_entry(self, at: int) -> int:
        """Return the first entry after which the history stood as it does now, up to this place.

        Speech may follow an action that was undone later, so the undo has to come along.
        """
        numbers = self.numbers[: at + 1]
        top = next((n for n in numbers[::-1] if self.journal.kind_and_top(n)[0] != "permanent"), 0)
        later = range(numbers[-1], self.until + 1)
        return next((n for n in later if self.journal.kind_and_top(n)[1] == top), numbers[-1])
