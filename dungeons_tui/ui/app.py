"""The app: settings, the open campaign, and the order in which keys are handled."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from attrs import evolve
from textual import events
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter
from textual.message import Message
from textual.timer import Timer

from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import DungeonsError, RefusedError
from dungeons_tui.engine.text import Text, _, n_
from dungeons_tui.profile.settings import Settings, read_settings, write_settings
from dungeons_tui.ui.crash_safe_app import CrashSafeApp
from dungeons_tui.ui.screens.start.title import Title
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.keymap import Keymap
from dungeons_tui.ui.toolkit.page import MIN_SIZE, Page, maybe_await
from dungeons_tui.ui.toolkit.theme import THEMES, AsciiFilter

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.hosting.server_protocol import TableServer
    from dungeons_tui.hosting.table import HostedTable
    from dungeons_tui.seat.local import Session
    from dungeons_tui.ui.toolkit.menu import Callback

IDLE_SECONDS = 1.5  # after which the snapshot catches up with the journal


class DungeonsApp(CrashSafeApp, inherit_bindings=False):
    TITLE = "Dungeons"
    CSS_PATH = "dungeons.tcss"
    ENABLE_COMMAND_PALETTE = False  # ours lists what the game offers, in the player's language
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (MIN_SIZE.width, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [
        (0, "-low"),
        (MIN_SIZE.height, "-short"),
        (30, "-mid"),
        (42, "-tall"),
    ]

    class TableChanged(Message):
        """Somebody else has acted, spoken, come or gone."""

    def __init__(
        self,
        settings: Settings,
        opening: tuple[Campaign, Seat | None] | None = None,
        notice: Text | None = None,
        *,
        make_server: Callable[[HostedTable], TableServer] | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`make_server` makes a server, which the screens cannot import."""
        self._ascii = AsciiFilter(settings.ascii)
        super().__init__(driver_class)
        self.animation_level = "none"
        self.settings = settings
        self.keymap = Keymap(settings.keys)
        self.say = self.keymap.translator(settings.spoken)
        self.session: Session | None = None
        self._opening = opening
        self._notice = notice or self.keymap.complaint()
        self._idle: Timer | None = None
        self.failure: Text | None = None  # why it could not start
        self._make_server = make_server
        self._server: TableServer | None = None
        self._hints_given: set[str] | None = None  # read when the first is wanted
        self._hosting_on_start: tuple[str | None, int | None] | None = None
        self._change_noticed = False
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = f"dungeons-{settings.theme}"

    @property
    def solid(self) -> bool:
        """Whether pictures must read without colour."""
        return self.no_color or self.settings.ascii

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The theme has no ANSI colours to convert, and every filter costs time on every line.
        filters = (*super().get_line_filters(), self._ascii)
        return [one for one in filters if one.enabled and not isinstance(one, ANSIToTruecolor)]

    async def on_mount(self) -> None:
        await self.begin()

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
            await self.push_screen(Title())
        if self._notice and isinstance(self.screen, Page):
            await self.screen.alert(self._notice)

    def _hang_up(self) -> None:
        """The terminal is gone, so there is nothing to restore: save, and die as asked."""
        self.close_campaign()
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.save_before_exit()
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGHUP)

    async def on_event(self, event: events.Event) -> None:
        """Each key is handled whole, and drawn, before the next is looked at."""
        page = self.screen if self.screen_stack and not event.is_forwarded else None
        if not isinstance(page, Page):
            await super().on_event(event)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            page.turn_wheel(event)
            self.redraw()
        elif isinstance(event, events.Key | events.Paste):
            if isinstance(event, events.Key) and not self._read_key(event, page):
                return
            if not await page.intercept(event):
                await super().on_event(event)
            self.redraw()
        else:
            if isinstance(event, events.Resize) and event.size != self.size:
                page.warn("")  # it may be about the old size
            await super().on_event(event)

    def _read_key(self, event: events.Key, page: Page) -> bool:
        """Give the key the name that screens know it by. False if it is no press at all."""
        name = event.key.rpartition("+")[2]
        if name in keys.MODIFIERS:
            return False
        if event.key in keys.KEYPAD:
            event.key, sign = keys.KEYPAD[event.key]
            event.character = event.character or sign
        event.key = keys.latin(event.key)
        if event.key == keys.REPAINT:
            self.repaint()
        if self.keymap.moved:
            event.key = self.keymap.usual(event.key, page.taken_keys())
        return True

    def redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.redraw()

    def change_settings(self, **changes: Any) -> None:
        self.settings = evolve(self.settings, **changes)
        self.keymap = Keymap(self.settings.keys)
        self.say = self.keymap.translator(self.settings.spoken)
        self._ascii.enabled = self.settings.ascii
        self.theme = f"dungeons-{self.settings.theme}"
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw(everything=True)
        if changes.get("hints"):
            self._hints_given = set()
        self.save_settings(changes)

    def hint_for(self, session: Session) -> Text:
        if not self.settings.hints:
            return ""
        from dungeons_tui.profile import hints

        if self._hints_given is None:
            self._hints_given = self.hints_given_before()
        events = next((turn.events for turn in session.history()), ())
        return hints.next_hint(session.game.id, session.view, events, self._hints_given) or ""

    def hints_given_before(self) -> set[str]:
        from dungeons_tui.profile import hints

        return hints.read_given()

    def save_hints(self) -> None:
        from dungeons_tui.profile import hints

        if self._hints_given is not None:
            hints.write_given(self._hints_given)

    def save_settings(self, changes: dict[str, Any]) -> None:
        """Flags of this run, such as --lang, are not written along with the change."""
        stored = Settings()
        with suppress(FileError):  # a damaged file is set aside by the write
            stored = read_settings()
        write_settings(evolve(stored, **changes))

    async def start_session(self, campaign: Campaign, seat: Seat | None, *, reopened: bool) -> None:
        """With no seat given, in the one chosen before. A game that a GM can run asks at first."""
        from dungeons_tui.engine.state import PARTY
        from dungeons_tui.seat.local import Session
        from dungeons_tui.ui.screens.start.role_choice import RoleChoice

        chosen, new = campaign.header.seat, campaign.journal.last <= 1
        self.session = Session(campaign, seat or (campaign.seat(chosen) if chosen else PARTY))
        if reopened and not (new and campaign.game.info.run_by_gm):
            self.session.recap(returning=True)
        if campaign.game.info.run_by_gm and new and not (seat or chosen):
            await self._replace_screens(RoleChoice(self.session))
        else:
            await self.show_play_screen(self.session)
        await self._ask_about_an_older_save(self.session)

    async def _ask_about_an_older_save(self, session: Session) -> None:
        if session.release_campaign().older_save:
            from dungeons_tui.ui.screens.start.older_save import which_state

            await self.push_screen(which_state(session))

    async def show_play_screen(self, session: Session) -> None:
        from dungeons_tui.ui.games.presenters import presenter_of

        await self._replace_screens(presenter_of(session.game).play_screen(session))

    def host_on_start(self, bind: str | None, port: int | None) -> None:
        self._hosting_on_start = (bind, port)

    async def host(
        self, campaign: Campaign, bind: str | None = None, port: int | None = None
    ) -> None:
        from dungeons_tui.ui.screens.hosted.start_hosting import start_hosting

        if self._make_server is None:
            raise RefusedError(_("Hosting needs the “dungeons” command."))
        already_open = self.session is not None
        self.session = session = await start_hosting(self, campaign, self._make_server, bind, port)
        self._server = session.table.server
        await self.show_play_screen(session)
        await self.push_screen(session.seats_page())
        if not already_open:
            await self._ask_about_an_older_save(session)

    def notify_change(self) -> None:
        """Called from another seat's task. Changes that come close together are drawn once."""
        if not self._change_noticed:
            self._change_noticed = self.post_message(self.TableChanged())

    async def on_dungeons_app_table_changed(self) -> None:
        self._change_noticed = False
        await self.catch_up()

    async def catch_up(self) -> None:
        if self.session and self.session.catch_up() and self.session.by_others:
            self.bell()
        for screen in self.screen_stack:  # those below show through a dialog
            if isinstance(screen, Page):
                screen.drop_outdated_messages()
                screen.redraw()

    def explain(self, error: DungeonsError) -> Text:
        return error.text

    async def confirm_if_guests(self, callback: Callback) -> None:
        """The host's leaving closes the table."""
        from dungeons_tui.ui.toolkit.dialogs import confirm

        if not (guests := self.session.others() if self.session and self._server else 0):
            await maybe_await(callback())
        elif not isinstance(self.screen, Page) or self.screen.id != "closing":
            question = n_(
                "{n} other person is at the table, and will be disconnected.",
                "{n} other people are at the table, and will be disconnected.",
                guests,
            )
            dialog = confirm(_("Close the table?"), question, _("Yes, close the table"), callback)
            dialog.id = "closing"
            await self.push_screen(dialog)

    async def leave_table(self) -> None:
        await self.confirm_if_guests(self._show_title)

    async def _show_title(self) -> None:
        await self._close_campaign_and_server()
        await self._replace_screens(Title())

    async def _close_campaign_and_server(self) -> None:
        self.close_campaign()
        server, self._server = self._server, None
        if server:
            await server.close()

    async def _replace_screens(self, page: Page) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                self.pop_screen()
            await self.push_screen(page)

    def save_when_idle(self) -> None:
        if self._idle:
            self._idle.stop()
        self._idle = self.set_timer(IDLE_SECONDS, self._save)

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
