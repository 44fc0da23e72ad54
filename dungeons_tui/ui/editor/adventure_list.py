"""Lists the GM's own adventures, a new one, and the bundled ones to copy."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from dungeons_tui.campaign import adventures
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized, _, join, n_
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.model.adventure import FORMAT, Adventure, Handout, Location
from dungeons_tui.games.registry import load_game
from dungeons_tui.seat import adventures as reachable
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.ui.editor import keys, locations, map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.file_list import FileList
from dungeons_tui.ui.editor.importing import file_picker
from dungeons_tui.ui.editor.pack_list import PackList
from dungeons_tui.ui.editor.screen import Editor
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows


class AdventureList(FileList[Draft]):
    HEADING = _("Adventure editor")
    ABOUT = _(
        "Adventures for DmD. Enter opens one of your own, or makes your own copy of a bundled one. "
        "Each is a text file, which can be changed in any text editor too."
    )
    NEW, NEW_NAME, OWN = _("New adventure"), _("My adventure"), _("Your adventures")

    def __init__(self, game: AnyGame, session: Session | None = None) -> None:
        """Make the list. With a session, an adventure is started in that campaign."""
        super().__init__(game, adventures.own_folder(), adventures.bundled(game), session)

    def own_files(self) -> list[Path]:
        if self.session is None:
            return adventures.own_adventures()
        found = [] if self.session.files.refusal else reachable.available(self.session)
        return [path for path in found if path.parent == self.folder]

    def read(self, path: Path) -> Draft:
        return Draft(self.game, path, self.session)

    def create(self, path: Path) -> None:
        first = Localized(self.app.say(_("First location")))
        here = locations.blank(edits.new_id(first, ()), first)
        adventure = Adventure(FORMAT, Localized(paths.title_of(path)), (here,))
        adventures.write(path, PLAIN.write(adventure))

    def copy(self, path: Path, to: Path) -> None:
        """Copy an adventure. Pictures that would not be beside the copy go into it."""
        copied = self.read(path).adventure
        drawn: tuple[Location | Handout, ...] = (*copied.location, *copied.handout)
        if any(one.image for one in drawn) and path.parent != to.parent:
            adventures.write(to, adventures.read(self.game, path).adventure or {})
        else:
            super().copy(path, to)

    async def edit(self, path: Path) -> None:
        label = _("Play it in this campaign") if self.session else keys.START.help
        await self.open(Editor(self.read(path), partial(self._start, path), label))

    def rows(self) -> Rows:
        packs = partial(PackList, load_game(self.game.id), self.session)
        return [
            self.new_row(),
            file_picker.row(self, self.session),
            *self.file_rows(),
            Heading(""),
            Row("packs", PackList.HEADING, lambda: self.open(packs()), about=PackList.ABOUT),
        ]

    def summary(self, found: Draft, width: int, height: int) -> list[Line]:
        say, adventure = self.app.say, found.adventure
        facts = (
            n_("{n} location", "{n} locations", len(adventure.location)),
            n_("{n} scene", "{n} scenes", len(adventure.scene)),
            _("level {level}", level=adventure.level),
        )
        lines = prose(say(join(facts, " · ")), width, "strong")
        lines += [*prose(say(adventure.about), min(width, 80)), []]
        return lines + map_marks.picture(self.app, found, found.here, width, height - len(lines))

    async def _start(self, path: Path) -> None:
        if self.session is None:
            from dungeons_tui.ui.screens.start.party_builder import Builder

            await self.open(Builder(self.game, str(path)))
            return
        await self.session.revise(reachable.from_file(self.session, path))
        with self.app.batch_update():
            while not isinstance(self.app.screen, CampaignPage):
                self.app.pop_screen()

    async def action_start(self) -> None:
        if self.path and self.key_enabled(keys.START):
            await self.attempt(partial(self._start, self.path))
