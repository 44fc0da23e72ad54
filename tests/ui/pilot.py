"""Somebody at the keyboard, who knows the app only by what is on its screen."""

from contextlib import asynccontextmanager

from textual import events

from dungeons_tui.engine.state import PARTY
from dungeons_tui.profile.settings import Settings
from dungeons_tui.ui.app import DungeonsApp
from dungeons_tui.ui.screens.play.screen import PlayScreen


class KeyboardUser:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.presses = 0

    async def press(self, *keys):
        """All at once, as fast as a terminal could send them."""
        self.presses += len(keys)
        assert self.presses < 2000, f"going round in circles:\n{self.screen}"
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        while self.app.message_queue_size:
            assert not self.app._exception, repr(self.app._exception)
            await self.pilot.pause(0)
        await self.pilot.pause(0)
        if isinstance(page := self.app.screen, PlayScreen) and page.list_is_behind:
            page.redraw()  # as its timer is about to
        await self.pilot.pause(0)

    async def type(self, text):
        await self.press(*text)

    async def command(self, text):
        await self.press("colon", *text, "enter")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text of the active list or dialog, without its frame and line breaks."""
        menu = self.app.screen.menu
        lines = (menu.render_line(y).text.strip("│ ") for y in range(menu.size.height))
        return " ".join(" ".join(lines).split())

    @property
    def highlighted(self):
        return self.app.say(self.app.screen.menu.current.label)

    @property
    def page(self):
        return type(self.app.screen).__name__

    @property
    def controls(self):
        return type(self.app.screen.controls).__name__

    @property
    def party(self):
        return {one.name: one for one in self.app.session.view.world.characters}

    async def go_to(self, label):
        for _row in range(len(self.app.screen.menu.rows) + 1):
            if self.highlighted.startswith(label):
                return
            await self.press("down")
        raise AssertionError(f"no row “{label}” on this screen:\n{self.screen}")

    async def choose(self, *labels):
        for label in labels:
            await self.go_to(label)
            await self.press("enter")


@asynccontextmanager
async def playing(campaign=None, size=(80, 24), seat=PARTY, **settings):
    app = DungeonsApp(
        Settings(**{"hints": False, "forecasts": False, "pace": "off", **settings}),
        campaign and (campaign, seat),
    )
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield KeyboardUser(pilot)
