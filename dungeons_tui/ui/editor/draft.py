"""An adventure that is being edited: where the GM is in it, its history, and its file."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.content import images
from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import FileError, exists, file_stamp
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Location
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.storage.atomic_write import replace_file

CODEC = Codec()
_STEPS_KEPT = 300


class _UndoState(NamedTuple):
    adventure: Adventure
    key: str
    cursor: Cell


def opened(game: AnyGame, path: Path) -> Adventure:
    return CODEC.read(adventures.as_written(game, path), Adventure)


def _bytes_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


class Draft:
    is_remote = False  # a guest edits it, who may neither see nor choose the host's paths

    def __init__(self, game: AnyGame, path: Path) -> None:
        self.game, self.path = game, path
        self.compendium: Compendium = game.content.book
        self._stamp = file_stamp(path)
        self.adventure = self._saved = opened(game, path)
        self.book: Compendium = self.compendium.extended(self.adventure)
        self.told: Text = ""  # what the last change did
        self.problem: Text = ""  # why the last save failed
        self.changed: Callable[[], None] = lambda: None
        self.past: deque[_UndoState] = deque(maxlen=_STEPS_KEPT)
        self.future: list[_UndoState] = []
        self._stroke: object = None
        self._images: dict[str, str] = {}
        self.go(self.adventure.location[0].id)

    @property
    def here(self) -> Location:
        return self.adventure.locations[self.key]

    def go(self, key: str) -> None:
        self.key = key
        self.cursor = self.here.entrance if self.here.rows else NOWHERE

    def point(self, x: int, y: int) -> None:
        width, height = edits.size_of(self.here)
        self.cursor = (min(max(0, x), width - 1), min(max(0, y), height - 1))

    def change(self, adventure: Adventure, key: str = "", stroke: object = None) -> None:
        """`key` is the location to go on in. The changes of one stroke are undone together."""
        self._step(edits.validated(self.compendium, adventure), key or self.key, stroke)

    def amend(self, **changes: Any) -> None:
        self.change(evolve(self.adventure, **changes))

    def edit(self, here: Location, stroke: object = None) -> None:
        self.change(edits.with_location(self.adventure, here), stroke=stroke)

    def paint(self, edit: edits.Edit, stroke: object = None) -> None:
        """Paint cannot make an adventure unsound, and must keep up with a held key."""
        self._step(edits.with_location(self.adventure, edit.location), self.key, stroke)
        self.told = edit.told

    def _step(self, adventure: Adventure, key: str, stroke: object) -> None:
        if adventure == self.adventure:
            return
        if stroke is None or stroke is not self._stroke:
            self.past.append(self._now())
        self.future.clear()
        self._enter(_UndoState(adventure, key, self.cursor))
        self._stroke = stroke

    def _now(self) -> _UndoState:
        return _UndoState(self.adventure, self.key, self.cursor)

    def _enter(self, moment: _UndoState) -> None:
        self.adventure, self.key, cursor = moment
        self.book = self.compendium.extended(self.adventure)
        self._stroke = None
        self.point(*cursor)
        self.changed()

    def undo(self) -> None:
        if self.past:
            self.future.append(self._beside(self.past[-1]))
            self._enter(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self._beside(self.future[-1]))
            self._enter(self.future.pop())

    def _beside(self, other: _UndoState) -> _UndoState:
        """The present, at the place of the change that parts it from the other moment."""
        if other.key in self.adventure.locations:
            return other._replace(adventure=self.adventure)
        return self._now()

    def image(self, name: str) -> str:
        """Embedded. It is refused with the cause, if the file is no picture."""
        if name not in self._images:
            self._images[name] = images.embedded(name, self.path.parent)
        return self._images[name]

    def shown_image(self, name: str) -> str:
        try:
            return self.image(name)
        except InvalidError:
            return ""

    @property
    def unsaved(self) -> bool:
        return self.adventure is not self._saved

    def save(self) -> None:
        if not self.unsaved:
            return
        try:
            self._back_up_hand_edits()
            adventures.write(self.path, CODEC.write(self.adventure))
        except FileError as error:
            self.problem = _("The host could not save the draft.") if self.is_remote else error.text
        else:
            self._saved, self._stamp, self.problem = self.adventure, file_stamp(self.path), ""

    def _back_up_hand_edits(self) -> None:
        """Comments, and what another program wrote meanwhile, would be lost without a copy."""
        found = _bytes_of(self.path)
        if found is None or found == readable_toml(CODEC.write(self._saved)).encode():
            return
        copy, number = self.path.with_name(f"{self.path.name}.bak"), 1
        while exists(copy) and _bytes_of(copy) != found:
            number += 1
            copy = self.path.with_name(f"{self.path.name}.bak{number}")
        replace_file(copy, found)
        self.told = _("The file as it was written by hand is kept as {name}.", name=copy.name)

    def follow_file(self) -> bool:
        """Take in what a text editor has saved, as a step that can be undone. True if it had."""
        stamp = file_stamp(self.path)
        if stamp in (self._stamp, None) or self.unsaved:
            return False
        self._stamp = stamp
        try:
            adventure = opened(self.game, self.path)
        except FileError as error:
            self.told = join((error.text, _("The editor goes on with what it had.")), " ")
            return True
        if adventure == self.adventure:
            return False
        key = self.key if self.key in adventure.locations else adventure.location[0].id
        self._step(adventure, key, None)
        self._saved, self.told = adventure, _("The file was changed, and has been read again.")
        return True
