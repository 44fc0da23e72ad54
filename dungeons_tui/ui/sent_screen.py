"""Remembers what a terminal shows, so that only the parts of a line that differ are sent.

Textual sends a changed line from the left edge of its widget, which on a map is most of the line.
This reads Textual's private updates. tests/ui/toolkit/test_repainting.py fails if they change.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, cast

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

from dungeons_tui.ui.toolkit.strip import CompactStrip


class Part(NamedTuple):
    """Represents a part of a line of the screen, and where it starts."""

    y: int
    x: int
    strip: Strip


class SentScreen:
    def __init__(self) -> None:
        # By line, and then by first and end column.
        self._lines: dict[int, dict[tuple[int, int], Strip]] = {}

    def forget(self) -> None:
        self._lines.clear()

    def shortened(self, update: RenderableType | None) -> RenderableType | None:
        if isinstance(update, CompositorUpdate):
            return cast(RenderableType, _Shortened(partial(self._write, update)))
        return update

    def update_of(self, parts: list[Part]) -> RenderableType:
        return cast(RenderableType, _Shortened(partial(self._write_parts, parts)))

    def _write(self, update: CompositorUpdate, console: Console) -> str:
        if isinstance(update, ChopsUpdate):
            return self._write_parts(_parts_of(update), console)
        self.forget()
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, update.region.y):
                x, line = update.region.x, self._lines.setdefault(y, {})
                for strip in strips:
                    line[x, x + strip.cell_length] = strip
                    x += strip.cell_length
        return update.render_segments(console)

    def _write_parts(self, parts: Iterable[Part], console: Console) -> str:
        written = []
        for y, x, strip in parts:
            line, end = self._lines.setdefault(y, {}), x + strip.cell_length
            if (old := line.get((x, end))) is None:  # the widgets have moved
                for overlapped in [one for one in line if one[0] < end and x < one[1]]:
                    del line[overlapped]
            line[x, end] = strip
            if old is not strip:
                for column, text in _differing(old, strip, console):
                    written.append(f"\x1b[{y + 1};{x + column + 1}H{text}")
        return "".join(written)


def _parts_of(update: ChopsUpdate) -> Iterator[Part]:
    for y, first, last in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and x < last and end > first:
                yield Part(y, x, strip)


class _Shortened(CompositorUpdate):
    """Represents an update of the screen, without the parts that the terminal shows already.

    It counts as sent only when Textual asks for its text, which it does not in a batch.
    """

    def __init__(self, write: Callable[[Console], str]) -> None:
        self._write = write

    def render_segments(self, console: Console) -> str:
        return self._write(console)


def _differing(old: Strip | None, new: Strip, console: Console) -> list[tuple[int, str]]:
    if isinstance(old, CompactStrip) and isinstance(new, CompactStrip):
        return new.changes_from(old, console)
    return [(0, new.render(console))]
