"""Remembers what a terminal shows, so that only the parts of a line that differ are sent.

Textual sends a changed line from the left edge of its widget, which on a map is most of the line.
This reads Textual's private updates. tests/ui/toolkit/test_repainting.py fails if they change.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

from dungeons_tui.ui.toolkit.strip import CompactStrip


class SentScreen:
    def __init__(self) -> None:
        self._lines: dict[
            int, dict[tuple[int, int], Strip]
        ] = {}  # by line, and by first and end column

    def forget(self) -> None:
        self._lines.clear()

    def shortened(self, update: RenderableType | None) -> RenderableType | None:
        if isinstance(update, CompositorUpdate):
            return cast(RenderableType, _Shortened(self, update))
        return update

    def write(self, update: CompositorUpdate, console: Console) -> str:
        if isinstance(update, ChopsUpdate):
            return "".join(self._changes(update, console))
        self.forget()
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, update.region.y):
                x, line = update.region.x, self._lines.setdefault(y, {})
                for strip in strips:
                    line[x, x + strip.cell_length] = strip
                    x += strip.cell_length
        return update.render_segments(console)

    def _changes(self, update: ChopsUpdate, console: Console) -> Iterator[str]:
        for y, first, last in update.spans:
            line = self._lines.setdefault(y, {})
            for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is None or x >= last or end <= first:
                    continue
                if (old := line.get((x, end))) is None:  # the widgets have moved
                    for overlapped in [one for one in line if one[0] < end and x < one[1]]:
                        del line[overlapped]
                line[x, end] = strip
                if old is strip:
                    continue
                for column, part in _differing(old, strip, console):
                    yield f"\x1b[{y + 1};{x + column + 1}H{part}"


class _Shortened(CompositorUpdate):
    """An update of the screen, without the parts that the terminal shows already.

    It counts as sent only when Textual asks for its text, which it does not in a batch.
    """

    def __init__(self, sent: SentScreen, update: CompositorUpdate) -> None:
        self._sent, self._update = sent, update

    def render_segments(self, console: Console) -> str:
        return self._sent.write(self._update, console)


def _differing(old: Strip | None, new: Strip, console: Console) -> list[tuple[int, str]]:
    if isinstance(old, CompactStrip) and isinstance(new, CompactStrip):
        return new.changes_from(old, console)
    return [(0, new.render(console))]
