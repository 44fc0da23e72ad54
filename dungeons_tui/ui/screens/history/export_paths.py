"""Where a seat may write. A remote GM has one folder and names only the file; guests have none."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.state import GM
from dungeons_tui.engine.text import Text, _
from dungeons_tui.seat.hosted import HostedSession
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import Page

_LONGEST_PATH = 1000


class ExportPaths:
    def __init__(self, session: Session | None) -> None:
        self._remote = session if isinstance(session, HostedSession) and session.remote else None

    @property
    def refusal(self) -> Text | None:
        if self._remote and self._remote.table.seat(self._remote.guest) != GM:
            return _("Only the GM can do that.")
        return None

    def _named(self, name: str, folder: Path) -> Path:
        if self.refusal:
            raise RefusedError(self.refusal)
        return paths.save_path(
            name, self._remote.table.folder / "files" if self._remote else folder
        )

    def _unused(self, path: Path, name: str) -> Path:
        if exists(path):
            raise RefusedError(_("The name “{name}” is taken already.", name=name))
        return path

    def campaign(self, name: str) -> Path:
        return self._unused(self._named(name, paths.saves_folder()), name)

    def export(self, name: str, suffix: str) -> Path:
        if self._remote or not ("/" in name or os.sep in name):
            path = self._named(name.removesuffix(suffix), paths.data_folder() / "exports")
            return self._unused(path.with_name(path.name.removesuffix(paths.SUFFIX) + suffix), name)
        with suppress(OSError, RuntimeError):
            if (path := Path(name.strip()).expanduser()).parent.is_dir():
                return self._unused(path, name)
        raise InvalidError(_("There is no folder {path}", path=str(Path(name).parent)))

    def written(self, path: Path) -> Text:
        if self._remote:
            return _("A copy is in this table's folder on the host: {name}", name=path.name)
        return _("Saved as {path}", path=str(path))

    def ask(self, page: Page, title: Text, name: str, suffix: str, text: str) -> Page:
        async def accept(typed: str) -> None:
            path = self.export(typed, suffix)
            replace_file(path, text.encode())
            dialog.close()
            await page.open(Pick(title, [Row("close", _("Close"))], self.written(path)))

        question = (
            _("A name for the file:") if self._remote else _("A name for the file, or a path:")
        )
        dialog = Ask(
            title, question, name, paths.MAX_NAME if self._remote else _LONGEST_PATH, accept
        )
        return dialog
