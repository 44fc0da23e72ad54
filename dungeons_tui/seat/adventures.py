"""Lists the adventure files that a seat can bring into its campaign."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.campaign.revising import Prepare, Prepared
from dungeons_tui.content.faults import InvalidFileError, first_of
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.grammar import unknown
from dungeons_tui.engine.text import Text, _, fold
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths


def available(session: Session) -> list[Path]:
    """List the bundled adventures, and then the seat's own. A remote GM's are the table's files."""
    found = session.files.folder(adventures.own_folder()).glob(f"*{paths.SUFFIX}")
    if session.files.only_folder:  # a link could lead anywhere
        found = (path for path in found if not path.is_symlink() and adventures.may_be_one(path))
    return [*adventures.bundled(session.game), *sorted(found)]


def located(session: Session, name: str) -> Path:
    """Find an adventure by its file's name or, only at this machine, by a path."""
    if not session.files.only_folder:
        # A file that is dragged into a terminal comes in quotes.
        typed = os.path.expanduser(name.strip().strip("\"'"))  # noqa: PTH111 (it never raises)
        return adventures.locate(session.game, typed)
    known = {paths.title_of(path): path for path in available(session)}
    for title, path in known.items():
        if fold(title) == fold(name.strip("\"'")):
            return path
    raise unknown(name, _("Adventure"), list(known))


def cause(session: Session, path: Path, error: FileError) -> Text:
    """Say why a file cannot be used. A guest is told its name, and not the host's path."""
    if not session.files.only_folder:
        return error.text
    if isinstance(error, InvalidFileError):
        return _("{path} is damaged: {cause}.", path=path.name, cause=first_of(error.problems))
    return _("{name} cannot be read as an adventure.", name=path.name)


def from_file(session: Session, path: Path, *, again: bool = False, into: str = "") -> Prepare:
    def prepare(game: AnyGame, world: Any) -> Prepared | None:
        try:
            table = adventures.read(game, path).adventure or {}
        except FileError as error:
            raise InvalidError(cause(session, path, error)) from error
        return revising.from_table(game, world, table, again=again, into=into)

    return prepare
