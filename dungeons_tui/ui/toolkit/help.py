"""Shows help for one screen, made from that screen's own keys."""

from __future__ import annotations

from textual.app import ComposeResult

from dungeons_tui.engine.text import _, join
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.guide import key_lines
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane


class Help(Page):
    KEYS = (keys.SCROLL, keys.BACK)
    HEADING = _("Help")
    ABOUT = _("What the screen behind is for, and every key that it takes.")

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._reader = ScrollPane(self._text, id="text", classes="boxed")

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self._reader

    def _text(self, width: int, _height: int) -> Panel:
        say, width = self.app.say, min(width, 100)
        lines = [*prose(say(self._page.ABOUT), width), []]
        lines += key_lines(self.app, (*self._page.KEYS, *keys.EVERYWHERE), width)
        notes = (_("Letters work in a Russian layout too."), _("Ctrl+L draws the screen again."))
        lines += [[], *prose(say(join(notes, " ")), width, "quiet")]
        return Panel(lines, say(self._page.HEADING), active=True)

    def action_move(self, key: str) -> None:
        self._reader.move(key)

    async def action_help(self) -> None:
        self.close()
