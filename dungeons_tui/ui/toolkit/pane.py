"""Defines the widget that everything is drawn with."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

from rich.segment import Segment
from textual import events
from textual.cache import LRUCache
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.lines import Line, Span, fit, one_line, width_of
from dungeons_tui.ui.toolkit.strip import CompactStrip
from dungeons_tui.ui.toolkit.theme import Shades, style_of

# For all panes and all seats, since at a hosted table most lines are the same for everybody.
_strips: LRUCache[tuple[tuple[Span, ...], str, bool, Shades], Strip] = LRUCache(256)

LEFT_BUTTON = 1


class Panel(NamedTuple):
    lines: list[Line]
    title: str = ""
    caption: str = ""  # at the right end of the top edge
    active: bool = False
    more_above: bool = False
    more_below: bool = False


Painter: TypeAlias = Callable[[int, int], Panel]


class Pane(Widget):
    """Shows what its painter makes for the room available, and repaints only what has changed.

    It draws its own frame (the CSS class `boxed`, or `ruled` for the top edge alone), because a
    change to a CSS border's title or colour repaints the whole widget.
    """

    ALLOW_SELECT = False
    app: DrawingApp

    class Pointed(Message):
        """The pane was clicked, at this place inside its frame."""

        def __init__(self, pane: Pane, column: int, line: int) -> None:
            super().__init__()
            self.pane, self.column, self.line = pane, column, line

    class Paged(Message):
        """The pane's ▲ or ▼ edge was clicked, which stands for this key."""

        def __init__(self, pane: Pane, key: str) -> None:
            super().__init__()
            self.pane, self.key = pane, key

    def __init__(
        self,
        painter: Painter | None = None,
        *,
        id: str,
        classes: str = "",
        scroller: Callable[[int, int], None] | None = None,
    ) -> None:
        """Make a pane. `scroller` is to `clamp_scroll` what `painter` is to `paint`."""
        super().__init__(id=id, classes=classes)
        self._painter, self._scroller = painter, scroller
        self.held = False  # whether it goes on showing what it showed last
        self._lines: list[Line] = []
        self.painted = Size(0, 0)  # the size that its lines were made for
        self._shown: tuple[Panel, Size] | None = None
        self._drawn: dict[int, Strip] = {}  # by row

    @property
    def size(self) -> Size:
        """Return the size at once: a pane has no CSS border or padding for Textual to work out."""
        return self.region.size

    @property
    def boxed(self) -> bool:
        return self.has_class("boxed") or (self.has_class("boxed-if-tall") and self.size.height > 4)

    def clamp_scroll(self, width: int, height: int) -> None:
        """Bring the scroll position in line with the room that there is, before painting."""
        if self._scroller:
            self._scroller(width, height)

    def on_click(self, event: events.Click) -> None:
        if event.button != LEFT_BUTTON:
            return
        if page_key := self._page_key_at(event.x, event.y):
            self.post_message(self.Paged(self, page_key))
        else:
            edge = self.boxed or self.has_class("ruled")
            self.post_message(self.Pointed(self, event.x - 2 * self.boxed, event.y - edge))

    def _page_key_at(self, x: int, y: int) -> str:
        """Tell which way a click scrolls, if it is on an edge that says that there is more."""
        if self._shown is None or not (self.boxed or self.has_class("ruled")):
            return ""
        panel, (width, height) = self._shown
        on_the_lower = y == height - 1 if self.boxed else y == 0 and x > width // 2
        if panel.more_below and on_the_lower:
            return "pagedown"
        return "pageup" if panel.more_above and y == 0 else ""

    def paint(self, width: int, height: int) -> Panel:
        """Return what to show. Neither this nor a painter may change any state."""
        return self._painter(width, height) if self._painter else Panel([])

    def update(self) -> None:
        if self.held:
            return
        if not self.painted.area or self.painted != self.size:
            self.painted = Size(0, 0)  # so it is painted afresh, even if the old size comes back
            return
        old, self._lines = self._lines, self._compose_lines(self.painted)
        pairs = enumerate(zip(old, self._lines, strict=True))
        if changed := [y for y, (was, line) in pairs if was != line]:
            for y in changed:
                self._drawn.pop(y, None)
            self.app.show_lines(self, changed)

    def restyle(self) -> None:
        """Draw every line again, since the theme or the signs have changed."""
        self._drawn.clear()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # This skips the costly pass that would add a border and padding.
        if self.painted != self.size:
            self.painted = self.size
            self._lines = self._compose_lines(self.painted)
            self._drawn.clear()
        strips = [self.strip(y) for y in crop.line_range]
        if crop.column_span == (0, self.painted.width):
            return strips
        return [strip.crop(*crop.column_span) for strip in strips]

    def strip(self, y: int) -> Strip:
        if y not in self._drawn:
            self._drawn[y] = self.render_line(y)
        return self._drawn[y]

    def render_line(self, y: int) -> Strip:
        """Render a line.

        It is kept by content, so one that has only scrolled is not rendered again.
        """
        line = tuple(self._lines[y] if y < len(self._lines) else fit([], self.painted.width))
        app = self.app
        key = (line, theme := app.palette, app.ascii, shades := app.shades)
        if (strip := _strips.get(key)) is None:
            segments = [_segment(theme, shades, span) for span in line if span[0]]
            for line_filter in app.get_line_filters():
                segments = line_filter.apply(segments, TRANSPARENT)
            _strips[key] = strip = CompactStrip(segments, self.painted.width)
        return strip

    def _compose_lines(self, size: Size) -> list[Line]:
        width, height = size
        boxed, ruled = self.boxed, self.has_class("ruled")
        inner = max(1, width - 4 * boxed), max(0, height - 2 * boxed - ruled)
        self.clamp_scroll(*inner)
        panel = self.paint(*inner)
        if (panel, size) == self._shown:
            return self._lines
        self._shown = (panel, size)
        body = [fit(line, inner[0]) for line in (panel.lines + [[]] * inner[1])[: inner[1]]]
        tone = "gold" if panel.active else "frame"
        if boxed:
            body = [[("│ ", tone), *line, (" │", tone)] for line in body]
            below = "─ ▼ " if panel.more_below else ""
            left, right = "├┤" if self.has_class("continued") else "╰╯"
            body.append([(f"{left}{below:─<{max(0, width - 2)}}{right}", tone)])
        elif ruled and panel.more_below:  # it has no bottom edge to say so
            panel = panel._replace(caption=f"{panel.caption} ▼".lstrip())
        if boxed or ruled:
            body.insert(0, _top_edge(panel, width, tone, "╭╮" if boxed else "──"))
        return body[:height] if width > 4 else [fit(line, width) for line in body[:height]]


