"""Takes a stat block that is pasted in line mode, to add its creature to the game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dungeons_tui.campaign import packs
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import MAX_LENGTH
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.seat.files import free_name
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file

if TYPE_CHECKING:
    from dungeons_tui.importers.report import Imported

_IMPORT = Localized("import", "импорт")
_END = "."
_SUBJECTS_TOLD = 20


class ImportCommand:
    """Gathers the lines of a paste, reads out what they become, and adds that as a pack."""

    def __init__(
        self, session: Session, tell: Callable[..., None], ask: Callable[..., None]
    ) -> None:
        """Set up the command. `ask` says some texts, and runs a callback after a “yes”."""
        self._session, self._tell, self._ask = session, tell, ask
        self._pasted = ""
        self.is_gathering = False

    def commands(self) -> list[tuple[Localized, Text, Callable[[str], None]]]:
        if not (self._session.may_revise and self._session.view.seat.role == "gm"):
            return []
        return [(_IMPORT, _("Paste a monster's stat block, to add it to the game"), self._begin)]

    def _begin(self, text: str) -> None:
        if text:
            self._preview(text)
        else:
            self.is_gathering = True
            self._tell(_("Paste the stat block. Then type a full stop on a line of its own."))

    def take(self, line: str) -> None:
        """Takes a line of the paste, so that none of it can be run as a command."""
        if line.strip() != _END:
            self._pasted = (self._pasted + line.rstrip("\r\n") + "\n")[: MAX_LENGTH + 1]
            return
        text, self._pasted, self.is_gathering = self._pasted, "", False
        if len(text) > MAX_LENGTH:
            cause = _("it is longer than {most} characters", most=MAX_LENGTH)
            raise InvalidError(_("Cannot read the stat block: {cause}.", cause=cause))
        self._preview(text.replace("\\\n", "\n"))  # a browser ends each line with a backslash

    def _preview(self, text: str) -> None:
        from dungeons_tui.importers.detection import convert_pasted  # slow to load
        from dungeons_tui.importers.monsters.preview import creature_facts

        book = self._session.game.content.book
        imported = convert_pasted(text, book.names)
        book = book.extended(imported.entries)
        for kind in imported.entries.creature:
            self._tell(kind.name, *creature_facts(book, kind))
        remarks = (one.told(_SUBJECTS_TOLD) for one in imported.remarks)
        warning = _("It will be saved among your packs and join this game. It stays after an undo.")
        self._ask(partial(self._add, imported), *remarks, warning)

    def _add(self, imported: Imported) -> None:
        session = self._session
        folder = session.files.folder(packs.own_folder())
        path = paths.save_path(free_name(imported.name, folder), folder)
        replace_file(path, imported.toml.encode())
        session.use_packs(packs.read(session.game, path))
        ids = join(kind.id for kind in imported.entries.creature)
        how = _("To put a creature on the map, type “add” and its id: {ids}.", ids=ids)
        self._tell(*session.notices, how)
        session.notices = []
