"""Shows a seat's link as a QR code, for a friend in the room to scan."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from textual.app import ComposeResult

from dungeons_tui.engine.text import Text, _
from dungeons_tui.ui.toolkit import keys
from dungeons_tui.ui.toolkit.lines import (
    Line,
    centre_vertically,
    prose,
    side_by_side,
    width_of,
)
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_COLOURS = ("#ffffff", "#000000")  # of a light and a dark module, in any theme
_MARGINS = (4, 2)  # the standard asks for four light modules around a code; cameras take two
_NARROWEST_TEXT, _WIDEST_TEXT, _GAP = 20, 44, 3


def qr_lines(text: str, margin: int, *, ascii: bool) -> list[Line]:
    """Draw a QR code with two modules to a cell or, with no half blocks, two cells to a module."""
    import segno  # few tables ever show one

    rows = [[_COLOURS[dark] for dark in row] for row in segno.make_qr(text).matrix_iter(1, margin)]
    if ascii:
        return [[("  ", f"plain/{colour}") for colour in row] for row in rows]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    return [
        [
            (" " if top == bottom else "▀", f"{top}/{bottom}")
            for top, bottom in zip(*pair, strict=True)
        ]
        for pair in pairs
    ]


class QrCode(Page):
    """Shows one seat's link, as a code and as text."""

    KEYS = (keys.BACK,)
    HEADING = _("QR code")
    ABOUT = _("Point a phone's camera at the code. Whoever scans it has this seat.")

    def __init__(self, seat: Text, link: Callable[[], str], warning: Text = "") -> None:
        """Make the screen.

        `link` is asked at each redraw, since the GM may reissue it meanwhile.
        """
        super().__init__()
        self._seat, self._link, self._warning = seat, link, warning

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield Pane(self._draw, id="code")

    def _draw(self, width: int, height: int) -> Panel:
        link, say = self._link(), self.app.say
        code = self._largest_code(link, width - _GAP - _NARROWEST_TEXT, height) if link else []
        left = width_of(code[0]) + _GAP if code else 0
        room = min(_WIDEST_TEXT, width - left - 2)
        about = self.ABOUT if code else _("Enlarge the window to see the code.")
        words = [
            *prose(say(self._seat), room, "title"),
            [],
            *prose(say(about if link else _("This table has no links now.")), room),
            [],
            *prose(link, room, "quiet"),
            [],
            *prose(say(self._warning), room, "bad"),
        ]
        both = side_by_side(code, centre_vertically(words, len(code)), left)
        indent: Line = [(" " * ((width - left - room) // 2), "plain")]
        return Panel(centre_vertically([[*indent, *line] for line in both], height))

    def _largest_code(self, link: str, width: int, height: int) -> list[Line]:
        codes = (qr_lines(link, margin, ascii=self.app.ascii) for margin in _MARGINS)
        return next((one for one in codes if len(one) <= height and width_of(one[0]) <= width), [])
