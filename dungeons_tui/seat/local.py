"""Holds one seat at one campaign: all that a screen may see of it, and all that it may do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from dungeons_tui.campaign import evenings
from dungeons_tui.campaign.campaign import Campaign, Turn
from dungeons_tui.campaign.companions import play_companions
from dungeons_tui.campaign.revising import UNCHANGED, Prepare, Prepared
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.ai.coach import Advice
from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import STALE, Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.state import Seat, View
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.history import recap
from dungeons_tui.history.paragraphs import told_together
from dungeons_tui.seat.files import Files
from dungeons_tui.storage.identity import table_folder
from dungeons_tui.storage.recovery import older_save_notice

if TYPE_CHECKING:
    from dungeons_tui.hosting.chat import ChatMessage

_EVENTS_RECALLED = 3
_SELECTIONS_KEPT = 256


class CachedView:
    """Works out what follows from one view once, however often it is drawn."""

    def __init__(self, game: AnyGame, view: View[Any, Any]) -> None:
        self.game = game
        self.view = view
        self.undone: Action | None = None  # whose undoing by this seat has led here
        self._offers: dict[Action, Offer] = {}

    @cached_property
    def summary(self) -> Summary:
        return self.game.summary(self.view)

    @cached_property
    def offers(self) -> list[Offer]:
        return [self._offers.setdefault(o.action, o) for o in self.game.offers(self.view)]

    @cached_property
    def advice(self) -> Advice | None:
        """Return the same advice each time in this position, unless it is the face of a die."""
        fair = any(isinstance(question, DieWanted) for question in self.view.questions)
        return self.game.coach.advise(self.view, Random(None if fair else 0))

    def offer(self, action: Action) -> Offer:
        return self._offers.setdefault(action, Offer(self.game, self.view, action))


class Session:
    files = Files()
    hosted = False
    remote = False  # somebody who is not at the host's own terminal
    by_others = False  # the latest change was another seat's

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self._campaign = campaign
        self._seat = seat
        self.notices: list[Text] = []  # shown at the end of the log until the next action
        self.selected = seat.heroes[0] if seat.heroes else 0  # the character that screens show
        self._selections: dict[int, int] = {}  # by the action taken with each
        self._changed()

    @property
    def game(self) -> AnyGame:
        """Return the game, which is replaced when a pack is added or another adventure begins."""
        return self._campaign.game

    @property
    def view(self) -> View[Any, Any]:
        return self.now.view

    @property
    def title(self) -> str:
        return self._campaign.title

    @property
    def folder(self) -> Path:
        return self._campaign.path.parent

    @property
    def table_files(self) -> Path:
        """Return the folder for the table's files, which a remote GM may use too."""
        return table_folder(self._campaign) / "files"

    @property
    def may_revise(self) -> bool:
        """Tell whether this seat may bring adventures into the campaign."""
        return self.game.rules.adventures is not None and self._seat.role in ("gm", "party")

    @property
    def ironman(self) -> bool:
        return self._campaign.header.options.ironman

    def _changed(self, *notices: Text) -> None:
        self.now = CachedView(self.game, self._campaign.view(self._seat))
        self.notices = [*notices, *self._campaign.take_messages()]

    def change_seat(self, seat: Seat) -> None:
        """Switch between playing a campaign and running it."""
        self._campaign.remember_seat(seat)
        self._seat = seat
        self._changed()

    def for_seat(self, seat: Seat) -> Session:
        """Return a session that shows what another seat sees."""
        return Session(self._campaign, seat)

    def recap(self, *, returning: bool = False) -> None:
        summary = self.now.summary
        heroes = (f"{one.name} {one.hp}/{one.max_hp}" for one in summary.members if one.hero)
        self.notices[:0] = [
            join((_("Welcome back.") if returning else "", summary.situation), " "),
            _("The party: {heroes}.", heroes=join(heroes)),
            *filter(None, [recap.in_a_line(self.game, self.view, self.told())]),
        ]

    @property
    def is_coming_back(self) -> bool:
        """Tell whether there has been a break since this seat last played."""
        return evenings.is_coming_back(self._campaign, self._seat)

    def history(self) -> Iterator[Turn]:
        return self._campaign.history(self._seat)

    def told(self, before: int | None = None) -> Iterator[Turn]:
        """Yield the turns with events for this seat, the latest first."""
        return self._campaign.told(self._seat, before)

    def told_after(self, number: int) -> Iterator[Turn]:
        """Yield the turns with events for this seat, the earliest first."""
        return self._campaign.told_after(self._seat, number)

    def chat_messages(self) -> Iterator[ChatMessage]:
        """Yield the table's talk, the latest first."""
        return iter(())

    def presence(self, seats_key: Text = "") -> Text:
        """Say who else is here. `seats_key` names the key that leads to the seats."""
        return ""

    @property
    def waits_for_another(self) -> bool:
        """Tell whether the move is another seat's, where a person or a bot will make it."""
        return False

    def others(self) -> int:
        return 0

    def ping(self, told: str, place: str, spot: str) -> None:
        """Point at a spot of a map, for the others to see."""

    def pinged(self, place: str) -> str:
        """Return the spot there that somebody is pointing at."""
        return ""

    def catch_up(self) -> bool:
        return False

    def genders(self) -> Mapping[str, HeroGender]:
        return self.game.party.genders(self.view.world)

    def refusal_context(self) -> object:
        """Return all that a refusal may depend on and that somebody else can change."""
        return None

    def is_stale(self, action: Action, seen: View[Any, Any]) -> bool:
        return False

    def act(self, action: Action, seen: View[Any, Any] | None = None) -> None:
        """Take an action. `seen` is the view in which it was chosen."""
        evenings.mark_if_due(self._campaign, action)
        self._take(action, seen or self.view)
        self._selections[self._campaign.journal.last] = self.selected
        if len(self._selections) > _SELECTIONS_KEPT:
            del self._selections[next(iter(self._selections))]
        self._let_bots_play()

    @property
    def has_companions(self) -> bool:
        """Tell whether heroes can be handed to the bot here. A hosted table has seats for that."""
        return not self.hosted and self._seat.role == "party"

    @property
    def bots(self) -> tuple[int, ...]:
        return self._campaign.header.bots if self.has_companions else ()

    def hand_to_bot(self, heroes: tuple[int, ...]) -> None:
        if heroes != self.bots:
            self._campaign.hand_to_bot(heroes)
            self._let_bots_play()

    def _let_bots_play(self) -> None:
        try:
            if self.bots:
                play_companions(self._campaign)
        finally:
            self._changed()

    def _take(self, action: Action, seen: View[Any, Any]) -> None:
        self._campaign.act(action, self._seat)

    def _is_the_bots(self, step: Literal["undo", "redo"]) -> bool:
        number = self._campaign.next_number_for(step)
        entry = self._campaign.journal.get(number) if number else None
        return entry is not None and entry.companion

    def _undo(self, afresh: bool) -> str:
        """Undo an action.

        The bot's moves go back with the player's, or it would never be the player's turn.
        """
        while True:
            by_the_bot = self._is_the_bots("undo")
            text = self._campaign.undo(self._seat, afresh=afresh)
            if not by_the_bot or self.undo_refusal():
                return text
            afresh = False  # the dice are changed once

    def _redo(self) -> str:
        text = self._campaign.redo(self._seat)
        while self._is_the_bots("redo"):
            self._campaign.redo(self._seat)
        return text

    def release_campaign(self) -> Campaign:
        """Hand the campaign to a hosted table, which then owns it."""
        return self._campaign

    def undo_refusal(self) -> Text | None:
        return self._campaign.undo_refusal(self._seat)

    def redo_refusal(self) -> Text | None:
        return self._campaign.redo_refusal(self._seat)

    @property
    def can_roll_afresh(self) -> bool:
        """Tell whether this seat may undo the last action, and that action rolled dice."""
        return not (self.undo_refusal() or self._campaign.undo_refusal(self._seat, afresh=True))

    def next_undo(self) -> tuple[int, Text]:
        """Return the number of the action that undo would take back; whose it is; what it did."""
        number = self._campaign.next_number_for("undo")
        text, seat = self._campaign.next_undo(self._seat)
        who = _("GM") if seat == "gm" else _("Party") if seat == "party" else seat
        turn = next(self._campaign.told(self._seat, number + 1), None)
        events = turn.events[:_EVENTS_RECALLED] if turn and turn.number == number else ()
        told = told_together(events, self.view.content)
        whose = _("Whose move: {who}.", who=who)
        return number, join((whose, told if events else text), " ")

    def undo(self, *, afresh: bool = False, meant: int = 0) -> None:
        """Undo the last action.

        `meant` is the number of the action that the player has agreed to undo.
        """
        if meant and meant != self._campaign.next_number_for("undo"):
            raise RefusedError(STALE)
        text = self._undo(afresh)
        self._changed()
        self.notices[:0] = [
            _("Undone: {action}", action=self._named(text, self.view)),
            *([_("The dice will be rolled afresh.")] if afresh else []),
        ]
        with suppress(DungeonsError):
            self.now.undone = self.game.parse(text, self.view)
        self._select_as_before()

    def _select_as_before(self) -> None:
        """Select whoever was selected for the undone action, or else whoever took it."""
        action, view = self.now.undone, self.view
        actors = action.actors(view) if action else ()
        known = [one.id for one in self.now.summary.members]
        own = (
            who
            for who in actors
            if who in known
            and (view.seat.role != "player" or self.game.seats.speaks_for(view, (who,)))
        )
        remembered = self._selections.get(self._campaign.next_number_for("redo"))
        self.selected = remembered or next(own, self.selected)

    def redo(self) -> None:
        self._changed(_("Redone: {action}", action=self._named(self._redo(), self.view)))

    def _named(self, text: str, before: View[Any, Any]) -> Text:
        """Return an action's label, in the view that it was taken in."""
        with suppress(DungeonsError):  # as it may be if older rules wrote it
            return Offer(self.game, before, self.game.parse(text, before)).title
        return text or "…"

    async def add_pack(self, path: Path) -> None:
        """Add a pack. The game goes on while the pack is read and checked."""
        from dungeons_tui.campaign.background import read_pack

        self.use_packs(await read_pack(self.game, path))

    def use_packs(self, game: AnyGame) -> None:
        self._campaign.use_packs(game)
        self._changed(_("The pack is added."))

    async def revise(self, prepare: Prepare) -> None:
        """Begin or change an adventure. `prepare` is a function of `campaign.revising`.

        It is given the game and the world, and runs while the game goes on.
        """
        from dungeons_tui.campaign.background import prepare_revision

        self._check_may_revise()
        game, world = self.game, self._campaign.state.world
        self.adopt(await prepare_revision(lambda: prepare(game, world)))

    def revise_now(self, prepare: Prepare) -> None:
        """Revise the adventure without a thread, where nobody else would be kept waiting."""
        self._check_may_revise()
        self.adopt(prepare(self.game, self._campaign.state.world))

    def _check_may_revise(self) -> None:
        if not self.may_revise:
            raise RefusedError(GM_ONLY)

    def adopt(self, prepared: Prepared | None) -> None:
        if prepared is None:
            self._changed(UNCHANGED)
            return
        turn = self._adopt(prepared)
        unheard = (event for event in turn.events if not self._seat.hears(event))
        self._let_bots_play()
        self.notices[:0] = [event.tell(self.game.content) for event in unheard]

    def _adopt(self, prepared: Prepared) -> Turn:
        return self._campaign.adopt(prepared, self._seat)

    def ask_about_older_save(self) -> int:
        """Return how many actions the journal holds after an older save that was put back, or 0.

        The caller will ask which state to go on from, so the notice that presumes one is dropped.
        """
        if not (entry := self._campaign.older_save):
            return 0
        self.notices = [one for one in self.notices if one != older_save_notice(entry)]
        return self._campaign.journal.last - entry

    def return_to_older_save(self) -> None:
        self._campaign.return_to_older_save()
        self._changed(_("The campaign goes on from the older save."))

    def save(self) -> None:
        self._campaign.save()

    def move_to(self, path: Path) -> None:
        """Go on under another name. The old campaign stays as it is now."""
        old, self._campaign = self._campaign, self._campaign.copy(path)
        with suppress(FileError):  # a failing disk may be the very reason for the move
            old.close()
        self._changed(_("The campaign is saved as {path}", path=str(path)))

    def close(self) -> None:
        self._campaign.close()


def files_of(session: Session | None) -> Files:
    """Return a session's files. Only the person at this machine can be without a session."""
    return session.files if session else Files()
