"""Lists a GM's own files and the bundled ones, to be copied, renamed and deleted."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from attrs import evolve

from dungeons_tui.content.files import FileError, exists
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.seat import adventures as reachable
from dungeons_tui.seat.local import Session, files_of
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file, writing
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, previews
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.prompts import Prompt
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Pick, confirm
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row
from dungeons_tui.ui.toolkit.pane import Panel

D = TypeVar("D", bound=Document[Any])


class FileList(Browser, Generic[D]):
    """Lists a GM's files, which for a remote GM are those in the table's folder."""

    KEYS = keys.ADVENTURES
    RUNS_ON = True
    NEW: ClassVar[Text]
    NEW_NAME: ClassVar[Text]
    OWN: ClassVar[Text]

    def __init__(
        self, game: AnyGame, usual_folder: Path, bundled: list[Path], session: Session | None
    ) -> None:
        super().__init__()
        self.game, self.session, self._bundled = game, session, bundled
        self.folder = files_of(session).folder(usual_folder)
        self._peeked: dict[Path, D | Text] = {}
        self._own = self.own_files()

    def own_files(self) -> list[Path]:
        raise NotImplementedError

    def read(self, path: Path) -> D:
        raise NotImplementedError

    def create(self, path: Path) -> None:
        raise NotImplementedError

    def copy(self, path: Path, to: Path) -> None:
        with writing(to):
            replace_file(to, path.read_bytes())

    async def edit(self, path: Path) -> None:
        raise NotImplementedError

    def summary(self, found: D, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def _list(self, at: Path | None = None) -> None:
        self._own = self.own_files()
        self._peeked = {path: one for path, one in self._peeked.items() if path in self._bundled}
        self.menu.sync()
        if at:
            self.menu.point_at(at)

    def on_screen_resume(self) -> None:
        self._list()
        self.redraw()

    def _peek(self, path: Path) -> D | Text:
        if path not in self._peeked:
            try:
                self._peeked[path] = self.read(path)
            except FileError as error:
                session = self.session
                self._peeked[path] = (
                    reachable.cause(session, path, error) if session else error.text
                )
        return self._peeked[path]

    def _title(self, path: Path) -> Text:
        found = self._peek(path) if path in self._bundled else None
        return found.root.name if isinstance(found, Document) else paths.title_of(path)

    def new_row(self) -> Row:
        local = _("It is kept in {folder}", folder=str(self.folder))
        remote = files_of(self.session).only_folder
        about = _("It is kept in this table's folder on the host.") if remote else local
        make = partial(self._make, self.NEW, _("Its name:"), self.NEW_NAME, self.create)
        return Row("new", self.NEW, make, about=about)

    def file_rows(self) -> list[Row | Heading]:
        def row(path: Path, choose: Callback) -> Row:
            return Row(path, self._title(path), choose, subject=path)

        return [
            *([Heading(self.OWN)] if self._own else []),
            *(row(path, partial(self.edit, path)) for path in self._own),
            Heading(_("Bundled, to copy")),
            *(row(path, self.action_copy) for path in self._bundled),
        ]

    @property
    def path(self) -> Path | None:
        return self.menu.current.subject if self.menu.current else None

    def key_enabled(self, key: common.Key) -> bool:
        if key in (keys.RENAME, keys.DELETE):
            return self.path in self._own
        if key in (keys.START, keys.COPY):
            return self.path is not None and isinstance(self._peek(self.path), Document)
        return self.path is not None or key is not keys.OWN_MANAGE

    def explain(self, row: Row, width: int, height: int) -> Panel:
        if row.subject is None:
            return super().explain(row, width, height)
        say, found = self.app.say, self._peek(row.subject)
        if not isinstance(found, Document):
            return Panel(prose(say(found), width, "bad"), say(row.label))
        return Panel(self.summary(found, width, height), say(found.root.name))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        found = self._peek(row.subject) if row.subject in self._bundled else None
        return prose(
            self.app.say(found.root.about if isinstance(found, Document) else row.about), width
        )

    def backdrop(self, width: int, height: int) -> list[Line]:
        """Draw a bundled file while no file is highlighted."""
        if self.path or not isinstance(found := self._peek(self._bundled[0]), Document):
            return []
        here = found.here if isinstance(found, Draft) else None
        return previews.backdrop(self.app, found, here, width, height)

    def _unused(self, name: str) -> Path:
        path = paths.save_path(name, files_of(self.session).folder(self.folder))
        if exists(path):
            raise InvalidError(_("The name “{name}” is taken already.", name=name))
        return path

    def _suggested(self, name: Text) -> str:
        base = self.app.say(name)[: paths.MAX_NAME - 4]
        names = (base if n == 1 else f"{base} {n}" for n in count(1))
        return next(one for one in names if not exists(paths.save_path(one, self.folder)))

    async def _make(
        self, title: Text, question: Text, name: Text, write: Callable[[Path], None]
    ) -> None:
        """Ask for a new file's name, write the file, and open it."""

        def accept(typed: str) -> Callback:
            write(path := self._unused(typed))
            self._list(path)
            return partial(self.edit, path)

        await self.open(Prompt(title, question, accept, self._suggested(name), paths.MAX_NAME))

    async def action_start(self) -> None:
        """Start the highlighted file, if it is an adventure."""

    async def action_copy(self) -> None:
        if (path := self.path) and self.key_enabled(keys.COPY):
            question = _("The name of the copy:")
            await self._make(keys.COPY.help, question, self._title(path), partial(self.copy, path))

    async def action_rename(self) -> None:
        if (path := self.path) is None or not self.key_enabled(keys.RENAME):
            return
        old = paths.title_of(path)

        def accept(typed: str) -> None:
            if typed == old:
                return
            found, to = self._peek(path), self._unused(typed)
            with writing(to):
                path.rename(to)
            if isinstance(found, Document) and found.root.name == Localized(old):
                draft = self.read(to)  # it was named after its file, and stays so
                draft.replace(evolve(draft.root, name=Localized(paths.title_of(to))))
                draft.save()
            self._list(to)

        await self.open(Prompt(keys.RENAME.help, _("The new name:"), accept, old, paths.MAX_NAME))

    async def action_delete(self) -> None:
        if (path := self.path) is None or not self.key_enabled(keys.DELETE):
            return

        def delete() -> None:
            with writing(path):
                (files_of(self.session).folder(self.folder) / path.name).unlink(missing_ok=True)
            self._list()

        question = _(
            "Delete “{name}”? This cannot be undone. Campaigns that were begun with it go on.",
            name=paths.title_of(path),
        )
        await self.open(confirm(keys.DELETE.help, question, _("Yes, delete it"), delete))

    async def action_manage(self) -> None:
        callbacks = (
            (keys.START, self.action_start),
            (keys.RENAME, self.action_rename),
            (keys.COPY, self.action_copy),
            (keys.DELETE, self.action_delete),
        )
        if self.path:
            rows = [
                Row(key, key.help, callback) for key, callback in callbacks if self.key_enabled(key)
            ]
            await self.open(Pick(self._title(self.path), rows))
