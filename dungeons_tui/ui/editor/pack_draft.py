"""Holds a pack that is being edited."""

from __future__ import annotations

from dungeons_tui.campaign.authored_file import Table
from dungeons_tui.content.faults import InvalidFileError, problems_of
from dungeons_tui.content.files import read_authored_toml
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.authoring import homebrew
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.homebrew import with_pack
from dungeons_tui.ui.editor.document import Document, Moment


class PackDraft(Document[Homebrew]):
    def _read(self) -> tuple[Homebrew, Compendium]:
        table = read_authored_toml(self.path)
        try:
            book = self._book_with(table)
        except InvalidError as error:
            raise InvalidFileError(str(self.path), problems_of(error)) from error
        return homebrew.from_table(table, book), book

    def as_table(self, root: Homebrew) -> Table:
        return homebrew.as_table(root, self.compendium)

    def _book_with(self, table: Table) -> Compendium:
        book: Compendium = with_pack(self.game, table).content.book
        return book

    def _means(self, table: Table) -> bool:
        return homebrew.from_table(table, self._book_with(table)) == self.root

    def replace(self, root: Homebrew, stroke: object = None) -> None:
        try:
            book = self._book_with(table := self.as_table(root))
        except InvalidError as error:
            cause = error.text
            raise RefusedError(_("That would break the pack: {cause}.", cause=cause)) from error
        if homebrew.from_table(table, book) != root:
            raise RefusedError(_("A pack cannot take that from the game's entry. Copy the entry."))
        self._step(Moment(root, book), stroke)
