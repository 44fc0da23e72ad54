"""Runs a game, and puts every action in the journal before anybody is shown its result."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Literal, Self

from attrs import evolve

from dungeons_tui.campaign import packs
from dungeons_tui.campaign.copying import copy_campaign, move_campaign
from dungeons_tui.campaign.hall_of_fame import Owner
from dungeons_tui.campaign.opening import create_campaign, open_campaign
from dungeons_tui.campaign.revising import Prepared
from dungeons_tui.campaign.run_action import Position, Result, run_action, run_revision
from dungeons_tui.campaign.stored import StoredCampaign
from dungeons_tui.campaign.turns import Turn, action_text
from dungeons_tui.campaign.undo import (
    UndoStep,
    is_intact,
    redo_after,
    redo_refusal,
    undo_after,
    undo_refusal,
)
from dungeons_tui.engine.ai.bots import Bot
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Action, Event
from dungeons_tui.engine.refusals import roster_refusal
from dungeons_tui.engine.state import Seat, State
from dungeons_tui.engine.text import Localized, Text, _, fold
from dungeons_tui.games.homebrew import with_first_packs
from dungeons_tui.games.registry import RULES_REVISION
from dungeons_tui.storage import patch
from dungeons_tui.storage.journal import DAMAGED_HERE, Kind
from dungeons_tui.storage.save import (
    Options,
    codec_of,
    read_state,
)

__all__ = ["REDO", "UNDO", "UNDO_AFRESH", "Campaign", "Turn"]

UNDO = Localized("undo", "отменить")
UNDO_AFRESH = Localized("undo afresh", "отменить заново")
REDO = Localized("redo", "повторить")


class Campaign(StoredCampaign):
    """Gives a campaign's players their actions, undo and redo, and what has happened."""

    @classmethod
    def create(
        cls, path: Path, game: AnyGame, setup: Setup, options: Options, seed: str | None = None
    ) -> Self:
        return create_campaign(cls, path, game, setup, options, seed)

    @classmethod
    def open(cls, path: Path, *, to_write: bool = True) -> Self:
        return open_campaign(cls, path, to_write=to_write)

    def copy(self, path: Path, *, last: int = 0, ironman: bool | None = None) -> Self:
        return copy_campaign(self, path, last, ironman)

    def move(self, path: Path) -> Self:
        return move_campaign(self, path)

    def genders(self) -> Mapping[str, HeroGender]:
        return self.game.party.genders(self.state.world)

    def owner_of_ending(self) -> Owner:
        """Return what finds the present ending's row in the hall of fame."""
        return self._fame_owner(self._digest_of_top(self.journal.last))

    def seat(self, name: str) -> Seat:
        return self.game.seats.named(self.state, name)

    def command(self, text: str, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        """Carry out an action's text, or the words for undo and redo."""
        afresh = partial(self.undo, afresh=True)
        for word, take in ((UNDO, self.undo), (UNDO_AFRESH, afresh), (REDO, self.redo)):
            if fold(text).split() in (word.en.split(), word.ru.split()):
                return Turn(self.journal.last + 1, f"{word.en} {take(seat)}".strip(), ())
        return self.act(self.game.parse(text, self.view(seat)), seat, faces)

    def act(self, action: Action, seat: Seat, faces: Sequence[int] | None = None) -> Turn:
        real = faces is not None or self.header.options.real_dice
        return self._act(action, seat, list(faces or ()) if real else None)

    def bot_rng(self) -> Random:
        """Return what a bot chooses by, so that the same game gets the same move."""
        return Random(f"{self.header.id} {self.journal.last}")

    def play_bot_move(self, bot: Bot, seat: Seat) -> Turn:
        return self.act_for_bot(bot(self.game, self.view(seat), self.bot_rng()), seat)

    def act_for_bot(self, action: Action, seat: Seat, *, companion: bool = False) -> Turn:
        """Take a bot's action. It rolls the seeded dice even in a game with real ones."""
        return self._act(action, seat, None, companion)

    def _act(
        self, action: Action, seat: Seat, typed: list[int] | None, companion: bool = False
    ) -> Turn:
        if typed is not None or (action.gm_only and not action.outside_undo):
            self.refuse_in_a_daily_game()
        result = run_action(self._position(self.game), action, seat, typed)
        self._check(self.game, result.state)
        return self._record(result, seat, typed, companion=companion)

    def adopt(self, prepared: Prepared, seat: Seat) -> Turn:
        """Begin another adventure, or merge a changed one. It is undone like any action.

        Whoever brings a change is told what came of it, even with no GM.
        """
        game, now = prepared.game, self.game
        if (game.revisions[:-1], game.in_use) != (now.revisions, now.in_use):
            raise RefusedError(STALE)
        typed: list[int] | None = [] if self.header.options.real_dice else None
        try:
            result = run_revision(self._position(game), prepared.number, seat, typed)
        except InvalidError as error:
            raise RefusedError(
                _("The adventure does not fit the campaign as it stands: {cause}", cause=error.text)
            ) from error
        self._check(game, result.state)
        self.keep_content(game)
        turn = self._record(result, seat, typed, revision=prepared.number)
        self.write_snapshot()  # so that the backup has the revision too
        return evolve(turn, events=result.events) if prepared.merges else turn

    def _position(self, game: AnyGame) -> Position:
        number = self.journal.last + 1 + self.needs_base
        return Position(game, self.header.seed, self.state, self.digest, number)

    def _check(self, game: AnyGame, state: State[Any]) -> None:
        """Refuse a state that the save could not be opened with."""
        rosters = (game.seats.roster(one.world) for one in (self.state, state))
        if refusal := roster_refusal(*rosters):
            raise RefusedError(refusal)
        if problem := next(iter(game.at(state.world).problems(state)), None):
            raise RefusedError(
                _("That would damage the campaign, so it was not done: {cause}.", cause=problem)
            )

    def _record(self, result: Result, seat: Seat, typed: list[int] | None, **fields: Any) -> Turn:
        self.commit(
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
            **fields,
        )
        if result.spare_faces:
            spare = ",".join(map(str, result.spare_faces))
            self.notices.append(_("These dice were not needed: {faces}.", faces=spare))
        self.turns.remember(self.journal.last, result.events)
        return Turn(self.journal.last, result.text, seat.heard(result.events))

    def _undo_move(self) -> UndoStep | None:
        return None if self.needs_base else undo_after(self.journal, self.journal.last)

    def _redo_move(self) -> UndoStep | None:
        return None if self.needs_base else redo_after(self.journal, self.journal.last)

    def undo_refusal(self, seat: Seat, *, afresh: bool = False) -> Text | None:
        move = self._undo_move()
        refusal = undo_refusal(move, seat, ironman=self.header.options.ironman)
        if refusal is None and afresh and move and not move.action.dice:
            return _("The last action rolled no dice.")
        return refusal

    def redo_refusal(self, seat: Seat) -> Text | None:
        return redo_refusal(self.journal, self._redo_move(), seat)

    def next_undo(self, seat: Seat) -> tuple[str, str]:
        """Return what undo would take back, as this seat may know it, and whose it is."""
        move = self._undo_move()
        return (action_text(self.game, move.action, seat), move.action.seat) if move else ("", "")

    def undo(self, seat: Seat, *, afresh: bool = False) -> str:
        """Take the latest action back, and return its text. `afresh` makes the next dice new."""
        if refusal := self.undo_refusal(seat, afresh=afresh):
            raise RefusedError(refusal)
        text = self._step_through_history(self._undo_move(), "undo", seat)
        if afresh:
            self.change_the_dice(1)
        return text

    def redo(self, seat: Seat) -> str:
        if refusal := self.redo_refusal(seat):
            raise RefusedError(refusal)
        return self._step_through_history(self._redo_move(), "redo", seat)

    def _step_through_history(self, move: UndoStep | None, kind: Kind, seat: Seat) -> str:
        assert move is not None, "it would have been refused"
        try:
            if not is_intact(self.journal, move.action):
                raise patch.MismatchError
            data = patch.apply(move.changes, self.data)
            if move.action.packs < len(self.game.packs):
                state = self.fitted(with_first_packs(self.game, move.action.packs), self.game, data)
            else:
                state = read_state(self.game, data)
        except (patch.MismatchError, InvalidError) as error:
            raise RefusedError(DAMAGED_HERE) from error
        self.commit(state, kind, seat, top=move.top, undone=move.undone)
        return action_text(self.game, move.action, seat)

    def history(self, seat: Seat) -> Iterator[Turn]:
        """Yield every turn that stands, the latest first."""
        return self.turns.history(seat)

    def told(self, seat: Seat, before: int | None = None) -> Iterator[Turn]:
        """Yield the turns with events for this seat, the latest first."""
        return self.turns.told(seat, before)

    def told_after(self, seat: Seat, number: int) -> Iterator[Turn]:
        """Yield the turns with events for this seat, the earliest first."""
        return self.turns.told_after(seat, number)

    def next_number_for(self, step: Literal["undo", "redo"]) -> int:
        """Return the number of the action that this step would concern, or 0."""
        move = self._undo_move() if step == "undo" else self._redo_move()
        return move.action.number if move else 0

    def add_pack(self, path: Path) -> None:
        self.use_packs(packs.read(self.game, path))
