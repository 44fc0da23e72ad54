"""A running game. Every action is in the journal before anybody is shown its result."""

from __future__ import annotations

import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property, partial
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from attrs import evolve

from dungeons_tui.campaign import adventures, hall_of_fame, packs
from dungeons_tui.campaign.run_action import Position, run_action
from dungeons_tui.campaign.turns import Turn, Turns, action_text
from dungeons_tui.campaign.undo import (
    UndoStep,
    is_intact,
    redo_after,
    redo_refusal,
    undo_after,
    undo_refusal,
)
from dungeons_tui.content.files import FileError, exists, file_stamp
from dungeons_tui.content.language import in_both_languages
from dungeons_tui.engine.ai.bots import Bot
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.gm_actions import Narration
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.refusals import roster_refusal
from dungeons_tui.engine.state import GM, PARTY, Seat, State, View
from dungeons_tui.engine.text import Localized, Text, _, fold
from dungeons_tui.games import homebrew
from dungeons_tui.games.registry import RULES_REVISION
from dungeons_tui.storage import identity, patch, paths
from dungeons_tui.storage.atomic_write import set_aside, writing
from dungeons_tui.storage.journal import Entry, Journal, Kind, digest, digest_after
from dungeons_tui.storage.recovery import GAP, open_journal, recover
from dungeons_tui.storage.save import (
    Header,
    Options,
    Save,
    codec_of,
    read_save,
    read_state,
    save_bytes,
    write_save,
    write_state,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock

__all__ = ["REDO", "UNDO", "UNDO_AFRESH", "Campaign", "Turn", "name_taken"]

UNDO = Localized("undo", "отменить")
UNDO_AFRESH = Localized("undo afresh", "отменить заново")
REDO = Localized("redo", "повторить")
_MOST_REROLLS = 2**31


def name_taken(path: Path) -> InvalidError:
    return InvalidError(_("{path} exists already. Choose another name.", path=str(path)))


def _new_id(made_of: str) -> str:
    return blake2b(made_of.encode(errors="replace"), digest_size=8).hexdigest()


def _lock(path: Path) -> BaseFileLock:
    from dungeons_tui.storage.lock import take_lock  # slow to import, and readers need none

    return take_lock(path)


@contextmanager
def _claiming(path: Path) -> Iterator[BaseFileLock]:
    """The lock of a save that must not exist yet. It is kept unless the block fails."""
    if exists(path):
        raise name_taken(path)
    lock = _lock(path)
    try:
        if exists(path):
            raise name_taken(path)
        if exists(paths.backup_of(path)):  # it may be all that is left of another campaign
            set_aside(paths.backup_of(path), "old")
        yield lock
    except BaseException:
        lock.release()
        raise


def _put_in_place(journal: Journal, save: Path) -> None:
    """Move a journal to its save's side, and let nobody read it who may not read the save."""
    if journal.path != (place := paths.journal_of(save)):
        with writing(place):
            shutil.move(journal.path, place)
        journal.path = place
    with suppress(OSError):
        if (mode := place.stat().st_mode) & (forbidden := 0o077 & ~save.stat().st_mode):
            place.chmod(mode & ~forbidden)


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
        self.has_gap = False  # the journal lacks the play that led to this state
        self.older_save = 0  # the entry of an older save that was found in place of the latest
        self._older_state = save.state
        self.turns = Turns(save.game, journal)

    @classmethod
    def create(
        cls, path: Path, game: AnyGame, setup: Setup, options: Options, seed: str | None = None
    ) -> Self:
        game = adventures.game_for_setup(packs.read_all(game, setup.packs), setup.adventure)
        seed = secrets.token_hex(16) if seed is None else seed
        play = game.begin(setup, RealDice((), seed) if options.real_dice else Dice(seed))
        if refusal := roster_refusal({}, game.seats.roster(play.world)):
            raise InvalidError(refusal)
        # Made from the seed, so that the same seed and actions give the same bytes.
        data = write_state(game, play.state())
        header = Header(_new_id(f"{seed} {digest(seed, data)}"), game.id, seed, 0, options)
        save_bytes(path, game, header, data)  # one that is too large is refused before any file
        with _claiming(path) as lock:
            journal = Journal(paths.journal_of(path), header.id, fresh=True)
            campaign = cls(path, Save(header, game, play.state()), journal, lock)
            campaign._start_base(play.events)
        campaign.key = identity.new_key(path, header.id)
        campaign.notices += packs.override_notice(game)
        return campaign

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        stamp = file_stamp(path)
        save = read_save(path)  # before the lock, so that a bad name leaves no file behind
        lock = _lock(path) if to_write else None
        try:
            save = read_save(path) if lock and file_stamp(path) != stamp else save
            journal = open_journal(path, save.header)
            if lock:
                _put_in_place(journal, path)
            found = recover(path, save, journal)
        except FileError:
            if lock:
                lock.release()
            raise
        campaign = cls(path, evolve(save, state=found.state), journal, lock)
        campaign._needs_base, campaign.has_gap = found.needs_base, found.gap
        campaign.older_save, campaign._older_state = found.older_save, save.state
        campaign.notices += [found.notice] if found.notice else []
        if lock:
            copied = save.header.options.ironman and identity.is_new_copy(path, save.header.id)
            if copied and not campaign.over:
                campaign._give_other_dice()
            campaign._follow_to(path)
        return campaign

    @cached_property
    def key(self) -> str:
        """What tells this campaign from its copies, wherever its save is moved."""
        return identity.key_of(self.path, self.header.id)

    def _follow_to(self, path: Path) -> None:
        """Let the invites and the hall of fame know where the campaign is."""
        owner = self._fame_owner(self._digest)  # which also records the key
        if self.over:
            with suppress(FileError):  # a damaged hall is reported when it is next needed
                hall_of_fame.retitle(owner, paths.title_of(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def title(self) -> str:
        return paths.title_of(self.path)

    @property
    def over(self) -> bool:
        return all(scene.phase.over for scene in self.state.scenes)

    def seat(self, name: str) -> Seat:
        return self.game.seats.named(self.state, name)

    def view(self, seat: Seat) -> View[Any, Any]:
        return self.game.view(self.state, seat)

    def command(self, text: str, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        """Action text, or the words for undo and redo."""
        afresh = partial(self.undo, afresh=True)
        for word, take in ((UNDO, self.undo), (UNDO_AFRESH, afresh), (REDO, self.redo)):
            if fold(text).split() in (word.en.split(), word.ru.split()):
                return Turn(self.journal.last + 1, f"{word.en} {take(seat)}".strip(), ())
        return self.act(self.game.parse(text, self.view(seat)), seat, faces)

    def act(self, action: Action, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        real = faces is not None or self.header.options.real_dice
        return self._act(action, seat, list(faces or ()) if real else None)

    def play_bot_move(self, bot: Bot, seat: Seat) -> Turn:
        """One move by a bot. It has no hand, so it rolls the seeded dice in any campaign."""
        rng = Random(f"{self.header.id} {self.journal.last}")
        return self._act(bot(self.game, self.view(seat), rng), seat, None)

    def _act(self, action: Action, seat: Seat, typed: list[int] | None) -> Turn:
        number = self.journal.last + 1 + self._needs_base
        position = Position(self.game, self.header.seed, self.state, self._digest, number)
        result = run_action(position, action, seat, typed)
        rosters = (self.game.seats.roster(one.world) for one in (self.state, result.state))
        if refusal := roster_refusal(*rosters):
            raise RefusedError(refusal)
        if problem := next(iter(self.game.problems(result.state)), None):  # it would never open
            raise RefusedError(
                _("That would damage the campaign, so it was not done: {cause}.", cause=problem)
            )
        self._commit(
            result.state,
            "permanent" if result.permanent else "act",
            seat,
            holds=list(seat.heroes),
            lent=list(seat.lent),
            leads=bool(seat.leads),
            action=result.text,
            revealed=self.game.rules.reveals(self.state.world, result.state.world),
            rules=RULES_REVISION,
            packs=len(self.game.packs),
            real=typed is not None,
            typed=typed or [],
            dice=list(result.faces),
            events=[codec_of(self.game).write(event, Event) for event in result.events],
        )
        if result.spare_faces:
            spare = ",".join(map(str, result.spare_faces))
            self.notices.append(_("These dice were not needed: {faces}.", faces=spare))
        self.turns.remember(number, result.events)
        return Turn(number, result.text, seat.heard(result.events))

    def _undo_move(self) -> UndoStep | None:
        return None if self._needs_base else undo_after(self.journal, self.journal.last)

    def _redo_move(self) -> UndoStep | None:
        return None if self._needs_base else redo_after(self.journal, self.journal.last)

    def undo_refusal(self, seat: Seat, *, afresh: bool = False) -> Text | None:
        move = self._undo_move()
        refusal = undo_refusal(move, seat, ironman=self.header.options.ironman)
        if refusal is None and afresh and move and not move.action.dice:
            return _("The last action rolled no dice.")
        return refusal

    def redo_refusal(self, seat: Seat) -> Text | None:
        return redo_refusal(self.journal, self._redo_move(), seat)

    def next_undo(self, seat: Seat) -> tuple[str, str]:
        """The text of what undo would take back, as this seat may know it, and whose it is."""
        move = self._undo_move()
        return (action_text(self.game, move.action, seat), move.action.seat) if move else ("", "")

    def undo(self, seat: Seat, *, afresh: bool = False) -> str:
        """Take the latest action back, and return its text. `afresh` makes the next dice new."""
        if refusal := self.undo_refusal(seat, afresh=afresh):
            raise RefusedError(refusal)
        text = self._make(self._undo_move(), "undo", seat)
        if afresh:
            self._change_the_dice(1)
        return text

    def redo(self, seat: Seat) -> str:
        if refusal := self.redo_refusal(seat):
            raise RefusedError(refusal)
        return self._make(self._redo_move(), "redo", seat)

    def _make(self, move: UndoStep | None, kind: Kind, seat: Seat) -> str:
        assert move is not None, "it would have been refused"
        try:
            if not is_intact(self.journal, move.action):
                raise patch.MismatchError
            state = read_state(self.game, patch.apply(move.changes, self._data))
        except (patch.MismatchError, InvalidError) as error:
            raise RefusedError(_("The journal is damaged at this point.")) from error
        self._commit(state, kind, seat, top=move.top, undone=move.undone)
        return action_text(self.game, move.action, seat)

    def _change_the_dice(self, by: int) -> None:
        self._commit(evolve(self.state, rerolls=self.state.rerolls + by), "permanent", GM)

    def _give_other_dice(self) -> None:
        """For a copy of an ironman campaign, which must not foretell its original."""
        self._change_the_dice(1 + secrets.randbelow(_MOST_REROLLS))
        self.save()

    def _seat_name(self, seat: Seat) -> str:
        roster = self.game.seats.roster(self.state.world)  # a player's hero may have been replaced
        return next((roster[who] for who in seat.heroes if who in roster), seat.role)

    def _commit(self, state: State[Any], kind: Kind, seat: Seat, **fields: Any) -> None:
        assert self._lock is not None, "the campaign is not open for writing"
        if self._needs_base:
            self._start_base()
        number, data = self.journal.last + 1, write_state(self.game, state)
        last = self.journal.get(number - 1) if kind == "permanent" else None
        place = {"top": last.top, "undone": last.undone} if last else {"top": number}
        fields = {**place, "seat": self._seat_name(seat), **fields}
        changes = patch.diff(self._data, data)
        entry = Entry(number, kind, digest_after(changes, self._digest), patch=changes, **fields)
        self.journal.append(entry)
        self._go_on_from(state, data, entry.digest)

    def _go_on_from(self, state: State[Any], data: patch.Data, its_digest: str) -> None:
        was_over, was = self.over, self._digest
        self.state, self._data, self._digest = state, data, its_digest
        try:
            if self.over and not was_over:
                summary = self.game.summary(self.view(PARTY))
                hall_of_fame.add_entry(
                    self._fame_owner(its_digest).key, self.title, self.game, summary
                )
            elif was_over and not self.over:
                hall_of_fame.remove_entry(self._fame_owner(was))
        except FileError as error:
            self.notices.append(error.text)

    def _fame_owner(self, ending: str) -> hall_of_fame.Owner:
        return hall_of_fame.Owner(f"{self.key}-{ending}", f"{self.header.id}-{ending}", self.title)

    def _start_base(self, events: Sequence[Event] = ()) -> None:
        number, seed = self.journal.last + 1, self.header.seed
        events = [Narration(in_both_languages(GAP), heading=True)] if self.has_gap else events
        told = [codec_of(self.game).write(event, Event) for event in events]
        self.journal.append(
            Entry(number, "base", self._digest, number, events=told, seed=seed, state=self._data)
        )
        self.has_gap = False
        self._write_snapshot()
        self._needs_base = False

    def return_to_older_save(self) -> None:
        """Go on from the older save that was found. What came after it stays in the history."""
        assert self._lock is not None, "the campaign is not open for writing"
        data = write_state(self.game, self._older_state)
        self._go_on_from(self._older_state, data, digest(self.header.seed, data))
        self.older_save, self._needs_base, self.has_gap = 0, True, True
        self._start_base()

    def history(self, seat: Seat) -> Iterator[Turn]:
        """Every turn that stands, the latest first."""
        return self.turns.history(seat)

    def told(self, seat: Seat, before: int | None = None) -> Iterator[Turn]:
        """The turns with events for this seat, the latest first."""
        return self.turns.told(seat, before)

    def told_after(self, seat: Seat, number: int) -> Iterator[Turn]:
        """The turns with events for this seat, the earliest first."""
        return self.turns.told_after(seat, number)

    def hand_to_bot(self, heroes: tuple[int, ...]) -> None:
        self.header = evolve(self.header, bots=heroes)
        if not self._needs_base:
            self._write_snapshot()

    def next_number_for(self, step: Literal["undo", "redo"]) -> int:
        """The number of the action that this step would concern, or 0."""
        move = self._undo_move() if step == "undo" else self._redo_move()
        return move.action.number if move else 0

    def remember_seat(self, seat: Seat) -> None:
        """Remember whether the app plays this campaign or runs it."""
        self.header = evolve(self.header, seat="gm" if seat == GM else "party")
        if not self._needs_base:
            self._write_snapshot()

    def add_pack(self, path: Path) -> None:
        self.use_packs(packs.read(self.game, path))

    def use_packs(self, game: AnyGame) -> None:
        """Go on with this game, which is the present one with more packs. Undo stops here."""
        assert self._lock is not None, "the campaign is not open for writing"
        if game.packs[: len(self.game.packs)] != self.game.packs:  # one was added meanwhile
            raise RefusedError(STALE)
        try:  # as new records, so that nothing worked out under the old content is kept
            state = read_state(game, deepcopy(self._data))
            if cause := homebrew.schema_of(game).mid_campaign_faults(
                self.game.content, game.content, state
            ):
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
            self.notices += packs.override_notice(game)
        self.game, self.state, self._needs_base = game, state, True
        self._data, self.turns = write_state(game, state), Turns(game, self.journal)
        self._start_base()

    def _write_snapshot(self) -> None:
        last = self.journal.last
        header = evolve(self.header, entry=last, entry_digest=self._digest, over=self.over)
        write_save(self.path, self.game, header, self._data)
        self.header = header
        if "key" in vars(self):  # or it is new, and will be recorded with its key
            identity.record(self.key, self.path)

    def save(self) -> None:
        """Bring the snapshot up to the journal. Until then the journal alone has the news."""
        if self._lock and not self._needs_base and self.header.entry != self.journal.last:
            self.journal.sync()
            self._write_snapshot()

    def copy(self, path: Path, *, last: int = 0, ironman: bool | None = None) -> Campaign:
        """A campaign of its own with this one's history, open for writing.

        It has the journal up to `last`, or all of it. A copy of an ironman campaign has other dice.
        """
        options = self.header.options
        header = evolve(
            self.header,
            id=_new_id(f"{self.header.id} {path.name}"),
            options=options if ironman is None else evolve(options, ironman=ironman),
        )
        copy = self._write_at(path, header, last or self.journal.last)
        copy.key = identity.new_key(path, header.id)
        if options.ironman:
            copy._give_other_dice()
        return copy

    def move(self, path: Path) -> Campaign:
        """The same campaign in another place, open for writing. The old files stay."""
        moved = self._write_at(path, self.header, self.journal.last)
        self._follow_to(path)
        moved.key = self.key
        identity.record(self.key, path)
        return moved

    def _write_at(self, path: Path, header: Header, last: int) -> Campaign:
        with _claiming(path) as lock:
            journal = self.journal.copy_to(paths.journal_of(path), header.id, last)
            copy = Campaign(path, Save(header, self.game, self.state), journal, lock)
            entry, copy.has_gap = journal.get(journal.last), self.has_gap
            if self._needs_base or entry is None or entry.digest != self._digest:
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
