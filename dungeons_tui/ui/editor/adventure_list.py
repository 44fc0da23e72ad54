"""The editor's first screen: the GM's own adventures, a new one, and the bundled ones to copy."""

from __future__ import annotations

from functools import partial
from itertools import count
from pathlib import Path

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.content.files import FileError, exists
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.model.adventure import FORMAT, Adventure, Handout, Location
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file, writing
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, map_marks
from dungeons_tui.ui.editor.draft import CODEC, Draft
from dungeons_tui.ui.editor.forms import locations
from dungeons_tui.ui.editor.forms.base import Prompt
from dungeons_tui.ui.editor.importing import file_picker
from dungeons_tui.ui.editor.screen import Editor
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Pick, confirm
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel


def _unused(name: str) -> Path:
    path = paths.save_path(name, adventures.own_folder())
    if exists(path):
        raise InvalidError(_("The name “{name}” is taken already.", name=name))
    return path


def _suggested(name: str) -> str:
    base = name[: paths.MAX_NAME - 4]
    names = (base if n == 1 else f"{base} {n}" for n in count(1))
    return next(one for one in names if not exists(paths.save_path(one, adventures.own_folder())))


class AdventureList(Browser):
    KEYS = keys.ADVENTURES
    HEADING = _("Adventure editor")
    ABOUT = _(
        "Adventures for DmD. Enter opens one of your own, or makes your own copy of a bundled one. "
        "Each is a text file, which can be changed in any text editor too."
    )

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self._bundled = adventures.bundled(game)
        self._peeked: dict[Path, Draft | Text] = {}
        self._own = adventures.own_adventures()

    def _list(self, at: Path | None = None) -> None:
        self._own = adventures.own_adventures()
        self._peeked = {path: one for path, one in self._peeked.items() if path in self._bundled}
        self.menu.sync()
        if at:
            self.menu.point_at(at)

    def on_screen_resume(self) -> None:
        self._list()
        self.redraw()

    def _peek(self, path: Path) -> Draft | Text:
        if path not in self._peeked:
            try:
                self._peeked[path] = Draft(self._game, path)
            except FileError as error:
                self._peeked[path] = error.text
        return self._peeked[path]

    def _title(self, path: Path) -> Text:
        found = self._peek(path) if path in self._bundled else None
        return found.adventure.name if isinstance(found, Draft) else paths.title_of(path)

    def rows(self) -> Rows:
        about = _("It is kept in {folder}", folder=str(adventures.own_folder()))
        return [
            Row("new", _("New adventure"), self._new, about=about),
            file_picker.row(self),
            *([Heading(_("Your adventures"))] if self._own else []),
            *(
                Row(one, self._title(one), partial(self._edit, one), subject=one)
                for one in self._own
            ),
            *([Heading(_("Bundled, to copy"))] if self._bundled else []),
            *(Row(one, self._title(one), self.action_copy, subject=one) for one in self._bundled),
        ]

    @property
    def _path(self) -> Path | None:
        return self.menu.current.subject if self.menu.current else None

    def key_enabled(self, key: common.Key) -> bool:
        if key in (keys.RENAME, keys.DELETE):
            return self._path in self._own
        if key in (keys.START, keys.COPY):
            return self._path is not None and isinstance(self._peek(self._path), Draft)
        return self._path is not None or key is not keys.OWN_MANAGE

    def explain(self, row: Row, width: int, height: int) -> Panel:
        if row.subject is None:
            return super().explain(row, width, height)
        say, found = self.app.say, self._peek(row.subject)
        if not isinstance(found, Draft):
            return Panel(prose(say(found), width, "bad"), say(row.label))
        adventure = found.adventure
        facts = (
            n_("{n} location", "{n} locations", len(adventure.location)),
            n_("{n} scene", "{n} scenes", len(adventure.scene)),
            _("level {level}", level=adventure.level),
        )
        lines = prose(say(join(facts, " · ")), width, "strong")
        lines += [*prose(say(adventure.about), min(width, 80)), []]
        lines += map_marks.picture(self.app, found, found.here, width, height - len(lines))
        return Panel(lines, say(adventure.name))

    async def _edit(self, path: Path) -> None:
        await self.open(Editor(Draft(self._game, path), partial(self._start, path)))

    async def _start(self, path: Path) -> None:
        from dungeons_tui.ui.screens.start.party_builder import Builder

        await self.open(Builder(self._game, str(path)))

    async def _new(self) -> None:
        def accept(typed: str) -> Callback:
            path, first = _unused(typed), Localized(self.app.say(_("First location")))
            here = locations.blank(edits.new_id(first, ()), first)
            adventures.write(
                path, CODEC.write(Adventure(FORMAT, Localized(paths.title_of(path)), (here,)))
            )
            self._list(path)
            return partial(self._edit, path)

        name = _suggested(self.app.say(_("My adventure")))
        await self.open(Prompt(_("New adventure"), _("Its name:"), accept, name, paths.MAX_NAME))

    async def action_start(self) -> None:
        if self._path and self.key_enabled(keys.START):
            await self.attempt(partial(self._start, self._path))

    async def action_copy(self) -> None:
        if (path := self._path) is None or not self.key_enabled(keys.COPY):
            return

        def accept(typed: str) -> Callback:
            to = _unused(typed)
            copied = Draft(self._game, path).adventure
            drawn: tuple[Location | Handout, ...] = (*copied.location, *copied.handout)
            if any(one.image for one in drawn) and (
                path.parent != to.parent
            ):  # its pictures are not beside the copy, so they go into it
                adventures.write(to, adventures.read(self._game, path).adventure or {})
            else:
                with writing(to):
                    replace_file(to, path.read_bytes())
            self._list(to)
            return partial(self._edit, to)

        name = _suggested(self.app.say(self._title(path)))
        await self.open(
            Prompt(keys.COPY.help, _("The name of the copy:"), accept, name, paths.MAX_NAME)
        )

    async def action_rename(self) -> None:
        if (path := self._path) is None or not self.key_enabled(keys.RENAME):
            return
        old = paths.title_of(path)

        def accept(typed: str) -> None:
            if typed == old:
                return
            found, to = self._peek(path), _unused(typed)
            with writing(to):
                path.rename(to)
            if isinstance(found, Draft) and found.adventure.name == Localized(old):
                draft = Draft(self._game, to)  # it was named after its file, and stays so
                draft.change(evolve(draft.adventure, name=Localized(paths.title_of(to))))
                draft.save()
            self._list(to)

        await self.open(Prompt(keys.RENAME.help, _("The new name:"), accept, old, paths.MAX_NAME))

    async def action_delete(self) -> None:
        if (path := self._path) is None or not self.key_enabled(keys.DELETE):
            return

        def delete() -> None:
            with writing(path):
                path.unlink(missing_ok=True)
            self._list()

        question = _(
            "Delete “{name}”? This cannot be undone. Campaigns that were begun with it go on.",
            name=paths.title_of(path),
        )
        await self.open(confirm(keys.DELETE.help, question, _("Yes, delete it"), delete))

    async def action_manage(self) -> None:
        callbacks = (
            (keys.START, self.action_start),
            (keys.RENAME, self.action_rename),
            (keys.COPY, self.action_copy),
            (keys.DELETE, self.action_delete),
        )
        if self._path:
            rows = [
                Row(key, key.help, callback) for key, callback in callbacks if self.key_enabled(key)
            ]
            await self.open(Pick(self._title(self._path), rows))
