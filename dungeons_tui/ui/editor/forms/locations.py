"""The list of locations, a new one, and the settings of one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.content import images
from dungeons_tui.engine.text import Localized, Text, _, join, tidy_text
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.authoring.map_generator import STYLES, Style
from dungeons_tui.games.dmd.map.tiles import MOST_CELLS
from dungeons_tui.games.dmd.model.adventure import MOST_SIGHT, OPEN_FIELD, Adventure, Location
from dungeons_tui.ui.editor import map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import TEXT_LIMIT, EditorPage, Form, Prompt, required
from dungeons_tui.ui.editor.forms.map_generator import MapGeneratorForm
from dungeons_tui.ui.editor.forms.scenes import scene_row
from dungeons_tui.ui.editor.keys import EXIT
from dungeons_tui.ui.editor.picture_editor import PictureEditor
from dungeons_tui.ui.keys import UNDO
from dungeons_tui.ui.toolkit.dialogs import Pick, confirm
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel

_BLANK_SIZE = (24, 18)  # the whole of it is seen on the smallest screen
_BLANK_STYLES: tuple[Style, ...] = ("hall", "field", "rock")
_VIEWS = {True: _("Top view"), False: _("Side view")}


def blank(key: str, name: Localized, style: Style = "hall") -> Location:
    return evolve(map_generator.generate(style, *_BLANK_SIZE, 0), id=key, name=name)


def new_location(
    page: Page, draft: Draft, joined: Callable[[Adventure, str], Adventure] | None = None
) -> Page:
    """Asks its name and then its kind, and goes there. `joined` links it to the adventure."""

    async def make(name: Localized, style: Style | None, then: Callable[[], Page] | None) -> None:
        key = edits.new_id(name, draft.adventure.locations)
        here = blank(key, name, style) if style else Location(key, name)
        adventure = edits.with_location(draft.adventure, here)
        draft.change(joined(adventure, key) if joined else adventure)
        if isinstance(page, EditorPage):
            page.back_to_the_map()
        draft.go(key)
        if then:
            await page.open(then())

    def named(typed: str) -> Callback:
        name = Localized(required(typed))
        rows = [
            *(Row(s, STYLES[s], partial(make, name, s, None)) for s in _BLANK_STYLES),
            Row(
                "random",
                _("A random map"),
                partial(make, name, "hall", partial(MapGeneratorForm, draft)),
            ),
            Row(
                "side",
                _("A side view: a picture and a description"),
                partial(make, name, None, partial(LocationForm, draft)),
            ),
        ]
        return lambda: page.open(Pick(name, rows))

    return Prompt(_("New location"), _("Its name:"), named)


def extent(here: Location) -> Text:
    return join(edits.size_of(here), "×") if here.rows else _VIEWS[False]


class Locations(EditorPage):
    HEADING = _("Locations")
    ABOUT = _("Enter goes to the highlighted location. Play begins in the first.")

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.menu.title = draft.adventure.name

    def on_mount(self) -> None:
        self.menu.sync()
        self.menu.point_at(self.draft.key)

    def rows(self) -> Rows:
        return [
            *(
                Row(one.id, one.name, partial(self._go, one), self.brief(extent(one)), subject=one)
                for one in self.draft.adventure.location
            ),
            Row(None, _("New location"), lambda: self.open(new_location(self, self.draft))),
        ]

    def _go(self, there: Location) -> None:
        self.back_to_the_map()
        self.draft.go(there.id)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, there = self.app.say, row.subject
        if there is None:
            advice = _("On the map, {key} adds one and links it too.", key=EXIT.name)
            return Panel(prose(say(advice), width, "quiet"))
        ways = [
            line
            for way in there.exit
            for line in map_marks.described(self.draft, say, way, width)[:1]
        ]
        text = [*ways, *prose(say(there.about), width)][: height // 2]
        drawn = map_marks.picture(self.app, self.draft, there, width, height - len(text) - 1)
        return Panel([*drawn, [], *text], say(there.name), say(there.id))


class LocationForm(Form[Location]):
    HEADING = _("Location")

    def fetch(self) -> Location:
        return self.draft.here

    def store(self, changes: dict[str, Any]) -> None:
        draft = self.draft
        if "name" in changes:
            at = draft.adventure.location.index(draft.here)
            adventure = edits.rename(draft.adventure, draft.key, changes["name"])
            draft.change(adventure, adventure.location[at].id)
        else:
            draft.edit(self.changed(changes))

    def rows(self) -> Rows:
        here, adventure = self.record, self.draft.adventure
        self.menu.title = here.name
        first = _("Play begins here already.") if adventure.location[0] is here else None
        only = _("The only location cannot be deleted.") if len(adventure.location) == 1 else None
        return [
            self.words("name", _("Its name"), needed=True),
            self.words("about", _("Description"), _("Told on the first arrival."), long=True),
            Row(
                "view",
                _("View"),
                self._turn,
                self.brief(_VIEWS[bool(here.rows)]),
                _("A top view is a grid. A side view is a picture, and has no cells."),
            ),
            *(self._top_rows() if here.rows else self._side_rows()),
            self.switch("comfort", _("Comfort"), _("The party can rest here.")),
            Heading(_("Scenes")),
            scene_row(self, "enter"),
            scene_row(self, "victory"),
            Heading(""),
            Row("first", _("Begin the adventure here"), self._begin_here, refusal=first),
            Row("remove", _("Delete the location"), self._remove, refusal=only),
        ]

    def _top_rows(self) -> Rows:
        here, draft = self.record, self.draft
        width, height = edits.size_of(here)

        def resize(across: int, down: int) -> None:
            draft.edit(edits.resize(here, across, down))

        edges = _("The right and bottom edges move.")
        return [
            self.number_row(
                width,
                partial(resize, down=height),
                Row("x", _("Width"), about=edges),
                1,
                MOST_CELLS,
            ),
            self.number_row(
                height, partial(resize, width), Row("y", _("Height"), about=edges), 1, MOST_CELLS
            ),
            self.number("sight", _("Sight"), 1, MOST_SIGHT, _("How far one sees here, in cells.")),
            Row(
                "entrance",
                _("Entrance"),
                self._show_entrance,
                self.brief(join(here.entrance, ",")),
                _("Where the heroes arrive. On the map, a puts it under the cursor."),
            ),
        ]

    def _side_rows(self) -> Rows:
        here = self.record
        grids: dict[str, Text] = {"": OPEN_FIELD.name}
        for key, one in self.draft.adventure.locations.items():
            if one.rows and (one is not OPEN_FIELD or here.battle_map == key):
                grids[key] = one.name
        image = _("in the file") if images.is_embedded(here.image) else here.image
        return [
            Row(
                "picture",
                _("Picture"),
                lambda: self.open(PictureEditor(self.draft)),
                about=_("Lines of text. An image is shown in their place."),
            ),
            Row("image", _("Image"), self._ask_image, self.brief(image), self._about_images()),
            self.choice("battle_map", _("Battles"), grids, _("Where its battles are fought.")),
        ]

    def _about_images(self) -> Text:
        folder = self.draft.path.parent
        shown = folder.name if self.draft.is_remote else str(folder)
        return _("The name of a PNG or JPEG file in {folder}", folder=shown)

    async def _ask_image(self) -> None:
        def accept(typed: str) -> None:
            self.draft.image(tidy_text(typed))
            self.change(image=tidy_text(typed))

        name = "" if images.is_embedded(self.record.image) else self.record.image
        await self.open(Prompt(_("Image"), self._about_images(), accept, name, TEXT_LIMIT))

    def _show_entrance(self) -> None:
        self.back_to_the_map()
        self.draft.go(self.draft.key)
        self.draft.told = _("Where the heroes arrive. On the map, a puts it under the cursor.")

    async def _turn(self) -> None:
        here = self.record

        def turn() -> None:
            fresh = Location(here.id, here.name) if here.rows else blank(here.id, here.name)
            edit = edits.with_new_map(here, fresh)
            self.draft.edit(edit.location)
            self.flash(edit.told)

        if here.rows:
            question = _("The map will be gone, but what is on it stays. Undo brings it back.")
            await self.open(confirm(_VIEWS[False], question, _("Yes, all the same"), turn))
        else:
            turn()

    def _begin_here(self) -> None:
        self.draft.change(edits.begin_in(self.draft.adventure, self.draft.key))

    def _remove(self) -> None:
        draft, name = self.draft, self.record.name
        adventure = edits.delete_location(draft.adventure, draft.key)
        draft.change(adventure, adventure.location[0].id)
        self.back_to_the_map()
        draft.go(draft.key)
        draft.told = _(
            "“{name}” is deleted, with the exits to it. {key} brings it back.",
            name=name,
            key=UNDO.name,
        )

    def preview(self, width: int, height: int) -> list[Line]:
        return map_marks.picture(self.app, self.draft, self.record, width, height)
