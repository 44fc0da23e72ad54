"""Says when what is being edited is saved: soon after each change, and on the way out."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from textual.timer import Timer

from dungeons_tui.campaign import adventures
from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import MAX_PROSE
from dungeons_tui.engine.text import _
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.prompts import Prompt, required
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Callback, Row
from dungeons_tui.ui.toolkit.page import Page, maybe_await

# Short, because a terminal that is closed gives no time to save.
IDLE_SECONDS = 0.5


class IdleSaver:
    def __init__(self, page: Page, draft: Document[Any]) -> None:
        self._page, self._draft = page, draft
        self._timer: Timer | None = None

    def restart(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._page.set_timer(IDLE_SECONDS, self._save)

    def _save(self) -> None:
        self._draft.save()
        self._page.redraw()


async def leave(page: Page, draft: Document[Any], callback: Callback) -> None:
    """Save and go. If the draft cannot be saved, ask first."""

    def elsewhere(typed: str) -> Callback:
        path = Path(required(typed)).expanduser()
        if exists(path):
            raise InvalidError(_("The name “{name}” is taken already.", name=typed))
        adventures.write(path, draft.as_table(draft.root))
        return callback

    async def ask() -> None:
        title = _("Save to another file")
        await page.open(Prompt(title, _("The path of the file:"), elsewhere, limit=MAX_PROSE))

    draft.save()
    if not draft.unsaved:
        await maybe_await(callback())
        return
    rows = [
        Row("stay", _("No, go back")),
        *([] if draft.is_remote else [Row("elsewhere", _("Save to another file"), ask)]),
        Row("lose", _("Leave, and lose the changes"), callback),
    ]
    await page.open(Pick(_("Not saved"), rows, draft.problem))
