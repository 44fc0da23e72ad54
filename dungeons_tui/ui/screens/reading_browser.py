"""Shows a list beside a text that may be long. Tab moves the arrows from the one to the other."""

from __future__ import annotations

from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.pane import Panel


class ReadingBrowser(Browser):
    def _detail(self, width: int, height: int) -> Panel:
        return super()._detail(width, height)._replace(active=not self.menu.active)

    def action_switch(self) -> None:
        self.menu.active = not self.menu.active

    def action_move(self, key: str) -> None:
        if self.menu.active:
            self.menu.move(key)
            self.reader.top = 0
        else:
            self.reader.move(key)
