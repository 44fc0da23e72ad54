"""The app: settings, the open campaign, and the order in which keys are handled."""

from __future__ import annotations

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from attrs import evolve
from textual import events
from textual.app import App
from textual.filter import ANSIToTruecolor, LineFilter
from textual.timer import Timer

from dungeons_tui.campaign.settings import Settings, read_settings, write_settings
from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import translator
from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.page import LEAST, Page
from dungeons_tui.ui.screens.title import Title
from dungeons_tui.ui.theme import THEMES, AsciiFilter

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat
    from dungeons_tui.ui.sitting import Sitting

IDLE_SECONDS = 1.5  # after which the snapshot catches up with the journal


class Dungeons(App[None], inherit_bindings=False):
    TITLE = "Dungeons"
    CSS_PATH = "dungeons.tcss"
    ENABLE_COMMAND_PALETTE = False  # ours lists what the game offers, in the player's language
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (LEAST.width, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [
        (0, "-low"),
        (LEAST.height, "-short"),
        (30, "-mid"),
        (42, "-tall"),
    ]

    def __init__(
        self,
        settings: Settings,
        opening: tuple[Campaign, Seat | None] | None = None,
        notice: Text | None = None,
    ) -> None:
        self._ascii = AsciiFilter(settings.ascii)
        super().__init__()
        self.animation_level = "none"
        self.settings = settings
        self.say = translator(settings.spoken)
        self.sitting: Sitting | None = None
        self._opening = opening
        self._notice = notice
        self._idle: Timer | None = None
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
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
        if self._opening:
            await self.sit_down(*self._opening, reopened=True)
        else:
            await self.push_screen(Title())
        if self._notice and isinstance(self.screen, Page):
            await self.screen.alert(self._notice)

    def _hang_up(self) -> None:
        """The terminal is gone, so there is nothing to restore: save, and die as asked."""
        self.close_campaign()
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.last_words()
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGHUP)

    async def on_event(self, event: events.Event) -> None:
        """Each key is handled whole, and drawn, before the next is looked at."""
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not typed or not isinstance(self.screen, Page):
            await super().on_event(event)
            return
        assert isinstance(event, events.Key | events.Paste)
        if isinstance(event, events.Key):
            event.key = keys.latin(event.key)
        if not await self.screen.intercept(event):
            await super().on_event(event)
        self.redraw()

    def redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.redraw()

    def change_settings(self, **changes: Any) -> None:
        """Flags of this run, such as --lang, are not written along with the change."""
        self.settings = evolve(self.settings, **changes)
        self.say = translator(self.settings.spoken)
        self._ascii.enabled = self.settings.ascii
        self.theme = f"dungeons-{self.settings.theme}"
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.redraw(everything=True)
        stored = Settings()
        with suppress(FileError):  # a damaged file is set aside by the write
            stored = read_settings()
        write_settings(evolve(stored, **changes))

    async def sit_down(self, campaign: Campaign, seat: Seat | None, *, reopened: bool) -> None:
        """With no seat given, in the one chosen before. A game that a GM can run asks at first."""
        from dungeons_tui.engine.state import PARTY
        from dungeons_tui.ui.screens.chair import Chair
        from dungeons_tui.ui.sitting import Sitting

        chosen, new = campaign.header.seat, campaign.journal.last <= 1
        self.sitting = Sitting(campaign, seat or (campaign.seat(chosen) if chosen else PARTY))
        if reopened and not (new and campaign.game.first_adventure):
            self.sitting.recap()
        if campaign.game.first_adventure and new and not (seat or chosen):
            await self._start_over(Chair(self.sitting))
        else:
            await self.lay_the_table(self.sitting)

    async def lay_the_table(self, sitting: Sitting) -> None:
        from dungeons_tui.ui.presenters import presenter_of

        await self._start_over(presenter_of(sitting.game).table(sitting))

    async def leave_table(self) -> None:
        self.close_campaign()
        await self._start_over(Title())

    async def _start_over(self, page: Page) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                self.pop_screen()
            await self.push_screen(page)

    def save_when_idle(self) -> None:
        if self._idle:
            self._idle.stop()
        self._idle = self.set_timer(IDLE_SECONDS, self._save)

    def _save(self) -> None:
        if self.sitting is None:
            return
        try:
            self.sitting.save()
        except FileError as error:
            advice = _("The journal holds every action. Ctrl+S saves elsewhere.")
            self.sitting.remarks += [error.text, advice]
            self.redraw()

    def close_campaign(self) -> None:
        sitting, self.sitting = self.sitting, None
        if sitting:
            with suppress(FileError):  # the journal holds every action, and is applied on opening
                sitting.close()

    def on_unmount(self) -> None:
        self.close_campaign()
