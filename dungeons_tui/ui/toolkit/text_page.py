"""Shows a page of text to read and scroll."""

from __future__ import annotations

from collections.abc import Callable

from textual.app import ComposeResult

from dungeons_tui.engine.text import Text
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel, ScrollPane


class TextPage(Page):
    KEYS = (keys.SCROLL, keys.BACK)

    def __init__(self, title: Text, lines: Callable[[int, int], list[Line]]) -> None:
        super().__init__()
        self.reader: ScrollPane = ScrollPane(
            lambda width, height: Panel(lines(width, height), self.app.say(title), active=True),
            id="text",
            classes="boxed",
        )

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self.reader
