"""Shows the chronicle in the app: pick a format and a start, then read, copy or save it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import accumulate, islice, takewhile

from textual.app import ComposeResult

from dungeons_tui.campaign.background import in_thread
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.history.chronicle import ChronicleWriter
from dungeons_tui.history.export_formats import FORMATS
from dungeons_tui.history.timeline import Bookmark, Timeline
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.history import keys as own
from dungeons_tui.ui.screens.history.export_paths import ExportPaths
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import SearchDialog
from dungeons_tui.ui.toolkit.lines import Line, clip, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox, option_value
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel, moved

PLAYERS_VERSION = _("What the players know")
GM_VERSION = _("With the GM's secrets")
_NAMES: dict[str, Text] = {"markdown": "Markdown", "bbcode": "BBCode", "text": _("Plain text")}
_PREVIEW_LINES = 120
_MOST_TO_COPY = 74_000  # bytes: terminals drop a longer request


class Chronicle(Browser):
    KEYS = (keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, keys.BACK)
    HEADING = _("Chronicle")
    ABOUT = _(
        "The tale as your seat knows it, ready to post: the party, the chapters, every roll "
        "and the maps."
    )

    def __init__(
        self,
        timeline: Timeline,
        files: ExportPaths,
        with_secrets: Callable[[], Awaitable[Timeline]] | None = None,
    ) -> None:
        """Make the screen.

        A GM is given the players' timeline, and `with_secrets` to load the GM's own.
        """
        super().__init__()
        self._timeline, self._files = timeline, files
        self._public, self._with_secrets = timeline, with_secrets
        self._format = "markdown"
        self._start: Bookmark | None = None
        self._previewed: object = None
        self._preview: list[str] = []
        self._reading = asyncio.Lock()  # a timeline serves one thread at a time

    def rows(self) -> Rows:
        say = self.app.say
        start = say(self._timeline.name(self._start) if self._start else own.START.help)
        secrets = Row("secrets", GM_VERSION, self._switch_version, checkbox(self._secret))
        return [
            Row("show", _("Show it, to copy"), self._show),
            Row("save", _("Save to a file"), self._save, refusal=self._files.refusal),
            Row(
                "format",
                _("Format"),
                None,
                option_value(say(_NAMES[self._format])),
                adjust=self._turn,
            ),
            Row("start", _("Start at"), self._pick_start, [(clip(start, 20).rstrip(), "quiet")]),
            *([secrets] if self._with_secrets else ()),
        ]

    async def _switch_version(self) -> None:
        assert self._with_secrets is not None
        self._timeline = self._public if self._secret else await self._with_secrets()
        self._start = None  # each version numbers its own steps

    @property
    def _secret(self) -> bool:
        return self._timeline is not self._public

    def _turn(self, step: int) -> None:
        self._format = [*_NAMES][([*_NAMES].index(self._format) + step) % len(_NAMES)]

    async def _pick_start(self) -> None:
        def row(mark: Bookmark | None, label: Text) -> Row:
            step = [(str(mark.step + 1), "quiet")] if mark else []
            return Row(
                mark and (mark.step, mark.at), label, partial(setattr, self, "_start", mark), step
            )

        name, bookmarks = self._timeline.name, self._timeline.bookmarks
        marks = await in_thread(lambda: [row(mark, name(mark)) for mark in bookmarks])
        await self.open(SearchDialog(_("Start at"), [row(None, own.START.help), *marks]))

    async def _written(self, most: int | None = None) -> list[str]:
        timeline, step = self._timeline, self._start.step if self._start else 0
        writer = ChronicleWriter(timeline, self.app.say, FORMATS[self._format])
        lines = writer.lines(timeline.number(step - 1) if step else 0)
        async with self._reading:
            return await in_thread(lambda: list(islice(lines, most)))

    def prepare(self) -> None:
        super().prepare()
        if self._previewed != (wanted := (self._timeline, self._format, self._start, self.app.say)):
            self._previewed, self._preview = wanted, []
            self.call_later(self._write_preview, wanted)

    async def _write_preview(self, wanted: object) -> None:
        """Write the first lines of the chronicle, without holding up the screen.

        Even a few lines may lie thousands of silent steps apart.
        """
        if wanted == self._previewed:
            try:
                lines = await self._written(_PREVIEW_LINES)
            except DungeonsError as error:
                lines = [self.app.say(self.app.explain(error))]
            if wanted == self._previewed:
                self._preview = lines
                self.redraw()

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say = self.app.say
        version = (GM_VERSION if self._secret else PLAYERS_VERSION) if self._with_secrets else ""
        lines: list[Line] = [[(line, "quiet")] for line in self._preview[:height]]
        return Panel(lines, say(version or _("How it begins")))

    async def _show(self) -> None:
        await self.open(Transcript(self.HEADING, await self._written()))

    async def _save(self) -> None:
        text, suffix = "\n".join(await self._written()) + "\n", FORMATS[self._format].suffix
        name = self._timeline.title[: paths.MAX_NAME]
        await self.open(self._files.ask(self, self.HEADING, name, suffix, text))


class Transcript(Page):
    """This page shows text with no frame, so that a selection takes nothing but the text."""

    KEYS = own.TRANSCRIPT_SCREEN
    HEADING = _("Text to copy")
    ABOUT = _(
        "Press {key} to send the whole text to your clipboard. If your terminal does not allow "
        "that, select the text with the mouse while holding Shift.",
        key=own.COPY.name,
    )

    def __init__(self, title: Text, lines: list[str]) -> None:
        super().__init__()
        self._title, self._lines = title, lines
        self._top = 0  # a line of the text: only those in sight are wrapped
        self._text = Pane(self._paint, id="text")

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self._text

    def titles(self) -> tuple[Text, Text]:
        return self._title, f"{self._top + 1}/{len(self._lines)}"

    def _wrapped(self, at: int) -> list[Line]:
        return prose(self._lines[at], self._text.size.width) or [[]]

    def _paint(self, _width: int, height: int) -> Panel:
        shown = range(self._top, min(len(self._lines), self._top + height))
        return Panel([line for at in shown for line in self._wrapped(at)])

    def _fitting(self, lines: range) -> int:
        """Tell how many of these lines a page holds."""
        rows = accumulate(len(self._wrapped(at)) for at in lines)
        return max(1, len(list(takewhile(self._text.size.height.__ge__, rows))))

    def action_move(self, key: str) -> None:
        count = len(self._lines)
        page = range(self._top - 1, -1, -1) if key == "pageup" else range(self._top, count)
        last = max(0, count - self._fitting(range(count - 1, -1, -1)))
        self._top = moved(self._top, key, self._fitting(page), last)

    def action_copy(self) -> None:
        text = "\n".join(self._lines) + "\n"
        if len(text.encode()) > _MOST_TO_COPY:
            self.flash(_("Too long for a terminal's clipboard. Start at a later chapter."))
        else:
            self.app.copy_to_clipboard(text)
            self.flash(_("Sent to the clipboard. If it is not there, select it with Shift held."))
