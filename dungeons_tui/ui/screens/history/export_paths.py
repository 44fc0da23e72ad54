"""Says where a seat may write: a remote GM has one folder and names only the file."""

from __future__ import annotations

from dungeons_tui.engine.text import Text, _
from dungeons_tui.seat.local import Session, files_of
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import Page

_LONGEST_PATH = 1000


class ExportPaths:
    def __init__(self, session: Session | None) -> None:
        self._files = files = files_of(session)
        self._remote = files.only_folder is not None
        self.campaign, self.export, self.written = files.campaign, files.export, files.written

    @property
    def refusal(self) -> Text | None:
        return self._files.refusal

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
