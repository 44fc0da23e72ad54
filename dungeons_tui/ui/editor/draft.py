"""Holds an adventure that is being edited, and where the GM is in it."""

from __future__ import annotations

from pathlib import Path

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.authored_file import AuthoredFile, Table
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.files import FileError, file_stamp
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.addresses import Address
from dungeons_tui.games.dmd.authoring.trials import LIVE, Party
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Adventure, Location
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.editor.document import Document, Moment


class Draft(Document[Adventure]):
    def __init__(self, game: AnyGame, path: Path, session: Session | None = None) -> None:
        """Make a draft. With a session, that campaign's party tries the draft."""
        super().__init__(game, path)
        self.party, self._partys_book = Party(), self.compendium
        self.resizes_top_left = False
        if session:
            self.is_remote, self._partys_book = session.remote, session.view.content.book
            heroes = tuple(session.view.world.party)
            self.party = Party(LIVE, live=heroes) if heroes else Party()
        self.go(self.adventure.location[0].id)

    def _book_with(self, adventure: Adventure) -> Compendium:
        return self.compendium.without(adventure).extended(adventure)

    def _read(self) -> tuple[Adventure, Compendium]:
        adventure = PLAIN.read(adventures.as_written(self.game, self.path), Adventure)
        return adventure, self._book_with(adventure)

    def as_table(self, root: Adventure) -> Table:
        table: Table = PLAIN.write(root)
        return table

    def _means(self, table: Table) -> bool:
        tidy, problems = self.game.rules.tidy_adventure(dict(table))
        return not problems and PLAIN.read(tidy, Adventure) == self.root

    @property
    def adventure(self) -> Adventure:
        return self.root

    @property
    def trial_compendium(self) -> Compendium:
        """Return the compendium with whatever a campaign's heroes have brought from elsewhere."""
        return self._partys_book.without(self.root)

    @property
    def here(self) -> Location:
        return self.adventure.locations[self.key]

    @property
    def address(self) -> Address:
        """Return the address of the present location."""
        return "location", [one.id for one in self.root.location].index(self.key)

    def go(self, key: str) -> None:
        self.key = key
        self.cursor = self.here.entrance if self.here.rows else NOWHERE

    def point(self, x: int, y: int) -> None:
        width, height = edits.size_of(self.here)
        self.cursor = (min(max(0, x), width - 1), min(max(0, y), height - 1))

    def replace(self, root: Adventure, stroke: object = None) -> None:
        self._go_on(edits.validated(self.compendium, root, self.root), stroke)

    def _go_on(self, adventure: Adventure, stroke: object) -> None:
        """Go on with a changed adventure.

        If the present location has a new id or is gone, the GM is at its place in the list.
        """
        places, key = adventure.location, self.key
        if all(one.id != key for one in places):
            key = places[min(int(self.address[1]), len(places) - 1)].id
        self._step(Moment(adventure, self._book_with(adventure), (key, self.cursor)), stroke)

    def edit(self, here: Location, stroke: object = None) -> None:
        self.replace(edits.with_location(self.adventure, here), stroke)

    def paint(self, edit: edits.Edit, stroke: object = None) -> None:
        """Paint cannot make an adventure unsound, and must keep up with a held key."""
        painted = edits.with_location(self.adventure, edit.location)
        self._step(self._now()._replace(root=painted), stroke)
        self.told = edit.told

    def _now(self) -> Moment:
        return Moment(self.root, self.book, (self.key, self.cursor))

    def _enter(self, moment: Moment) -> None:
        self.root, (self.key, cursor) = moment.root, moment.spot
        self.point(*cursor)
        super()._enter(moment)

    def _beside(self, other: Moment) -> Moment:
        """Return the present, at the place of the change that parts it from the other moment."""
        there = other.spot[0] in self.adventure.locations
        return self._now()._replace(spot=other.spot) if there else self._now()

    def follow_file(self) -> bool:
        """Take in what a text editor has saved, as a step that can be undone. True if it had."""
        stamp = file_stamp(self.path)
        if stamp in (self._file.stamp, None) or self.unsaved:
            return False
        self._file.stamp, file = stamp, AuthoredFile(self.path)
        try:
            adventure, _book = self._read()
        except FileError as error:
            cause = "" if self.is_remote else error.text
            self.told = join((cause, _("The editor goes on with what it had.")), " ")
            return True
        self._file = file
        if adventure == self.adventure:
            return False
        self._go_on(adventure, None)
        self._saved, self.told = adventure, _("The file was changed, and has been read again.")
        return True