@lru_cache(maxsize=4096)
def _segment(theme: str, shades: Shades, span: Span) -> Segment:
    """Turn a span into a segment. A map is made of few spans, each of them many times over."""
    return Segment(one_line(span[0]), style_of(theme, span[1], shades))


def _top_edge(panel: Panel, width: int, tone: str, corners: str) -> Line:
    caption: Line = [(f" {panel.caption} ", "quiet")] if panel.caption else []
    title: Line = [("─ ▲ ", tone)] if panel.more_above and not panel.title else []
    if panel.title:
        above = " ▲" if panel.more_above else ""
        title = [(f" {panel.title}{above} ", "title" if panel.active else "strong")]
    room = max(0, width - 2 - width_of(caption))
    title = fit(title, min(room, width_of(title)))
    rule = "─" * (room - width_of(title))
    return fit([(corners[0], tone), *title, (rule, tone), *caption, (corners[1], tone)], width)


def moved(at: int, key: str, page: int, last: int) -> int:
    """Tell where a movement key leads, between 0 and `last`."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -last, "end": last}
    return max(0, min(last, at + steps[key]))


@runtime_checkable
class Scrolling(Protocol):
    """Can be scrolled by the movement keys and the wheel."""

    def move(self, key: str) -> None: ...


class ScrollPane(Pane):
    """Scrolls a text that is longer than the pane."""

    top = 0
    _last_top = 0
    _whole = Panel([])

    def clamp_scroll(self, width: int, height: int) -> None:
        self._whole = super().paint(width, height)
        self._last_top = max(0, len(self._whole.lines) - height)
        self.top = min(self.top, self._last_top)

    def paint(self, width: int, height: int) -> Panel:
        return self._whole._replace(
            lines=self._whole.lines[self.top :],
            more_above=self.top > 0,
            more_below=self.top < self._last_top,
        )

    def move(self, key: str) -> None:
        self.top = moved(self.top, key, max(1, self.size.height - 3), self._last_top)
