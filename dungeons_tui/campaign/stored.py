"""Keeps a campaign's state, journal, save and hall-of-fame row in step."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve

from dungeons_tui.campaign import hall_of_fame, hall_records, packs
from dungeons_tui.campaign.turns import Turns
from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import in_both_languages
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.gm_actions import Narration
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.state import GM, PARTY, Seat, State, View
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games import homebrew
from dungeons_tui.storage import identity, patch, paths
from dungeons_tui.storage.journal import Entry, Journal, Kind, digest, digest_after
from dungeons_tui.storage.recovery import GAP
from dungeons_tui.storage.save import (
    Header,
    Save,
    codec_of,
    read_state,
    write_save,
    write_state,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock

_MOST_REROLLS = 2**31
SAME_FOR_ALL = _(
    "A daily game is the same for everybody: it takes no other heroes, rules, packs or dice, "
    "and no overrides."
)


class StoredCampaign:
    """Stores a `Campaign`, as its base. It runs no action, and knows nothing of undo."""

    def __init__(self, path: Path, save: Save, journal: Journal, lock: BaseFileLock | None) -> None:
        self.path = path
        self.game = save.game.at(save.state.world)
        self.header = save.header
        self.state = save.state
        self.journal = journal
        self.notices: list[Text] = []  # what went wrong or was left out, while the game goes on
        self.news: list[Text] = []  # what an ending has earned: feats, and a daily game's result
        self._lock = lock
        self.data = write_state(save.game, save.state)  # the state as the files hold it
        self.digest = digest(save.header.seed, self.data)
        self.needs_base = False  # the journal does not lead to this state
        self.has_gap = False  # the journal lacks the play that led to this state
        self.older_save = 0  # the entry of an older save that was found in place of the latest
        self.older_state = save.state
        self.turns = Turns(save.game, journal)

    @cached_property
    def key(self) -> str:
        """Return what tells this campaign from its copies, wherever its save is moved."""
        return identity.key_of(self.path, self.header.id)

    def follow_to(self, path: Path) -> None:
        """Let the invites and the hall of fame know where the campaign is."""
        owner = self._fame_owner(self.digest)  # which also records the key
        if self.over or self.game.info.default_adventure:  # an earlier one may have ended
            with suppress(FileError):  # a damaged hall is reported when it is next needed
                hall_of_fame.retitle(owner, self.key, paths.title_of(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def title(self) -> str:
        return paths.title_of(self.path)

    @property
    def over(self) -> bool:
        return self.state.scenes[0].phase.over

    def view(self, seat: Seat) -> View[Any, Any]:
        return self.game.view(self.state, seat)

    def commit(self, state: State[Any], kind: Kind, seat: Seat, **fields: Any) -> None:
        """Write the next state to the journal, and only then go on from it."""
        assert self._lock is not None, "the campaign is not open for writing"
        if self.needs_base:
            self.start_base()
        number, data = self.journal.last + 1, write_state(self.game, state)
        last = self.journal.get(number - 1) if kind == "permanent" else None
        place = {"top": last.top, "undone": last.undone} if last else {"top": number}
        fields = {**place, "seat": self._seat_name(seat), **fields}
        changes = patch.diff(self.data, data)
        entry = Entry(number, kind, digest_after(changes, self.digest), patch=changes, **fields)
        self.journal.append(entry)
        was_over = self.over
        self._go_on_from(state, data, entry.digest)
        # Going on from an ending, or undoing that, leaves its row alone.
        if kind == "undo" and was_over and not self.over:
            self._update_fame(self._digest_of_top(number - 1), reached=False)
        elif kind != "undo" and self.over and not was_over:
            self._update_fame(self._digest_of_top(number), reached=True)

    def change_the_dice(self, by: int) -> None:
        """Make every die from here on fall anew."""
        self.commit(evolve(self.state, rerolls=self.state.rerolls + by), "permanent", GM)

    def give_other_dice(self) -> None:
        """Change the dice of an ironman campaign's copy, which must not foretell its original."""
        self.header = evolve(self.header, options=evolve(self.header.options, daily=""))
        self.change_the_dice(1 + secrets.randbelow(_MOST_REROLLS))
        self.save()

    def refuse_in_a_daily_game(self) -> None:
        if self.header.options.daily:
            raise RefusedError(SAME_FOR_ALL)

    def _seat_name(self, seat: Seat) -> str:
        roster = self.game.seats.roster(self.state.world)  # a player's hero may have been replaced
        return next((roster[who] for who in seat.heroes if who in roster), seat.role)

    def _go_on_from(self, state: State[Any], data: patch.Data, its_digest: str) -> None:
        self.state, self.data, self.digest = state, data, its_digest
        self.game = self.game.at(state.world)

    def take_messages(self) -> list[Text]:
        """Return the news and the notices that nobody has been shown, and forget them."""
        messages, self.news, self.notices = [*self.news, *self.notices], [], []
        return messages

    def _update_fame(self, ending: str, *, reached: bool) -> None:
        """Give an ending its row in the hall of fame, or take the row away again.

        `ending` is the digest after the action that ended the adventure.
        """
        owner = self._fame_owner(ending)
        try:
            if reached:
                view, daily = self.view(PARTY), self.header.options.daily
                entered = hall_of_fame.add_entry(owner.key, self.title, self.game, view, daily)
                self.news += hall_records.news(*entered)
            else:
                hall_of_fame.remove_entry(owner)
        except FileError as error:
            self.notices.append(error.text)

    def _digest_of_top(self, number: int) -> str:
        """Return the digest after the action that undo would take back after this entry."""
        top = self.journal.get(self.journal.kind_and_top(number)[1])
        return top.digest if top else self.digest

    def _fame_owner(self, ending: str) -> hall_of_fame.Owner:
        return hall_of_fame.Owner(f"{self.key}-{ending}", f"{self.header.id}-{ending}", self.title)

    def start_base(self, events: Sequence[Event] = ()) -> None:
        """Write the whole state to the journal and the save. Undo stops at such an entry."""
        number, seed = self.journal.last + 1, self.header.seed
        events = [Narration(in_both_languages(GAP), heading=True)] if self.has_gap else events
        told = [codec_of(self.game).write(event, Event) for event in events]
        base = Entry(number, "base", self.digest, number, events=told, seed=seed, state=self.data)
        self.journal.append(evolve(base, save_entry=self.header.entry))
        self.has_gap = False
        self.write_snapshot()
        self.needs_base = False

    def return_to_older_save(self) -> None:
        """Go on from the older save that was found. What came after it stays in the history."""
        assert self._lock is not None, "the campaign is not open for writing"
        data, was_over, was = write_state(self.game, self.older_state), self.over, self.digest
        self._go_on_from(self.older_state, data, digest(self.header.seed, data))
        if self.over != was_over:
            self._update_fame(self.digest if self.over else was, reached=self.over)
        self.older_save, self.needs_base, self.has_gap = 0, True, True
        self.start_base()

    def hand_to_bot(self, heroes: tuple[int, ...]) -> None:
        """Remember which heroes the bot plays for a lone player."""
        self._keep_header(evolve(self.header, bots=heroes))

    def remember_seat(self, seat: Seat) -> None:
        """Remember whether the app plays this campaign or runs it."""
        self._keep_header(evolve(self.header, seat="gm" if seat == GM else "party"))

    def _keep_header(self, header: Header) -> None:
        self.header = header
        if not self.needs_base:
            self.write_snapshot()

    def use_packs(self, game: AnyGame) -> None:
        """Go on with this game, which is the present one with more packs. Undo passes over that."""
        if (game.revisions, game.in_use) != (self.game.revisions, self.game.in_use):
            raise RefusedError(STALE)
        state = self.fitted(self.game, game, self.data)
        self.keep_content(game)
        self.commit(state, "permanent", GM, packs=len(game.packs))
        self.write_snapshot()  # so that the backup has the packs too

    @staticmethod
    def fitted(old: AnyGame, new: AnyGame, data: patch.Data) -> State[Any]:
        """Read a state that came about with fewer packs. One that they do not fit is refused."""
        try:  # as new records, so that nothing worked out under the old content is kept
            state = read_state(new, deepcopy(data))
            faults = homebrew.schema_of(new).mid_campaign_faults
            if cause := faults(old.content, new.content, state):
                raise InvalidError(cause)
        except InvalidError as error:
            raise RefusedError(
                _("The pack does not fit the campaign as it stands: {cause}.", cause=error.text)
            ) from error
        return state

    def keep_content(self, game: AnyGame) -> None:
        """Put a game's new packs and revisions into the save.

        That comes first: the journal must never hold an action whose content is not kept.
        """
        assert self._lock is not None, "the campaign is not open for writing"
        self.refuse_in_a_daily_game()
        if game.packs[: len(self.game.packs)] != self.game.packs:  # one was added meanwhile
            raise RefusedError(STALE)
        if self.needs_base:
            self.start_base()
        self.save()
        write_save(self.path, game, self.header, self.data)
        if game.replaced != self.game.replaced:
            self.notices += packs.override_notice(game)
        self.game, self.turns = game, Turns(game, self.journal)

    def write_snapshot(self) -> None:
        """Write the save, with its place in the journal."""
        last = self.journal.last
        # A party that has won one adventure is expected to go on to another.
        goes_on = self.game.rules.adventures and self.state.scenes[0].phase.ending == "victory"
        over = self.over and not goes_on
        header = evolve(self.header, entry=last, entry_digest=self.digest, over=over)
        write_save(self.path, self.game, header, self.data)
        self.header = header
        if "key" in vars(self):  # or it is new, and will be recorded with its key
            identity.record(self.key, self.path)

    def save(self) -> None:
        """Bring the snapshot up to the journal. Until then the journal alone has the news."""
        if self._lock and not self.needs_base and self.header.entry != self.journal.last:
            self.journal.sync()
            self.write_snapshot()

    def close(self) -> None:
        try:
            self.save()
        finally:
            if self._lock:
                self._lock.release()
                self._lock = None
