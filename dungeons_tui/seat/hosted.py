"""Provides a session at a hosted table, where other people change the game too."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from dungeons_tui.campaign.campaign import Turn
from dungeons_tui.campaign.revising import Prepared
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.offers import STALE
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import Seat, View
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.chat import ChatMessage
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import GM, OPEN
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.files import RemoteFiles
from dungeons_tui.seat.local import CachedView, Session

_MOST_NAMED = 3  # more would push the place's name off the top line


class HostedSession(Session):
    hosted = True

    def __init__(self, table: HostedTable, guest: Guest) -> None:
        self.table, self.guest, self.admin = table, guest, SeatAdmin(table, guest)
        self.remote = guest.remote
        if guest.remote:
            self.files = RemoteFiles(table, guest)
        self._shown: tuple[int, Seat] | None = None
        self._called = False
        super().__init__(table.campaign, table.seating.seat(guest.name))

    def _changed(self, *notices: Text) -> None:
        self._campaign, self._seat = self.table.campaign, self.table.seating.seat(self.guest.name)
        self._shown = (self._campaign.journal.last, self._seat)
        self._next = {step: self._campaign.next_number_for(step) for step in ("undo", "redo")}
        self.by_others = False
        self.now = CachedView(self.game, self._campaign.view(self._seat))
        self.notices = list(notices)
        if not self.remote:  # these name the host's files
            self.notices += self._campaign.take_messages()

    def catch_up(self) -> bool:
        """Take the table's new state, and tell whether it has just begun to wait for this seat."""
        seat = self.table.seating.seat(self.guest.name)
        if self._shown != (self.table.campaign.journal.last, seat):
            if seat.heroes and seat.heroes != self._seat.heroes:
                self.selected = seat.heroes[-1]
            self._changed()
            self.by_others = True
        called, self._called = self._called, self.guest.name in self.table.awaited
        return self._called and not called

    @property
    def needs_a_hero(self) -> bool:
        return (
            not (self.guest.proposal or self.table.campaign.over)
            and self.admin.has_no_living_hero()
        )

    def presence(self, seats_key: Text = "") -> Text:
        if self.guest.name == GM and any(guest.proposal for guest in self.table.guests):
            return self.waiting_text(_("{key}: a new hero", key=seats_key))
        advice = _("{key}: your next hero", key=seats_key)
        return self.waiting_text(advice if self.needs_a_hero else "")

    def waiting_text(self, advice: Text) -> Text:
        """Say whom the table waits for. The advice, if any, takes the place of the head count."""
        table, seats = self.table, self.table.seating
        here = sum(guest.name != OPEN for guest in table.guests)
        people = advice or _("{number} here", number=here)
        if seats.list.paused:
            return join((_("Paused"), people), " · ")
        if self.guest.name in table.awaited:
            return join((_("Your move"), people), " · ")
        named, more = table.awaited[:_MOST_NAMED], len(table.awaited) - _MOST_NAMED
        names = join((join(map(seats.title, named)), f"+{more}" if more > 0 else ""), " ")
        if not table.awaited:
            return people
        if self.waits_for_another:
            return join((_("Waiting for {names}", names=names), people), " · ")
        return join((_("Waiting for {names} (offline)", names=names), people), " · ")

    @property
    def waits_for_another(self) -> bool:
        table = self.table
        others = (name for name in table.awaited if name != self.guest.name)
        return any(table.at(name) or table.seating[name].bot for name in others)

    def others(self) -> int:
        return sum(guest is not self.guest for guest in self.table.guests)

    def chat_messages(self) -> Iterator[ChatMessage]:
        return self.table.heard(self.guest)

    def ping(self, told: str, place: str, spot: str) -> None:
        self.table.say(self.guest, "ping", told, place=place, spot=spot)

    def pinged(self, place: str) -> str:
        ping = self.table.ping
        return ping.spot if ping and ping.place == place else ""

    def save_copy(self, name: str) -> None:
        """Copy the campaign into the one folder that a remote GM has."""
        self.table.campaign.copy(path := self.files.campaign(name)).close()
        self.notices.append(self.files.written(path, name))

    def refusal_context(self) -> object:
        seats = self.table.seating
        return self.table.campaign.journal.last, seats.list.paused, self.table.seat(self.guest)

    def is_stale(self, action: Action, seen: View[Any, Any]) -> bool:
        return self.table.is_stale(action, seen, self.table.campaign.view(self._seat))

    def _take(self, action: Action, seen: View[Any, Any]) -> None:
        self.table.act(self.guest, action, seen)

    def _undo(self, afresh: bool) -> str:
        self._check_seen("undo")
        return self.table.undo(self.guest, afresh)

    def _redo(self) -> str:
        self._check_seen("redo")
        return self.table.redo(self.guest)

    def _check_seen(self, step: Literal["undo", "redo"]) -> None:
        """Refuse a stale undo or redo.

        A step is meant for the action that its asker has seen. Talk since then is no matter.
        """
        if self._next[step] != self.table.campaign.next_number_for(step):
            raise RefusedError(STALE)

    def return_to_older_save(self) -> None:
        super().return_to_older_save()
        self.table.played(self.guest.name)

    def change_seat(self, seat: Seat) -> None:
        raise RefusedError(_("At a hosted table the GM gives out the seats."))

    async def add_pack(self, path: Path) -> None:
        if not self.files.may_read(path):
            raise RefusedError(_("Only the host can add a pack."))
        await super().add_pack(path)

    def use_packs(self, game: AnyGame) -> None:
        super().use_packs(game)
        self.table.played(self.guest.name)

    def _adopt(self, prepared: Prepared) -> Turn:
        turn = self.table.campaign.adopt(prepared, self.table.seat(self.guest))
        self.table.played(self.guest.name)
        return turn

    def save(self) -> None:
        """Do nothing, since the table saves for everybody."""

    def move_to(self, path: Path) -> None:
        self.table.move_to(path)
        self._changed(_("The campaign is saved as {path}", path=str(path)))

    def close(self) -> None:
        self.table.leave(self.guest)
        if not self.remote:
            self.table.close()
            self.table.campaign.close()


def at_table(session: Session) -> HostedSession:
    """Return a session whose `hosted` is true as what it is."""
    assert isinstance(session, HostedSession)
    return session
