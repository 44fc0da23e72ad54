"""This writes a line for the terminal with as few escape codes as possible."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, count, groupby

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from dungeons_tui.ui.toolkit.lines import cell_len, is_narrow

_RESET = "\x1b[0m"
_NO_STYLE = Style()
_numbers = count()


class CompactStrip(Strip):
    """Sends only the change of style between segments, where Textual spells out each whole.

    It knows what the theme uses: ink, paper and bold.
    """

    __slots__ = ("_changes", "_number", "_parts", "_written")

    def __init__(self, segments: Iterable[Segment], cell_length: int | None = None) -> None:
        super().__init__(segments, cell_length)
        self._parts: dict[tuple[int, int | None], Strip] = {}
        self._written: dict[str | None, str] = {}  # by colour system
        self._number = next(_numbers)  # to name it without keeping it alive
        self._changes: tuple[object, list[tuple[int, str]]] = (None, [])

    def crop(self, start: int, end: int | None = None) -> Strip:
        if (start, end) not in self._parts:
            part = super().crop(start, end)
            self._parts[start, end] = CompactStrip(part, part.cell_length)
        return self._parts[start, end]

    def changes_from(self, old: CompactStrip, console: Console) -> list[tuple[int, str]]:
        """Write each run of segments that the old strip lacks in that place, with its column.

        The last answer is kept, since the seats of a table ask the same one after another.
        """
        system = COLOR_SYSTEMS[console.color_system or "truecolor"]
        if self._changes[0] != (old._number, system):
            was, runs = dict(_placed(old)), []
            for same, run in groupby(_placed(self), lambda one: was.get(one[0]) == one[1]):
                if not same:
                    columns, segments = zip(*run, strict=True)
                    runs.append((columns[0], _write(segments, system)))
            self._changes = ((old._number, system), runs)
        return self._changes[1]

    def render(self, console: Console) -> str:
        if (system := console.color_system) not in self._written:
            self._written[system] = _write(self, COLOR_SYSTEMS[system or "truecolor"])
        return self._written[system]


def _placed(strip: Strip) -> Iterable[tuple[int, Segment]]:
    """Pair each segment with its first column."""
    texts = [segment.text for segment in strip]
    widths = map(len if is_narrow("".join(texts)) else cell_len, texts)
    return zip(accumulate(widths, initial=0), strip, strict=False)


def _write(segments: Iterable[Segment], system: ColorSystem) -> str:
    pen, parts = _NO_STYLE, []
    for text, style, _control in segments:
        style = style or _NO_STYLE
        if text.strip(" ") or style.bgcolor != pen.bgcolor:  # a blank shows only its paper
            parts.append(_switch(pen, style, system))
            pen = style
        parts.append(text)
    return "".join(parts) + _RESET if parts else ""


@lru_cache(maxsize=2048)
def _switch(old: Style, new: Style, system: ColorSystem) -> str:
    codes = [] if bool(old.bold) == bool(new.bold) else ["1" if new.bold else "22"]
    if new.color != old.color:
        codes += new.color.downgrade(system).get_ansi_codes() if new.color else ["39"]
    if new.bgcolor != old.bgcolor:
        codes += new.bgcolor.downgrade(system).get_ansi_codes(False) if new.bgcolor else ["49"]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
