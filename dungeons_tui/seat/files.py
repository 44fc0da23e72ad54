"""Says which of this machine's files a seat may read and write.

Whoever sits at the machine may use any. A remote GM has one folder and names only the file.
Other guests have none.
"""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import InvalidError, RefusedError
from dungeons_tui.engine.refusals import GM_ONLY
from dungeons_tui.engine.text import Text, _
from dungeons_tui.storage import paths

if TYPE_CHECKING:
    from dungeons_tui.hosting.guest import Guest
    from dungeons_tui.hosting.table import HostedTable


class Files:
    """Gives access to files to whoever sits at this machine."""

    only_folder: Path | None = None

    @property
    def refusal(self) -> Text | None:
        """Say why this seat may use no file at all."""
        return None

    def may_read(self, path: Path) -> bool:
        return not self.refusal and self.only_folder in (None, path.parent)

    def folder(self, usual: Path) -> Path:
        """Return the folder that this seat writes to in place of the usual one."""
        if self.refusal:
            raise RefusedError(self.refusal)
        return self.only_folder or usual

    def campaign(self, name: str) -> Path:
        """Return an unused path for a campaign with this name."""
        return _unused(paths.save_path(name, self.folder(paths.saves_folder())), name)

    def export(self, name: str, suffix: str) -> Path:
        """Return an unused path for an export. At this machine the name may be a whole path."""
        if self.only_folder or not ("/" in name or os.sep in name):
            folder = self.folder(paths.data_folder() / "exports")
            path = paths.save_path(name.removesuffix(suffix), folder)
            return _unused(path.with_name(path.name.removesuffix(paths.SUFFIX) + suffix), name)
        with suppress(OSError, RuntimeError):
            if (path := Path(name.strip()).expanduser()).parent.is_dir():
                return _unused(path, name)
        raise InvalidError(_("There is no folder {path}", path=str(Path(name).parent)))

    def written(self, path: Path, name: str = "") -> Text:
        """Say where a file has gone. A guest is told its name, and not the host's path."""
        if self.only_folder:
            name = name or path.name
            return _("A copy is in this table's folder on the host: {name}", name=name)
        return _("Saved as {path}", path=str(path))


class RemoteFiles(Files):
    """Gives a guest the table's one folder, for as long as they are its GM."""

    def __init__(self, table: HostedTable, guest: Guest) -> None:
        self._table, self._guest = table, guest
        self.only_folder = table.folder / "files"

    @property
    def refusal(self) -> Text | None:
        return None if self._table.seat(self._guest).role == "gm" else GM_ONLY


def free_name(wanted: str, folder: Path) -> str:
    """Return a name that no file in the folder has, with a number added if need be."""
    base = wanted[: paths.MAX_NAME - 4]
    names = (base if n == 1 else f"{base} {n}" for n in count(1))
    return next(one for one in names if not exists(paths.save_path(one, folder)))


def _unused(path: Path, name: str) -> Path:
    if exists(path):
        raise RefusedError(_("The name “{name}” is taken already.", name=name))
    return path
