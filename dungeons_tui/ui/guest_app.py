"""Defines a remote guest's app, which has one seat, and no file or setting of the host."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from textual.driver import Driver

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LANGUAGES
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Text, _
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.hosting.invites import OPEN
from dungeons_tui.hosting.table import LEFT, HostedTable
from dungeons_tui.profile.settings import Settings
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.games.registry import movable_keys, screens_of
from dungeons_tui.ui.key_conflicts import MovableKeys
from dungeons_tui.ui.screens.hosted.lobby import Lobby
from dungeons_tui.ui.screens.play.trial import show_play_screen
from dungeons_tui.ui.screens.previews import Previews


class GuestApp(BaseApp, inherit_bindings=False):
    """Serves one seat at one table, which also keeps its settings and hints."""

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
        self._goodbye: Text = LEFT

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
        await self.remind(session)
        self.notify_change()

    async def catch_up(self) -> None:
        if self._in_the_lobby and self._guest.name != OPEN:
            self._in_the_lobby = False
            self._goodbye = self._table.own_invite(self._guest.name)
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

    async def show_play_screen(self, session: Session) -> None:
        await show_play_screen(self, session, screens_of(session.game))

    def previews(self, game: AnyGame) -> Previews:
        return screens_of(game).previews()

    def movable_keys(self) -> MovableKeys:
        return movable_keys()

    async def leave_table(self) -> None:
        self.exit()

    def close_campaign(self) -> None:
        if self.session:
            self.save_hints()
        self.session = None
        self._table.leave(self._guest)

    def on_unmount(self) -> None:
        self.close_campaign()
