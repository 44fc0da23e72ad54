"""Makes an app send a terminal only what has changed, and by the shortest way.

This reads and overrides private parts of Textual. tests/ui/toolkit/test_repainting.py fails if an
upgrade changes them.
"""

from __future__ import annotations

import asyncio
from functools import cached_property
from typing import Any
from weakref import ref

from rich.console import RenderableType
from textual.constants import MAX_FPS
from textual.geometry import NULL_REGION
from textual.screen import Screen
from textual.widget import Widget

from dungeons_tui.ui.sent_screen import Part, SentScreen
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.page_app import PageApp
from dungeons_tui.ui.toolkit.pane import Pane


class PaintingApp(PageApp, inherit_bindings=False):
    """Writes the changed lines of the front page's panes straight to the terminal.

    Panes never overlap, so there is nothing to compose. A page that has just come to the front,
    or whose layout is changing, is left to Textual's compositor.
    """

    _displayed: ref[Screen[Any]] | None = None
    _next_frame = 0.0  # by the event loop's clock

    @cached_property
    def _sent(self) -> SentScreen:
        return SentScreen()

    @cached_property
    def _unsent(self) -> dict[Widget, set[int]]:
        return {}

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is not None and not self._batch_count:
            self._displayed = ref(screen)
        super()._display(screen, self._sent.shortened(renderable))

    def repaint(self) -> None:
        self._sent.forget()
        super().repaint()

    def show_lines(self, pane: Widget, rows: list[int]) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_at(self._next_frame, self._send_lines)
        self._unsent.setdefault(pane, set()).update(rows)

    def _send_lines(self) -> None:
        changed, page = dict(self._unsent), self._settled_page()
        self._unsent.clear()
        self._next_frame = asyncio.get_running_loop().time() + 1 / MAX_FPS
        places = page._compositor.visible_widgets if page else {}
        parts: list[Part] = []
        try:
            for pane, rows in changed.items():
                region, clip = places.get(pane, (NULL_REGION, NULL_REGION))
                whole = region.area and clip.contains_region(region)
                if whole and isinstance(pane, Pane) and region.size == pane.painted:
                    parts += [Part(region.y + y, region.x, pane.strip(y)) for y in sorted(rows)]
                else:
                    super().show_lines(pane, sorted(rows))
            if page and parts:
                super()._display(page, self._sent.update_of(parts))
        except Exception as error:  # no message is being handled, so nothing else would report it
            self._handle_exception(error)

    def _settled_page(self) -> Page | None:
        """Return the front page, if the terminal shows it as it is laid out."""
        page = self._displayed() if self._displayed else None
        if not isinstance(page, Page) or self.screen_stack[-1:] != [page]:
            return None
        unsettled = self._batch_count or page._layout_required or page.too_small_to_draw
        return None if unsettled else page
