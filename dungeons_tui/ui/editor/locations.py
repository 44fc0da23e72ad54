"""Lists the locations, and offers a new one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.authoring.map_generator import STYLES, Style
from dungeons_tui.games.dmd.model.adventure import Adventure, Location
from dungeons_tui.ui.editor import map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import EditorPage, FormMaker
from dungeons_tui.ui.editor.forms.map_generator import MapGeneratorForm
from dungeons_tui.ui.editor.keys import EXIT
from dungeons_tui.ui.editor.prompts import name_prompt
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Panel

_BLANK_SIZE = (24, 18)  # the whole of it is seen on the smallest screen
_BLANK_STYLES: tuple[Style, ...] = ("hall", "field", "rock")
VIEWS = {True: _("Top view"), False: _("Side view")}


def blank(key: str, name: Localized, style: Style = "hall") -> Location:
    return evolve(map_generator.generate(style, *_BLANK_SIZE, 0), id=key, name=name)


def new_location(
    page: Page,
    draft: Draft,
    form_at: FormMaker,
    joined: Callable[[Adventure, str], Adventure] | None = None,
) -> Page:
    """Asks its name and then its kind, and goes there. `joined` links it to the adventure."""

    async def make(name: Localized, style: Style | None, then: Callable[[], Page] | None) -> None:
        key = edits.new_id(name, draft.adventure.locations)
        here = blank(key, name, style) if style else Location(key, name)
        adventure = edits.with_location(draft.adventure, here)
        draft.replace(joined(adventure, key) if joined else adventure)
        if isinstance(page, EditorPage):
            page.back_to_the_map()
        draft.go(key)
        if then:
            await page.open(then())

    def named(typed: str) -> Callback:
        name = Localized(typed)
        random = partial(make, name, "hall", partial(MapGeneratorForm, draft))
        side = partial(make, name, None, lambda: form_at(draft, draft.address))
        rows = [
            *(Row(s, STYLES[s], partial(make, name, s, None)) for s in _BLANK_STYLES),
            Row("random", _("A random map"), random),
            Row("side", _("A side view: a picture and a description"), side),
        ]
        return lambda: page.open(Pick(name, rows))

    return name_prompt(_("New location"), named)


def extent(here: Location) -> Text:
    return join(edits.size_of(here), "×") if here.rows else VIEWS[False]


class Locations(EditorPage):
    HEADING = _("Locations")
    ABOUT = _("Enter goes to the highlighted location. Play begins in the first.")

    def __init__(self, draft: Draft, form_at: FormMaker) -> None:
        super().__init__(draft)
        self._form_at = form_at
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
            Row(
                None, _("New location"), self.opening(new_location, self, self.draft, self._form_at)
            ),
        ]

    def place(self) -> Location | None:
        """Return no place for a location's row, which draws its own."""
        return None if (row := self.menu.current) and row.subject else super().place()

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
