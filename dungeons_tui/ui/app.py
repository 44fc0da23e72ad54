"""Defines the app that `dungeons` opens, which starts, saves, hosts and closes campaigns."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from attrs import evolve
from textual.driver import Driver

from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Text, _, n_
from dungeons_tui.profile.settings import Settings, read_settings, write_settings
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.toolkit.page import Page, maybe_await

with on_first_use():
    from dungeons_tui.ui.screens.hosted import seats, start_hosting
    from dungeons_tui.ui.screens.play import trial
    from dungeons_tui.ui.screens.start import older_save, role_choice, title
    from dungeons_tui.ui.toolkit import dialogs

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.game import AnyGame
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.hosting.server_protocol import TableServer
    from dungeons_tui.hosting.table import HostedTable
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.key_conflicts import MovableKeys
    from dungeons_tui.ui.screens.previews import Previews
    from dungeons_tui.ui.toolkit.menu import Callback

IDLE_SECONDS = 1.5  # after which the snapshot catches up with the journal


class DungeonsApp(BaseApp, inherit_bindings=False):
    """Serves the machine's own user, who may open campaigns, host them and keep files."""

    def __init__(
        self,
        settings: Settings,
        opening: tuple[Campaign, Seat | None] | None = None,
        notice: Text | None = None,
        *,
        make_server: Callable[[HostedTable], TableServer] | None = None,
        when_ready: Callable[[], None] | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """Make the host's app. `make_server` makes a server, which the screens cannot import."""
        super().__init__(settings, driver_class)
        self._opening = opening
        self._notice = notice or self.keymap.complaint()
        self._idle: asyncio.TimerHandle | None = None
        self.failure: Text | None = None  # why it could not start
        self._make_server, self._when_ready = make_server, when_ready
        self._server: TableServer | None = None
        self._hosting_on_start: tuple[str | None, int | None] | None = None

    def as_host(self) -> DungeonsApp:
        return self

    async def begin(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
        if self._opening and self._hosting_on_start:
            try:
                await self.host(self._opening[0], *self._hosting_on_start)
            except DungeonsError as error:
                self.failure = error.text
                self.exit()
        elif self._opening:
            await self.start_session(*self._opening, reopened=True)
        else:
            await self.push_screen(title.Title())
        if self._notice and self.pages:
            await self.alert(self._notice)

    def on_ready(self) -> None:
        if self._when_ready:
            self._when_ready()

    def _hang_up(self) -> None:
        """Save and die as asked. The terminal is gone, so there is nothing to restore."""
        self.close_campaign()
        for page in self.pages:
            page.save_before_exit()
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGHUP)

    def hints_given_before(self) -> set[str]:
        from dungeons_tui.profile import hints

        return hints.read_given()

    def save_hints(self) -> None:
        from dungeons_tui.profile import hints

        if self._hints_given is not None:
            hints.write_given(self._hints_given)

    def save_settings(self, changes: dict[str, Any]) -> None:
        """Store changed settings.

        Flags of this run, such as --lang, are not written along with the change.
        """
        stored = Settings()
        with suppress(FileError):  # a damaged file is set aside by the write
            stored = read_settings()
        write_settings(evolve(stored, **changes))

    async def start_session(self, campaign: Campaign, seat: Seat | None, *, reopened: bool) -> None:
        """Open a campaign in this seat, or else in the one chosen before.

        A GM's game asks at first.
        """
        from dungeons_tui.engine.state import PARTY
        from dungeons_tui.seat.local import Session

        chosen, new = campaign.header.seat, campaign.journal.last <= 1
        self.session = Session(campaign, seat or (campaign.seat(chosen) if chosen else PARTY))
        if reopened and not (new and campaign.game.info.run_by_gm):
            self.session.recap(returning=True)
        if campaign.game.info.run_by_gm and new and not (seat or chosen):
            await self.replace_pages(role_choice.RoleChoice(self.session))
        else:
            await self.show_play_screen(self.session)
            await self.remind(self.session)
        await self._ask_about_an_older_save(self.session)

    async def _ask_about_an_older_save(self, session: Session) -> None:
        if later := session.ask_about_older_save():
            await self.push_screen(older_save.which_state(session, later))

    async def show_play_screen(self, session: Session) -> None:
        from dungeons_tui.ui.games.registry import screens_of

        await trial.show_play_screen(self, session, screens_of(session.game))

    def previews(self, game: AnyGame) -> Previews:
        from dungeons_tui.ui.games.registry import screens_of

        return screens_of(game).previews()

    def movable_keys(self) -> MovableKeys:
        from dungeons_tui.ui.games.registry import movable_keys

        return movable_keys()

    def host_on_start(self, bind: str | None, port: int | None) -> None:
        self._hosting_on_start = (bind, port)

    async def host(
        self, campaign: Campaign, bind: str | None = None, port: int | None = None
    ) -> None:
        if self._make_server is None:
            raise RefusedError(_("Hosting needs the “dungeons” command."))
        already_open = self.session is not None
        self.session = session = await start_hosting.start_hosting(
            self, campaign, self._make_server, bind, port
        )
        self._server = session.table.server
        await self.show_play_screen(session)
        await self.push_screen(seats.Seats(session.table, session.guest))
        if not already_open:
            await self._ask_about_an_older_save(session)

    def explain(self, error: DungeonsError) -> Text:
        return error.text

    async def copy(self, text: str) -> Text:
        from dungeons_tui.profile import clipboard

        told = await super().copy(text)
        return _("Copied.") if await asyncio.to_thread(clipboard.copy, text) else told

    async def confirm_if_guests(self, callback: Callback) -> None:
        """Ask first if there are guests, since the host's leaving closes the table."""
        if not (guests := self.session.others() if self.session and self._server else 0):
            await maybe_await(callback())
        elif not isinstance(self.screen, Page) or self.screen.id != "closing":
            question = n_(
                "{n} other person is at the table, and will be disconnected.",
                "{n} other people are at the table, and will be disconnected.",
                guests,
            )
            dialog = dialogs.confirm(
                _("Close the table?"), question, _("Yes, close the table"), callback
            )
            dialog.id = "closing"
            await self.push_screen(dialog)

    async def action_quit(self) -> None:
        await self.confirm_if_guests(self.exit)

    async def leave_table(self) -> None:
        await self.confirm_if_guests(self._show_title)

    async def _show_title(self) -> None:
        await self._close_campaign_and_server()
        await self.replace_pages(title.Title())

    async def _close_campaign_and_server(self) -> None:
        self.close_campaign()
        server, self._server = self._server, None
        if server:
            await server.close()

    def save_when_idle(self) -> None:
        if self._idle:
            self._idle.cancel()
        # Textual's timer would start a task for each action.
        loop = asyncio.get_running_loop()
        self._idle = loop.call_later(IDLE_SECONDS, self.call_later, self._save)

    def _save(self) -> None:
        if self.session is None:
            return
        try:
            self.session.save()
        except FileError as error:
            advice = _(
                "The journal holds every action. {key} saves elsewhere.", key=keys.SAVE_AS.name
            )
            self.session.notices += [error.text, advice]
            self.redraw()

    def close_campaign(self) -> None:
        session, self.session = self.session, None
        if session:
            self.save_hints()
            with suppress(FileError):  # the journal holds every action, and is applied on opening
                session.close()

    async def on_unmount(self) -> None:
        await self._close_campaign_and_server()
