"""The app of somebody who joins from afar. It has one seat, and no file or setting of the host."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from textual.driver import Driver

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.invites import OPEN
from dungeons_tui.hosting.table import Guest, HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.screens.hosted.lobby import Lobby
from dungeons_tui.ui.screens.hosted.seats import own_invite
from dungeons_tui.ui.toolkit import keys


class GuestApp(DungeonsApp):
    CSS_PATH = "dungeons.tcss"

    def __init__(
        self,
        table: HostedTable,
        seat: str,
        *,
        language: str = "",
        driver_class: type[Driver] | None = None,
    ) -> None:
        usual = Settings(language=language if language in LANGUAGES else "auto")
        super().__init__(table.seating[seat].settings or usual, driver_class=driver_class)
        self._table = table
        self._guest = Guest(seat, self.notify_change, self._dismissed)
        self._in_the_lobby = seat == OPEN
        self._goodbye: Text = _("You have left the table. The same line brings you back.")

    @property
    def farewell(self) -> str:
        return self.say(self._goodbye)

    async def begin(self) -> None:
        self._table.join(self._guest)
        if self._in_the_lobby:
            await self.push_screen(Lobby(self._table, self._guest))
        else:
            await self._take_seat()

    async def _take_seat(self, *notices: Text) -> None:
        self.session = session = HostedSession(self._table, self._guest)
        if notices:
            session.notices += notices
        elif self._table.campaign.journal.last > 1:
            session.recap()
        await self.show_play_screen(session)
        self.notify_change()

    async def catch_up(self) -> None:
        if self._in_the_lobby and self._guest.name != OPEN:
            self._in_the_lobby = False
            self._goodbye = own_invite(self._table, self._guest.name)
            await self._take_seat(
                self._goodbye, _("{key} shows it on one line, to copy.", key=keys.SEATS.name)
            )
        await super().catch_up()

    def _dismissed(self, why: Text) -> None:
        self._goodbye = why
        self.exit()

    def save_settings(self, changes: dict[str, Any]) -> None:
        SeatAdmin(self._table, self._guest).keep(self.settings)

    def hints_given_before(self) -> set[str]:
        return SeatAdmin(self._table, self._guest).hints_given()

    def save_hints(self) -> None:
        if self._hints_given is not None:
            with suppress(FileError):
                SeatAdmin(self._table, self._guest).save_hints(self._hints_given)

    def explain(self, error: DungeonsError) -> Text:
        if isinstance(error, FileError):  # its text names the host's files
            return _("The host could not save that, so it was not done.")
        return error.text

    async def leave_table(self) -> None:
        self.exit()

    def close_campaign(self) -> None:
        if self.session:
            self.save_hints()
        self.session = None
        self._table.leave(self._guest)
