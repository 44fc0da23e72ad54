"""Saves under another name, or in another folder when this one fails."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.engine.errors import DungeonsError, InvalidError
from dungeons_tui.engine.text import _
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.ui.toolkit.dialogs import Ask, Dialog
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.menu import Row, Rows

_LONGEST_PATH = 1000


class SaveAs(Dialog):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Save as"), _("Type the new name. Play goes on in the copy."))
        self._session = session
        self._folder = session.folder
        self.field: Field = Field(session.title, limit=paths.MAX_NAME)

    def rows(self) -> Rows:
        folder = _("Folder: {path}", path=str(self._folder))
        return [
            Row("save", _("Save"), self._save, about=folder),
            Row("folder", _("Choose another folder"), self._ask_folder, about=folder),
        ]

    def _save(self) -> None:
        try:
            self._session.move_to(paths.save_path(self.field.value, self._folder))
        except DungeonsError as error:
            self.problem = error.text
        else:
            self.close()

    async def _ask_folder(self) -> None:
        def accept(typed: str) -> None:
            try:
                folder = Path(typed.strip()).expanduser()
                exists = folder.is_dir()
            except (OSError, RuntimeError):
                exists = False
            if not exists:
                raise InvalidError(_("There is no folder {path}", path=typed))
            self._folder, self.problem = folder, ""
            self.menu.rewind()

        question = _("A campaign outside the usual folder is opened with “dungeons play PATH”.")
        await self.open(
            Ask(_("Choose another folder"), question, str(self._folder), _LONGEST_PATH, accept)
        )
