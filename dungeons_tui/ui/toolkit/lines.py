"""Builds lines of toned text, measured in terminal cells. No text here is ever read as markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from rich import cells

# A text and its tone: a name from the theme, or "#ink/#paper" for a pixel.
Span: TypeAlias = tuple[str, str]
Line: TypeAlias = list[Span]


# A word keeps its dash, which never begins a line, and a room's "(−5 : 3)" stays whole.
_WORD = re.compile(r"[^ ]+(?: —(?= )| : [^ ]+)? *| +")
# Anything but Latin, Cyrillic and the signs that the app draws with, which take one cell each.
_UNUSUAL = re.compile("[^ -~¡-¬®-ſЀ-яё‐-‧←-↓−≈─-◆★♠♣✓✗]")


def is_narrow(text: str) -> bool:
    """Tell whether each character is known to take one cell."""
    return not _UNUSUAL.search(text)


def cell_len(text: str) -> int:
    return cells.cell_len(one_line(text)) if _UNUSUAL.search(text) else len(text)


def one_line(text: str) -> str:
    """Turn line breaks into spaces, as everything but `wrap` measures and draws them."""
    return text.replace("\n", " ")


def width_of(line: Line) -> int:
    return cell_len("".join([text for text, _tone in line]))


def clip(text: str, width: int) -> str:
    """Make a text exactly `width` cells long: padded, or cut with an ellipsis."""
    length = cell_len(text)
    if length <= width:
        return text + " " * (width - length)
    return cells.set_cell_size(one_line(text), width - 1) + "…" if width > 0 else ""


def fit(line: Line, width: int, tone: str = "plain") -> Line:
    """Make a line exactly `width` cells long."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, tone)] if spare else line
    fitted: Line = []
    for text, span_tone in line:
        length = cell_len(text)
        if length >= width:
            return [*fitted, (clip(text + " ", width), span_tone)]
        fitted.append((text, span_tone))
        width -= length
    return fitted


def left_and_right(left: Line, right: Line, width: int) -> Line:
    """Put the right part against the right edge. The left gives way if both do not fit."""
    if not right:
        return left
    return [*fit(left, max(0, width - width_of(right) - 1)), (" ", "plain"), *right]


def centre(line: Line, width: int) -> Line:
    return [(" " * max(0, (width - width_of(line)) // 2), "plain"), *line]


def centre_vertically(lines: list[Line], height: int) -> list[Line]:
    """Put blank lines above these, so that they lie in the middle of the height."""
    return [[]] * ((height - len(lines)) // 2) + lines


def _with_breaks_apart(spans: Iterable[Span]) -> Iterator[Span]:
    for text, tone in spans:
        if "\n" in text:
            yield from ((part, tone) for part in re.findall(r"\n|[^\n]+", text))
        else:
            yield text, tone


def wrap(spans: Iterable[Span], width: int, indent: int = 0) -> list[Line]:
    """Wrap spans into lines.

    Lines after the first are indented. A line break in the text starts a new line.
    """
    width = max(width, indent + 2)
    lines: list[Line] = [[]]
    used = 0
    for text, tone in _with_breaks_apart(spans):
        if text == "\n":
            lines.append([(" " * indent, "plain")] if indent else [])
            used = indent
            continue
        fits = used + cell_len(text) <= width
        for word in [text] if fits else _WORD.findall(text):
            pieces = (
                [word]
                if fits or cell_len(word) <= width - indent
                else cells.chop_cells(word, width - indent)
            )
            for piece in pieces:
                if used + cell_len(piece.rstrip()) > width:
                    lines.append([(" " * indent, "plain")] if indent else [])
                    used = indent
                line = lines[-1]
                piece = piece if used + cell_len(piece) <= width else piece.rstrip()
                if line and line[-1][1] == tone:
                    line[-1] = (line[-1][0] + piece, tone)
                else:
                    line.append((piece, tone))
                used += cell_len(piece)
    return lines


def prose(text: str, width: int, tone: str = "plain", indent: int = 0) -> list[Line]:
    return wrap([(text, tone)], width, indent) if text else []


def abridged(lines: list[Line], width: int, height: int) -> list[Line]:
    """Keep at most `height` lines. A paragraph that is cut short ends with an ellipsis."""
    kept = lines[: max(0, height)]
    if not (kept and any(lines[height : height + 1])):
        return kept
    *whole, last = kept
    if not last or last[0][1] == "title":  # no heading is left with nothing under it
        return whole
    if len(last) > 1 and width_of(last) == width:  # a table's row is whole as it is
        return kept
    *start, (text, tone) = last
    return [*whole, fit([*start, (text.rstrip(" .") + "…", tone)], width)]


def paragraphs(texts: Iterable[str], width: int, tone: str = "plain") -> list[Line]:
    """Wrap each text, with a blank line between them."""
    return [line for text in texts for line in ([], *prose(text, width, tone))][1:]


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    """Put two blocks side by side; `width` is the left one's."""
    rows = max(len(left), len(right))
    left, right = (block + [[]] * (rows - len(block)) for block in (left, right))
    return [[*fit(first, width), *second] for first, second in zip(left, right, strict=True)]


def columns(blocks: Sequence[list[Line]], step: int) -> list[Line]:
    """Put blocks side by side, each centred in `step` cells, with their last lines level."""
    rows = max(map(len, blocks), default=0)
    padded: list[list[Line]] = [[[]] * (rows - len(block)) + block for block in blocks]
    return [
        [span for line in row for span in fit(centre(line, step), step)]
        for row in zip(*padded, strict=True)
    ]


def overwritten(line: Line, column: int, span: Span) -> Line:
    """Write over a part of a picture's line, in which each sign takes one cell."""
    signs = [(sign, tone) for text, tone in line for sign in text]
    return [*signs[: max(0, column)], span, *signs[max(0, column) + len(span[0]) :]]


def bar(value: int, most: int, width: int, tone: str = "") -> Line:
    """Draw a bar that is empty only at zero and full only at the maximum."""
    filled = width if value >= most else min(width - 1, -(-value * width // most))
    tone = tone or ("good" if value * 2 > most else "gold" if value * 4 > most else "bad")
    return [("■" * filled, tone), ("□" * (width - filled), "frame")]


def heading(text: str, width: int, right: str = "") -> Line:
    right = f" {right}" if right else ""
    text = clip(text, min(cell_len(text), width - cell_len(right)))
    rule = "─" * (width - cell_len(text) - cell_len(right) - 1)
    return [(text, "title"), (f" {rule}" if rule else "", "frame"), (right, "quiet")]
