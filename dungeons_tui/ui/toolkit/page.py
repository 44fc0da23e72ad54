"""Defines what every screen has: its keys, a footer made from them, and one way to be redrawn."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.footer import Footer
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import (
    Line,
    cell_len,
    centre,
    centre_vertically,
    fit,
    prose,
    width_of,
)
from dungeons_tui.ui.toolkit.menu import Callback, Menu, Rows
from dungeons_tui.ui.toolkit.pane import LEFT_BUTTON, Pane, Panel, Scrolling

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.field import Field

MIN_SIZE = Size(80, 24)


async def maybe_await(result: Awaitable[None] | None) -> None:
    if isawaitable(result):
        await result


class Page(Screen[None], inherit_bindings=False):
    """Keeps a screen's fields, which keys change and `redraw` then shows.

    No widget keeps state of its own beyond a cursor, so a change of language, size or game is drawn
    like any other.
    """

    AUTO_FOCUS = "Field"
    KEYS: ClassVar[tuple[Key, ...]] = (keys.CHOOSE, keys.MOVE, keys.BACK)
    HEADING: ClassVar[Text] = ""
    ABOUT: ClassVar[Text] = ""  # the first paragraph of its help
    app: DrawingApp

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = [b for key in (*cls.KEYS, *keys.EVERYWHERE) for b in key.bindings()]
        super().__init_subclass__(inherit_bindings=False, **options)

    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu | None = None  # the one that the keys move in
        self.listed: Rows = ()
        self.reader: Scrolling | None = None  # what the keys scroll, on a page with no menu
        self.field: Field | None = None
        self._flash: Text = ""
        self._flashed_in: object = None  # the circumstances that it is about, if any
        self._panes: list[Pane] = []

    def rows(self) -> Rows:
        """Return the rows for the menu: those in `listed`, unless the page works them out."""
        return self.listed

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        self._add_size_classes()
        yield from self.body()
        yield Pane(self._footer, id="footer")
        yield Pane(self._too_small, id="too-small")

    def _add_size_classes(self) -> None:
        """Add the classes for the size now. Textual would wait, and so draw every page twice."""
        breakpoints = (self.app.HORIZONTAL_BREAKPOINTS, self.app.VERTICAL_BREAKPOINTS)
        for room, steps in zip(self.app.size, breakpoints, strict=True):
            if reached := [name for least, name in steps or () if room >= least]:
                self.add_class(reached[-1], update=False)

    def on_mount(self) -> None:
        self._panes = list(self.query(Pane))
        self.redraw()

    def prepare(self) -> None:
        """Bring menus and whatever else is derived up to date, before anything is painted."""
        for pane in self._panes:
            if isinstance(pane, Menu):
                pane.sync()

    def redraw(self, *, everything: bool = False) -> None:
        if self._panes:
            self.prepare()
        self.update_panes(everything=everything)

    def update_panes(self, *, everything: bool) -> None:
        for pane in self._panes:
            pane.update()
            if everything:
                pane.restyle()

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        """Take the keys that must not reach the bindings."""
        self._flash = ""
        if self.too_small_to_draw:
            return not (isinstance(event, events.Key) and event.key in keys.QUIT.keys)
        if self.typing and self.field and await self.field.take(event):
            self.typed()
            self.warn(self.field.refusal)
            return True
        return isinstance(event, events.Paste)

    @property
    def too_small_to_draw(self) -> bool:
        return self.app.size.width < MIN_SIZE.width or self.app.size.height < MIN_SIZE.height

    def taken_keys(self) -> tuple[Key, ...]:
        return (*self.KEYS, *keys.EVERYWHERE)

    @property
    def typing(self) -> bool:
        return self.field is not None

    def typed(self) -> None:
        """React to a key that the field has had."""

    def key_enabled(self, key: Key) -> bool:
        """Tell whether the footer should offer a key now."""
        row = self.menu.current if self.menu else None
        if key is keys.MORE:
            return row is not None and row.adjust is not None
        if key is keys.CHOOSE and self.menu:
            return row is not None and row.refusal is None
        return True

    def footer_keys(self) -> Sequence[Key]:
        return self.KEYS

    def save_before_exit(self) -> None:
        """Save what is unsaved, since the process is about to die without unmounting anything."""

    def flash(self, text: Text) -> None:
        """Show a short message in the footer, until the next key or until the game changes."""
        self._flash, self._flashed_in = text, self.refusal_context()

    def warn(self, text: Text) -> None:
        """Show a message as `flash` does, about one's own input: others' moves leave it true."""
        self._flash, self._flashed_in = text, None

    def refusal_context(self) -> object:
        return self.app.refusal_context()

    def drop_outdated_messages(self) -> None:
        """Drop a refusal whose cause may have been ended by somebody else's move."""
        if self._flashed_in not in (None, self.refusal_context()):
            self._flash = ""

    async def open(self, page: Page) -> None:
        await self.app.push_screen(page)

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def closing(self, callback: Callback | None) -> Callable[[], Awaitable[None]]:
        """Wrap a callback so that it closes the page.

        The page goes first, so that whatever the callback opens does not lie on top of it.
        """

        async def choose() -> None:
            self.close()
            if callback and isinstance(page := self.app.screen, Page):
                await page.attempt(callback)

        return choose

    async def alert(self, text: Text) -> None:
        await self.app.alert(text)

    async def attempt(self, callback: Callback) -> None:
        """Do something that may be refused, and say why if it is."""
        try:
            await maybe_await(callback())
        except DungeonsError as error:
            await self.alert(self.app.explain(error))

    def title_bar(self) -> Pane:
        return Pane(self._header, id="header")

    def titles(self) -> tuple[Text, Text]:
        """Return the left and right ends of the title bar."""
        return self.HEADING, self.app.presence()

    def _header(self, width: int, _height: int) -> Panel:
        left, right = map(self.app.say, self.titles())
        tail: Line = [(f" {right} ", "bar")]
        title, room = f" {left}", max(0, width - width_of(tail))
        while cell_len(title) > room and " · " in title:  # its last details give way whole
            title = title.rpartition(" · ")[0]
        head = fit([(title, "bar-strong")], room, "bar")
        return Panel([[*head, *tail]])

    def _footer(self, width: int, _height: int) -> Panel:
        if self._flash:
            return Panel([fit([(f" {self.app.say(self._flash)}", "bar-alarm")], width, "bar")])
        return Panel([self._footer_for(width).line()])

    def _footer_for(self, width: int) -> Footer:
        say, listed = self.app.say, self.footer_keys()
        return Footer.fitting(say, listed, self.key_enabled, width, typing=self.typing)

    def _too_small(self, width: int, height: int) -> Panel:
        notice = _(
            "The window is {size}. Dungeons needs at least {least}: please enlarge it. "
            "{key} quits, and everything is saved.",
            key=keys.QUIT.name,
            size=join((width, height), "×"),
            least=join(MIN_SIZE, "×"),
        )
        lines = [
            centre(line, width) for line in prose(self.app.say(notice), min(width, 50), "gold")
        ]
        return Panel(centre_vertically(lines, height))

    def action_move(self, key: str) -> None:
        if pane := self.menu or self.reader:
            pane.move(key)

    async def action_choose(self) -> None:
        row = self.menu.current if self.menu else None
        if row is None:
            return
        if row.refusal is not None:
            self.flash(row.refusal)
        elif row.choose:
            await self.attempt(row.choose)
        else:
            await self.action_more()

    async def action_less(self) -> None:
        await self._adjust(-1)

    async def action_more(self) -> None:
        await self._adjust(1)

    async def _adjust(self, step: int) -> None:
        row = self.menu.current if self.menu else None
        if row and (adjust := row.adjust):
            await self.attempt(lambda: adjust(step))

    async def action_back(self) -> None:
        self.close()

    async def action_help(self) -> None:
        await self.app.show_help()

    async def action_language(self) -> None:
        other = "en" if self.app.say.language == "ru" else "ru"
        await self.attempt(lambda: self.app.switch_language(other))

    async def action_quit(self) -> None:
        await self.app.action_quit()

    def on_menu_clicked(self, click: Menu.Clicked) -> None:
        self.focus_on(click.menu)
        self._flash = ""
        self.redraw()
        if click.key and click.menu is self.menu:
            self.app.simulate_key(click.key)

    def focus_on(self, menu: Menu) -> None:
        """Give the keys to a list that was clicked, on a page where they can be elsewhere."""

    def on_pane_paged(self, click: Pane.Paged) -> None:
        self.scroll_pane(click.pane, click.key)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        """Press the footer's key that was clicked. If a message hides the keys, only clear it."""
        if event.button != LEFT_BUTTON or event.widget is not self.query_one("#footer"):
            return
        if self._flash:
            self._flash = ""
            self.redraw()
        elif key := self._footer_for(self.size.width).pressed_at(event.screen_x, self.app.keymap):
            self.app.simulate_key(key)

    def turn_wheel(self, event: events.MouseScrollUp | events.MouseScrollDown) -> None:
        """Scroll the pane under the pointer. The wheel is never a key, since arrows can walk."""
        key = "up" if isinstance(event, events.MouseScrollUp) else "down"
        under = (pane for pane in self._panes if pane.region.contains(event.x, event.y))
        if not self.too_small_to_draw and (pane := next(under, None)):
            self.scroll_pane(pane, key)

    def scroll_pane(self, pane: Pane, key: str) -> None:
        if isinstance(pane, Menu):
            self._flash = ""  # it was about the row that the cursor leaves
            pane.move(key, around=False)
        elif isinstance(pane, Scrolling):
            pane.move(key)
        elif keys.SCROLL in self.KEYS:  # the page itself keeps its place in the text
            self.action_move(key)
