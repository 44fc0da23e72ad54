"""Defines an app that shows pages, and hands them keys one at a time."""

from __future__ import annotations

from pathlib import Path

from textual import events

from dungeons_tui.engine.text import Text
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.page import MIN_SIZE, Page


class PageApp(DrawingApp, inherit_bindings=False):
    """Provides all that the toolkit's widgets need in order to run."""

    CSS = Path(__file__).with_name("toolkit.tcss").read_text(encoding="utf-8")
    HORIZONTAL_BREAKPOINTS = [(0, "-cramped"), (MIN_SIZE.width, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [
        (0, "-low"),
        (MIN_SIZE.height, "-short"),
        (30, "-mid"),
        (42, "-tall"),
    ]

    @property
    def pages(self) -> list[Page]:
        """Return the open pages, from back to front."""
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def on_event(self, event: events.Event) -> None:
        """Handle each key whole, and draw it, before the next is looked at."""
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

    def repaint(self) -> None:
        """Send the whole screen again, since something else may have drawn on the terminal."""
        if self.screen_stack:
            self.screen.refresh()

    async def replace_pages(self, page: Page) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 1:
                self.pop_screen()
            await self.push_screen(page)

    async def alert(self, text: Text) -> None:
        from dungeons_tui.ui.toolkit.dialogs import alert

        await self.push_screen(alert(text))

    async def show_help(self) -> None:
        from dungeons_tui.ui.toolkit.help import Help

        await self.push_screen(Help(self.pages[-1]))
