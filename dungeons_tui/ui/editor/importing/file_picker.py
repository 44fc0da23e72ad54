"""Lets the GM choose another tool's file to import. A remote GM sees only the table's files."""

from __future__ import annotations

import os
from functools import partial
from itertools import islice
from pathlib import Path

from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.text import Text, _, fold, join
from dungeons_tui.seat.local import Session, files_of
from dungeons_tui.ui.art import figure_of
from dungeons_tui.ui.games.dmd.creature_info import ART
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.lines import Line, paragraphs
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel

_TITLE = _("Import a map or monsters")
_FORMATS = _(
    "Maps: Watabou, donjon JSON, Universal VTT. Monsters: 5etools, Foundry, Improved Initiative, "
    "Obsidian, Homebrewery, Open5e, 5e-bits, plain text, and sheets in xlsx, CSV or JSON."
)
_LIKELY = (".json", ".dd2vtt", ".df2vtt", ".uvtt", ".csv", ".tsv", ".txt", ".md", ".xlsx")
_MONSTERS = ("goblin", "skeleton", "wolf")
_MOST_ENTRIES, _LONGEST_PATH = 5000, 1024


def row(page: Page, session: Session | None = None) -> Row:
    return Row(
        "import", join((_TITLE, "…"), ""), lambda: page.open(FilePicker(session)), about=_FORMATS
    )


class FilePicker(Browser):
    HEADING = _TITLE
    ABOUT = _(
        "Type to narrow the list. Enter opens a folder, or shows what a file would become. "
        "Nothing is written until you save it."
    )

    def __init__(self, session: Session | None) -> None:
        super().__init__()
        self.field: Field = Field(limit=_LONGEST_PATH)
        self._session, self._only = session, files_of(session).only_folder
        self._folder = self._only or Path(os.path.realpath("."))
        self._listed: tuple[Path, list[Row]] | None = None
        self._problem: Text = ""
        self._rows = self._found()

    def _entry(self, entry: os.DirEntry[str]) -> Row | None:
        path = Path(entry.path)
        try:
            if not self._only and entry.is_dir():
                return Row(path, entry.name + os.sep, partial(self._enter, path), subject=False)
            if not entry.is_file(follow_symlinks=not self._only):  # a link could lead anywhere
                return None
            size = _("{size} KiB", size=-(-entry.stat().st_size // 1024))
        except OSError:  # it has gone since the folder was read
            return None
        return Row(path, entry.name, partial(self._look, path), about=size, subject=True)

    def _list(self, folder: Path) -> list[Row]:
        """List the likely files, then folders, then the rest: a format is told from the content."""
        if self._listed is None or self._listed[0] != folder:
            self._problem, rows = "", []
            try:
                with os.scandir(folder) as entries:
                    rows = [*filter(None, map(self._entry, islice(entries, _MOST_ENTRIES)))]
            except OSError as error:
                self._problem = "" if self._only else cause_of(error)

            def place(one: Row) -> tuple[bool, bool, str]:
                name = str(one.label).lower()
                return not name.endswith(_LIKELY), one.subject, name

            self._listed = folder, sorted(rows, key=place)
        return self._listed[1]

    def _found(self) -> list[Row]:
        folder, typed = self._folder, self.field.value.strip().strip("'\"")
        if not self._only:
            above, typed = os.path.split(typed)
            folder /= os.path.expanduser(above)  # noqa: PTH111 (that one raises for a stranger's ~)
        words = fold(typed).split()
        rows = [
            one
            for one in self._list(folder)
            if all(word in fold(str(one.label)) for word in words)
            and (typed.startswith(".") or not str(one.label).startswith("."))
        ]
        rows.sort(key=lambda one: one.label != typed)
        if self._only or typed not in ("", "..") or folder.parent == folder:
            return rows
        about = _("The folder above")
        return [Row("up", "..", partial(self._enter, folder / ".."), about=about), *rows]

    def rows(self) -> Rows:
        return self._rows

    def prepare(self) -> None:
        hint = _("Type to search") if self._only else _("Type to search, or a path such as ~/maps/")
        self.field.placeholder = self.app.say(hint)
        shown = self._listed[0] if self._listed else self._folder
        self.menu.title = _("This table's files") if self._only else shown.name or str(shown)
        super().prepare()

    def typed(self) -> None:
        self._rows = self._found()
        self.menu.sync()
        self.menu.rewind()
        if len(self._rows) > 1 and self._rows[0].key == "up" and self._rows[1].subject:
            self.menu.move("down")

    def on_mount(self) -> None:
        self.typed()

    def _enter(self, folder: Path) -> None:
        self._folder, self.field.value = Path(os.path.realpath(folder)), ""
        self.typed()

    async def _look(self, path: Path) -> None:
        from dungeons_tui.ui.editor.importing.preview import (
            Preview,  # the readers load only when needed
        )

        await self.open(Preview(path, path.name, self._session, self.close))

    def _advice(self, first: Text, width: int) -> Panel:
        where = _("The host puts files to import into the folder “files” of this table.")
        texts = (first, _FORMATS, where if self._only else str(self._folder))
        said = (self.app.say(text) for text in texts if text)
        return Panel([*paragraphs(said, width, "quiet"), []])

    def explain(self, row: Row, width: int, height: int) -> Panel:
        panel = self._advice(self._problem or row.about, width)
        return panel._replace(title=self.app.say(row.label))

    def backdrop(self, width: int, height: int) -> list[Line]:
        return line_up([figure_of(ART, one) for one in _MONSTERS], width, height, self.app.solid)

    def nothing(self, width: int) -> Panel:
        return self._advice(self._problem or _("Nothing matches."), width)
