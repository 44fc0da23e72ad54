"""Holds what is being edited, an adventure or a pack: its records, its history and its file."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from dungeons_tui.campaign.authored_file import AuthoredFile, Table
from dungeons_tui.content import images
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.compendium import Compendium, Entries

E = TypeVar("E", bound=Entries)

_STEPS_KEPT = 300


class Moment(NamedTuple):
    root: Any
    book: Compendium
    spot: Any = None  # where the GM was


class Document(Generic[E]):
    """Holds the records being edited as `root`, and the compendium with them in it as `book`."""

    is_remote = False  # a guest edits it, who may neither see nor choose the host's paths

    def __init__(self, game: AnyGame, path: Path) -> None:
        self.game, self.path, self._file = game, path, AuthoredFile(path)
        self.compendium: Compendium = game.content.book
        self.root, self.book = self._read()
        self._saved = self.root
        self.told: Text = ""  # what the last change did
        self.problem: Text = ""  # why the last save failed
        self.forecast: Text = ""  # of the fight that is being stocked
        self.changed: Callable[[], None] = lambda: None
        self.past: deque[Moment] = deque(maxlen=_STEPS_KEPT)
        self.future: list[Moment] = []
        self._stroke: object = None
        self._images: dict[str, str] = {}

    def _read(self) -> tuple[E, Compendium]:
        raise NotImplementedError

    def as_table(self, root: E) -> Table:
        raise NotImplementedError

    def _means(self, table: Table) -> bool:
        """Tell whether a table that has been read from a file stands for the present records."""
        raise NotImplementedError

    def replace(self, root: E, stroke: object = None) -> None:
        """Go on with other records, unless they are unsound. One stroke is undone as a whole."""
        raise NotImplementedError

    def _step(self, moment: Moment, stroke: object) -> None:
        if moment.root == self.root:
            return
        if stroke is None or stroke is not self._stroke:
            self.past.append(self._now())
        self.future.clear()
        self._enter(moment)
        self._stroke = stroke

    def _now(self) -> Moment:
        return Moment(self.root, self.book)

    def _enter(self, moment: Moment) -> None:
        self.root, self.book, self._stroke = moment.root, moment.book, None
        self.changed()

    def _beside(self, other: Moment) -> Moment:
        """Return the present, as undo or redo is to bring it back from the other moment."""
        return self._now()

    def undo(self) -> None:
        if self.past:
            self.future.append(self._beside(self.past[-1]))
            self._enter(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self._beside(self.future[-1]))
            self._enter(self.future.pop())

    def image(self, name: str) -> str:
        """Read a picture to embed. It is refused with the cause, if the file is no picture."""
        if name not in self._images:
            self._images[name] = images.embedded(name, self.path.parent)
        return self._images[name]

    def shown_image(self, name: str) -> str:
        try:
            return self.image(name)
        except InvalidError:
            return ""

    def shown_path(self, path: Path) -> str:
        return path.name if self.is_remote else str(path)

    @property
    def unsaved(self) -> bool:
        return self.root is not self._saved

    def save(self) -> None:
        if not self.unsaved:
            return
        try:
            copy = self._file.save(
                self.as_table(self._saved), self.as_table(self.root), self._means
            )
        except FileError as error:
            self.problem = _("The host could not save the draft.") if self.is_remote else error.text
            return
        self._saved, self.problem = self.root, ""
        if copy:
            self.told = _("The file as it was written by hand is kept as {name}.", name=copy.name)
