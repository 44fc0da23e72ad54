"""Shows a stat block that the GM has pasted, to look over before it joins the game."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.compendium import Compendium, Entries, Kind
from dungeons_tui.importers.report import Imported
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.editor.importing.preview import Preview
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.page import maybe_await
from dungeons_tui.ui.toolkit.pane import Panel


class _Pasted(Preview):
    def __init__(self, text: str, session: Session | None) -> None:
        super().__init__(text, _("Pasted stat block"), session, lambda: None)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        if self.imported and row.key == "save" and len(self.imported.entries.creature) == 1:
            return self.creature_panel(self.imported, self.imported.entries.creature[0], width)
        return super().explain(row, width, height)


class DraftPreview(_Pasted):
    """Hands the pasted creatures to the editor, for which `book` has the ids that are taken."""

    def __init__(self, text: str, book: Compendium, take: Callable[[Entries], None]) -> None:
        super().__init__(text, None)
        self._book, self._take = book, take

    def save_label(self, imported: Imported) -> Text:
        return _("Add to this adventure")

    async def choose_save(self, imported: Imported) -> None:
        if not imported.entries.creature:
            raise InvalidError(_("Only creatures can be pasted here."))
        self._take(imported.entries)
        self.close()


class PastedPreview(_Pasted):
    """Saves the pack under its creature's name, and goes straight on to placing that creature."""

    def __init__(
        self, text: str, session: Session, place: Callable[[Kind], Awaitable[None]]
    ) -> None:
        super().__init__(text, session)
        self._place = place

    def save_label(self, imported: Imported) -> Text:
        return _("Add to this game")

    async def choose_save(self, imported: Imported) -> None:
        await maybe_await(self.save(imported, self.free_name(imported))())

    async def added(self, imported: Imported, name: str) -> None:
        first, *others = imported.entries.creature
        if others:
            await super().added(imported, name)
        else:
            self.close()
            await self._place(first)
