"""Shows help for one screen, made from that screen's own keys."""

from __future__ import annotations

from dungeons_tui.engine.text import _, join
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.guide import key_lines
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.text_page import TextPage


class Help(TextPage):
    HEADING = _("Help")
    ABOUT = _("What the screen behind is for, and every key that it takes.")

    def __init__(self, page: Page) -> None:
        super().__init__(page.HEADING, self._text)
        self._page = page

    def _text(self, width: int, _height: int) -> list[Line]:
        say, width = self.app.say, min(width, 100)
        lines = [*prose(say(self._page.ABOUT), width), []]
        lines += key_lines(self.app, (*self._page.KEYS, *keys.EVERYWHERE), width)
        notes = (_("Letters work in a Russian layout too."), _("Ctrl+L draws the screen again."))
        return [*lines, [], *prose(say(join(notes, " ")), width, "quiet")]

    async def action_help(self) -> None:
        self.close()
