"""A running game. Every action is in the journal before anybody is shown its result."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from attrs import evolve, frozen

from dungeons_tui.campaign import adventures, fame, home, packs, patch
from dungeons_tui.campaign.disk import WriteError, set_aside
from dungeons_tui.campaign.journal import Entry, Journal, digest, digest_after
from dungeons_tui.campaign.recovery import open_journal, recover
from dungeons_tui.campaign.save import (
    Header,
    Options,
    Save,
    codec_of,
    read_events,
    read_save,
    read_state,
    write_save,
    write_state,
)
from dungeons_tui.campaign.undo import Move, redo_after, undo_after
from dungeons_tui.content.files import FileError, exists, stamp_of
from dungeons_tui.engine import grammar
from dungeons_tui.engine.bots import Bot
from dungeons_tui.engine.dice import Dice, RealDice
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.state import GM, PARTY, Seat, State, View
from dungeons_tui.engine.text import Text, Words, _, fold
from dungeons_tui.games import RULES_REVISION

if TYPE_CHECKING:
    from filelock import BaseFileLock

UNDO = Words("undo", "отменить")
REDO = Words("redo", "повторить")


@frozen
class Turn:
    """An action that stands, as one seat may know it."""

    number: int
    action: str
    events: tuple[Event, ...]


def _is_own(entry: Entry, seat: Seat) -> bool:
    return bool(entry.holds) and {*entry.holds} <= {*seat.heroes}


def _lock(path: Path) -> BaseFileLock:
    from dungeons_tui.campaign.lock import take_lock  # slow to import, and readers need none

    return take_lock(path)


@contextmanager
def _claiming(path: Path) -> Iterator[BaseFileLock]:
    """The lock of a save that must not exist yet. It is kept unless the block fails."""
    taken = InvalidError(_("{path} exists already. Choose another name.", path=str(path)))
    if exists(path):
        raise taken
    lock = _lock(path)
    try:
        if exists(path):
            raise taken
        if exists(home.backup_of(path)):  # it may be all that is left of another campaign
            set_aside(home.backup_of(path), "old")
        yield lock
    except BaseException:
        lock.release()
        raise


class Campaign:
    def __init__(self, path: Path, save: Save, journal: Journal, lock: BaseFileLock | None) -> None:
        self.path = path
        self.game = save.game
        self.header = save.header
        self.state = save.state
        self.journal = journal
        self.notices: list[Text] = []  # what went wrong or was left out, while the game goes on
        self._lock = lock
        self._data = write_state(save.game, save.state)
        self._digest = digest(save.header.seed, self._data)
        self._needs_base = False
        self._events: dict[int, tuple[Event, ...]] = {}

    @classmethod
    def create(
        cls, path: Path, game: AnyGame, setup: Setup, options: Options, seed: str | None = None
    ) -> Self:
        game = adventures.prepared(packs.read_all(game, setup.packs), setup.adventure)
        seed = secrets.token_hex(16) if seed is None else seed
        play = game.begin(setup, RealDice((), seed) if options.real_dice else Dice(seed))
        # Made from the seed, so that the same seed and actions give the same bytes.
        made_of = f"{seed} {digest(seed, write_state(game, play.state()))}"
        header = Header(
            blake2b(made_of.encode(), digest_size=8).hexdigest(), game.id, seed, 0, options
        )
        with _claiming(path) as lock:
            journal = Journal(home.journal_of(path), header.id, fresh=True)
            campaign = cls(path, Save(header, game, play.state()), journal, lock)
            campaign._start_base(play.events)
        campaign.notices += packs.overruled(game)
        return campaign

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        stamp = stamp_of(path)
        save = read_save(path)  # before the lock, so that a bad name leaves no file behind
        lock = _lock(path) if to_write else None
        try:
            save = read_save(path) if lock and stamp_of(path) != stamp else save
            journal = open_journal(path, save.header)
            state, needs_base, notice = recover(save, journal)
        except FileError:
            if lock:
                lock.release()
            raise
        campaign = cls(path, evolve(save, state=state), journal, lock)
        campaign._needs_base = needs_base
        campaign.notices += [notice] if notice else []
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def title(self) -> str:
        return home.title_of(self.path)

    @property
    def over(self) -> bool:
        return all(scene.phase.over for scene in self.state.scenes)

    def seat(self, name: str) -> Seat:
        return self.game.seat(self.state, name)

    def view(self, seat: Seat) -> View[Any, Any]:
        return self.game.view(self.state, seat)

    def command(self, text: str, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        """Action text, or the words for undo and redo."""
        for word, take in ((UNDO, self.undo), (REDO, self.redo)):
            if fold(text) in (word.en, word.ru):
                return Turn(self.journal.last + 1, f"{word.en} {take(seat)}".strip(), ())
        return self.act(self.game.parse(text, self.view(seat)), seat, faces)

    def act(self, action: Action, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        real = faces is not None or self.header.options.real_dice
        return self._act(action, seat, list(faces or ()) if real else None)

    def let_play(self, bot: Bot, seat: Seat) -> Turn:
        """One move by a bot. It has no hand, so it rolls the seeded dice in any campaign."""
        rng = Random(f"{self.header.id} {self.journal.last}")
        return self._act(bot(self.game, self.view(seat), rng), seat, None)

    def _act(self, action: Action, seat: Seat, typed: list[int] | None) -> Turn:
        seed = self.header.seed
        dice = Dice(seed) if typed is None else RealDice(typed, seed)
        play = self.game.act(self.state, action, dice, seat)
        state = play.state()
        if problem := next(iter(self.game.problems(state)), None):  # it would never open again
            raise RefusedError(
                _("That would damage the campaign, so it was not done: {cause}.", cause=problem)
            )
        text, codec = grammar.write(action, self.view(seat)), codec_of(self.game)
        self._commit(
            state,
            "act",
            seat,
            holds=list(seat.heroes),
            lent=list(seat.lent),
            leads=bool(seat.leads),
            action=text,
            revealed=self.game.reveals(self.state.world, state.world),
            rules=RULES_REVISION,
            packs=len(self.game.packs),
            real=typed is not None,
            typed=typed or [],
            dice=list(play.faces),
            events=[codec.write(event, Event) for event in play.events],
        )
        if isinstance(dice, RealDice) and dice.faces:
            spare = ",".join(map(str, dice.faces))
            self.notices.append(_("These dice were not needed: {faces}.", faces=spare))
        self._events[self.journal.last] = play.events
        return Turn(self.journal.last, text, seat.heard(play.events))

    def _undo_move(self) -> Move | None:
        return None if self._needs_base else undo_after(self.journal, self.journal.last)

    def _redo_move(self) -> Move | None:
        return None if self._needs_base else redo_after(self.journal, self.journal.last)

    def undo_refusal(self, seat: Seat) -> Text | None:
        move = self._undo_move()
        if move is None:
            return _("There is nothing to undo.")
        if refusal := self._not_own(move.action, seat):
            return refusal
        if move.action.dice and self.header.options.ironman:
            return _("Ironman: a roll of the dice cannot be undone.")
        if move.action.dice and seat.role == "player":
            return _("Only the GM can undo a roll of the dice.")
        if move.action.revealed and (seat.role == "player" or self.header.options.ironman):
            return _("What has been seen cannot be unseen.")
        return None

    def redo_refusal(self, seat: Seat) -> Text | None:
        move = self._redo_move()
        return self._not_own(move.action, seat) if move else _("There is nothing to redo.")

    def _not_own(self, entry: Entry, seat: Seat) -> Text | None:
        if seat.role == "watch":
            return _("A watcher cannot act.")
        if seat.role == "player" and not _is_own(entry, seat):
            return _("That is for another player.")
        return None

    def undo(self, seat: Seat) -> str:
        """Take the latest action back, and return its text."""
        if refusal := self.undo_refusal(seat):
            raise RefusedError(refusal)
        return self._make(self._undo_move(), "undo", seat)

    def redo(self, seat: Seat) -> str:
        if refusal := self.redo_refusal(seat):
            raise RefusedError(refusal)
        return self._make(self._redo_move(), "redo", seat)

    def _make(self, move: Move | None, kind: str, seat: Seat) -> str:
        assert move is not None, "it would have been refused"
        try:
            if digest_after(move.changes, self._digest) != move.digest:
                raise patch.MismatchError
            state = read_state(self.game, patch.apply(move.changes, self._data))
        except (patch.MismatchError, InvalidError) as error:
            raise RefusedError(_("The journal is damaged at this point.")) from error
        self._commit(state, kind, seat, top=move.top, undone=move.undone)
        return self._action_text(move.action, seat)

    def _seat_name(self, seat: Seat) -> str:
        roster = self.game.roster(self.state.world)  # a player's hero may have been replaced
        return next((roster[who] for who in seat.heroes if who in roster), seat.role)

    def _commit(self, state: State[Any], kind: Any, seat: Seat, **fields: Any) -> None:
        assert self._lock is not None, "the campaign is not open for writing"
        if self._needs_base:
            self._start_base()
        number, data = self.journal.last + 1, write_state(self.game, state)
        fields = {"top": number, "seat": self._seat_name(seat), **fields}
        changes = patch.diff(self._data, data)
        entry = Entry(number, kind, digest_after(changes, self._digest), patch=changes, **fields)
        was_over, was = self.over, self._digest
        self.journal.append(entry)
        self.state, self._data, self._digest = state, data, entry.digest
        if self.over != was_over:
            self._update_fame(self._digest if self.over else was)

    def _start_base(self, events: Sequence[Event] = ()) -> None:
        number, seed = self.journal.last + 1, self.header.seed
        told = [codec_of(self.game).write(event, Event) for event in events]
        self.journal.append(
            Entry(number, "base", self._digest, number, events=told, seed=seed, state=self._data)
        )
        self._write_snapshot()
        self._needs_base = False

    def _update_fame(self, ending_digest: str) -> None:
        key = f"{self.header.id}-{ending_digest}"
        try:
            if self.over:
                fame.enter(key, self.title, self.game, self.game.summary(self.view(PARTY)))
            else:
                fame.strike(key)
        except FileError as error:
            self.notices.append(error.text)

    def history(self, seat: Seat) -> Iterator[Turn]:
        """The latest turn first."""
        for entry in self.journal.standing():
            if entry.number not in self._events:
                if (events := read_events(self.game, entry.events)) is None:
                    return
                self._events[entry.number] = events
            heard = seat.heard(self._events[entry.number])
            yield Turn(entry.number, self._action_text(entry, seat), heard)

    def _action_text(self, entry: Entry, seat: Seat) -> str:
        """What a GM or another player typed may hold a secret."""
        has_secrets = entry.seat == "gm" or (self.game.first_adventure and seat != PARTY)
        return entry.action if not has_secrets or seat == GM or _is_own(entry, seat) else ""

    def hand_to_bot(self, heroes: tuple[int, ...]) -> None:
        self.header = evolve(self.header, bots=heroes)
        if not self._needs_base:
            self._write_snapshot()

    def next_to(self, step: Literal["undo", "redo"]) -> int:
        """The number of the action that this step would concern, or 0."""
        move = self._undo_move() if step == "undo" else self._redo_move()
        return move.action.number if move else 0

    def sit_as(self, seat: Seat) -> None:
        """Remember whether the app plays this campaign or runs it."""
        self.header = evolve(self.header, seat="gm" if seat == GM else "party")
        if not self._needs_base:
            self._write_snapshot()

    def add_pack(self, path: Path) -> None:
        """From now on the campaign has this pack too. Undo stops here."""
        assert self._lock is not None, "the campaign is not open for writing"
        game = packs.read(self.game, path)
        try:  # as new records, so that nothing worked out under the old content is kept
            state = read_state(game, deepcopy(self._data))
            if cause := packs.brewing_of(game.id).too_late(self.game.content, game.content, state):
                raise InvalidError(cause)
        except InvalidError as error:
            raise RefusedError(
                _("The pack does not fit the campaign as it stands: {cause}.", cause=error.text)
            ) from error
        if self._needs_base:
            self._start_base()
        self.save()
        # The save first: the journal must never hold an action whose pack is not kept.
        write_save(self.path, game, self.header, self._data)
        if game.replaced != self.game.replaced:
            self.notices += packs.overruled(game)
        self.game, self.state, self._needs_base = game, state, True
        self._data = write_state(game, state)
        self._start_base()

    def _write_snapshot(self) -> None:
        last = self.journal.last
        header = evolve(self.header, entry=last, entry_digest=self._digest, over=self.over)
        write_save(self.path, self.game, header, self._data)
        self.header = header

    def save(self) -> None:
        """Bring the snapshot up to the journal. Until then the journal alone has the news."""
        if self._lock and not self._needs_base and self.header.entry != self.journal.last:
            with suppress(WriteError):  # the snapshot matters more, and will name any fault
                self.journal.sync()
            self._write_snapshot()

    def copy(self, path: Path) -> Campaign:
        """The same campaign with its whole history under another name, open for writing."""
        with _claiming(path) as lock:
            journal = self.journal.copy_to(home.journal_of(path))
            copy = Campaign(path, Save(self.header, self.game, self.state), journal, lock)
            if self._needs_base or not journal.last:
                copy._start_base()
            else:
                copy._write_snapshot()
        return copy

    def close(self) -> None:
        try:
            self.save()
        finally:
            if self._lock:
                self._lock.release()
                self._lock = None
