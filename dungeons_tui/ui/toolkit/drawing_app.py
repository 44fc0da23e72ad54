"""Defines what panes and pages need of the app that shows them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence

from textual.app import App
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region
from textual.widget import Widget

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text
from dungeons_tui.ui.toolkit.keymap import Keymap
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.theme import THEMES, AsciiFilter, Shades


class DrawingApp(App[None], inherit_bindings=False):
    """Gives panes a language, colours and keys. `PageApp` adds the handling of those keys."""

    ENABLE_COMMAND_PALETTE = False  # Textual's speaks only English

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        self._ascii = AsciiFilter(False)
        super().__init__(driver_class)
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        self.set_preferences("en", "dark", Keymap(), ascii=False)

    def set_preferences(self, language: str, palette: str, keymap: Keymap, *, ascii: bool) -> None:
        self.keymap, self.say = keymap, keymap.translator(language)
        self.palette, self._ascii.enabled = palette, ascii
        if self.is_running:
            self.theme = f"dungeons-{palette}"
        else:  # the theme's watcher would have every stylesheet parsed a second time
            self.set_reactive(App.theme, f"dungeons-{palette}")
            self.stylesheet.set_variables(self.get_css_variables())

    @property
    def ascii(self) -> bool:
        """Tell whether signs are replaced for a poor font."""
        return self._ascii.enabled

    @property
    def solid(self) -> bool:
        """Tell whether pictures must read without colour."""
        return self.no_color or self.ascii

    @property
    def shades(self) -> Shades:
        if self.no_color:
            return "grey"
        many = self.is_headless or self.console.color_system in ("truecolor", "256")
        return "many" if many else "basic"

    @property
    def colourful(self) -> bool:
        """Tell whether the terminal has shades enough to tell one kind of ground from another."""
        return self.shades == "many" and not self.ascii

    def emblem(self) -> list[Line]:
        """Draw a picture for a pane that has room to spare."""
        return []

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The theme has no ANSI colours to convert, and every filter costs time on every line.
        filters = (*super().get_line_filters(), self._ascii)
        return [one for one in filters if one.enabled and not isinstance(one, ANSIToTruecolor)]

    def show_lines(self, pane: Widget, rows: list[int]) -> None:
        """Have these rows of a pane, given from the top down, painted again."""
        pane.refresh(Region(0, rows[0], pane.size.width, rows[-1] + 1 - rows[0]))

    def switch_language(self, language: str) -> None:
        self.say = self.keymap.translator(language)

    def explain(self, error: DungeonsError) -> Text:
        """Return what this app's user may be told about an error."""
        return error.text

    def presence(self) -> Text:
        """Return the text for the right end of a page's title bar."""
        return ""

    def refusal_context(self) -> object:
        """Return a value that changes when somebody else may have ended a refusal's cause."""
        return None

    async def in_thread(self, work: Callable[[], object]) -> None:
        """Wait for long work that must not hold up the event loop."""
        await asyncio.to_thread(work)

    async def alert(self, text: Text) -> None:
        """Open a dialog that says why something cannot be done."""
        raise NotImplementedError

    async def show_help(self) -> None:
        """Open the help of the page in front."""
        raise NotImplementedError
