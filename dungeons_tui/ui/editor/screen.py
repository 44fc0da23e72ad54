"""Defines the editor's main screen: the map of one location, or its picture."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Location, Lock, Scene
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.ui import keys as common
from dungeons_tui.ui.editor import keys, locations, map_marks, trying
from dungeons_tui.ui.editor.cell_picker import cells_between
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.fight_forecast import FightForecast
from dungeons_tui.ui.editor.forms.map_generator import MapGeneratorForm
from dungeons_tui.ui.editor.forms.record import RecordForm
from dungeons_tui.ui.editor.outline import OutlinePage
from dungeons_tui.ui.editor.palette import Brushes
from dungeons_tui.ui.editor.placing import Placer
from dungeons_tui.ui.editor.saving import IdleSaver, leave
from dungeons_tui.ui.editor.sidebar import sidebar
from dungeons_tui.ui.games.dmd.keys import WAYS
from dungeons_tui.ui.games.dmd.map.marks import Mark, Tint, label_of
from dungeons_tui.ui.games.dmd.map.side_view import centred
from dungeons_tui.ui.games.dmd.map.top_view import TopView
from dungeons_tui.ui.keys import PANS
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import centre_vertically, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import Pane, Panel

Mode = Literal["", "pen", "rectangle", "room", "carry", "palette"]

# What works in each mode, besides moving and Enter.
_IN_MODE: dict[Mode, tuple[Key, ...]] = {
    "pen": (keys.PEN, *keys.BRUSHES),
    "rectangle": (keys.CANCEL, keys.RECTANGLE, *keys.BRUSHES),
    "room": (keys.CANCEL, keys.ROOM),
    "carry": (keys.CANCEL, keys.CARRY),
    "palette": (keys.PALETTE, *keys.BRUSHES),
}
_CLOSE = _("Close the editor")


class Editor(Page):
    KEYS = keys.EDITOR
    HEADING = _("Adventure editor")
    ABOUT = _(
        "Paint the map with a brush, and put creatures and things on it. Enter lists all that can "
        "be done on a cell, and Esc the rest. Every change is saved and can be undone. On the map: "
        "@ entrance, »» exit, ! goods, ^^ trap, § note, Go an enemy, GO an ally, go a hidden "
        "creature. Tinted cells set a scene off."
    )

    def __init__(
        self,
        draft: Draft,
        start: Callback,
        start_label: Text = keys.START.help,
        leave_label: Text = _CLOSE,
    ) -> None:
        """Make the editor.

        `start` begins a campaign with this adventure, or applies it to a running one.
        """
        super().__init__()
        self.draft, self._start, self._start_label = draft, start, start_label
        self._leave_label = leave_label
        self._saver, self._forecast = IdleSaver(self, draft), FightForecast(self, draft)
        draft.changed = self._changed
        self._top_view, self._palette, self._placer = TopView(), Brushes(), Placer(self, draft)
        self._mode: Mode = ""
        self._corner = NOWHERE
        self._carried: MapObject | None = None
        self._stroke = object()
        self._refusal: Text = ""
        self._marks: dict[Cell, Mark] = {}
        self._marked: object = None
        self._areas: dict[Cell, Tint] = {}

    # Drawing

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(id="bench"):
            yield Pane(self._map, id="map", classes="boxed", scroller=self._fit_map)
            with Container(id="side"):
                yield self._palette
                yield Pane(self._sidebar, id="cell", classes="boxed")

    def prepare(self) -> None:
        self._forecast.follow()
        self._palette.active = self._mode == "palette"
        if self._palette.display != bool(self.draft.here.rows):
            self._palette.display = bool(self.draft.here.rows)

    def titles(self) -> tuple[Text, Text]:
        state = _("Not saved") if self.draft.problem else self.draft.forecast or self.HEADING
        return self.draft.adventure.name, state

    def _shape(self) -> edits.Edit:
        """Return the location with the rectangle that is being drawn."""
        here, cursor = self.draft.here, self.draft.cursor
        if self._mode == "rectangle":
            return edits.paint(here, self._corner, cursor, self._palette.brush)
        return edits.room(here, self._corner, cursor) if self._mode == "room" else edits.Edit(here)

    def _map(self, width: int, height: int) -> Panel:
        draft, say, here = self.draft, self.app.say, self.draft.here
        title, caption = say(here.name), say(locations.extent(here))
        if not here.rows:
            return self._side_view(here, width, height)._replace(title=title, caption=caption)
        marks, tints = self._marks, dict[Cell, Tint]({**self._areas, draft.cursor: "cursor"})
        if self._carried:
            marks = {**marks, draft.cursor: map_marks.mark_of(draft, say, self._carried)}
        elif self._mode in ("rectangle", "room"):
            tints.setdefault(self._corner, "path")
        rows = self._shape().location.rows
        lines = self._top_view.draw(rows, marks, tints, colourful=self.app.colourful)
        return Panel(lines, title, caption, self._mode != "palette")

    def _fit_map(self, width: int, height: int) -> None:
        draft, say, here = self.draft, self.app.say, self.draft.here
        if not here.rows:
            return
        self._top_view.follow(here.rows, draft.cursor, (width, height))
        held = (here.entrance, say, draft.adventure.creature, here.creature, here.structure)
        areas = [one.area for one in self._area_scenes()]
        marked = (*held, here.cache, here.exit, here.lock, here.note, here.trap, areas)
        if marked != self._marked:
            self._marked, self._marks = marked, map_marks.marks_of(draft, say, here)
            self._areas = {cell: "reach" for area in areas for cell in cells_between(*area)}

    def _area_scenes(self) -> list[Scene]:
        draft = self.draft
        return [one for one in draft.adventure.scene if one.area and one.location == draft.key]

    def action_zoom(self, step: int) -> None:
        self._top_view.zoom(step)

    def action_pan(self, key: str) -> None:
        self._top_view.pan(*PANS[key])

    def on_pane_pointed(self, click: Pane.Pointed) -> None:
        """Move the cursor to a clicked cell. A second click there is Enter."""
        cell = self._top_view.cell_at(click.column, click.line)
        if click.pane.id == "map" and self.draft.here.rows and cell:
            if cell == self.draft.cursor:
                self.app.simulate_key("enter")
            self.draft.cursor = cell
            self.redraw()

    def _side_view(self, here: Location, width: int, height: int) -> Panel:
        say = self.app.say
        empty = _(
            "A side view. Its picture and description are in the location's settings: {key}.",
            key=keys.SETTINGS.name,
        )
        text = prose(say(here.about), width)[: height // 2] or prose(say(empty), width, "quiet")
        drawn = map_marks.picture(self.app, self.draft, here, width, height - len(text) - 1)
        lines = [*drawn, [], *centred(text, width)]
        return Panel(centre_vertically(lines, height), active=True)

    def _advice(self) -> Text:
        if self._mode in ("rectangle", "room"):
            sides = (abs(a - b) + 1 for a, b in zip(self._corner, self.draft.cursor, strict=True))
            return _("{size}. Go to the opposite corner and press Enter.", size=join(sides, "×"))
        advice: dict[Mode, Text] = {
            "pen": _("The pen is down: every step paints. Enter lifts it."),
            "carry": _("Go to its new cell and press Enter."),
            "palette": _("The arrows choose a brush, and Enter takes it."),
        }
        return advice.get(self._mode, "")

    def _sidebar(self, width: int, height: int) -> Panel:
        say, draft = self.app.say, self.draft
        news = prose(say(self._refusal or draft.problem), width, "bad")
        news += prose(say(draft.told), width, "gold") + prose(say(self._advice()), width, "magic")
        return sidebar(draft, say, news, self.key_enabled, width, height)

    # Which keys work

    def _under_cursor(self) -> list[MapObject]:
        return edits.things_at(self.draft.here, self.draft.cursor)

    def _movable(self) -> MapObject | None:
        return next((one for one in self._under_cursor() if not isinstance(one, Lock)), None)

    def key_enabled(self, key: Key) -> bool:
        if self._mode:
            return key is keys.FINISH or key in keys.MOVES or key in _IN_MODE[self._mode]
        if key is common.UNDO or key is common.REDO:
            return bool(self.draft.past if key is common.UNDO else self.draft.future)
        if key is keys.AGAIN:
            return self._placer.last is not None
        if key is keys.TRAP:
            return bool(self.draft.here.rows)
        if key in (keys.CELL, keys.MENU, *keys.ADDING, *keys.SCREENS):
            return True
        if not self.draft.here.rows or key in (keys.FINISH, keys.CANCEL):
            return False
        if key is keys.CARRY:
            return self._movable() is not None
        return key is not keys.ERASE or bool(self._under_cursor())

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        """Drop a key that the footer would not offer now."""
        if await super().intercept(event):
            return True
        assert isinstance(event, events.Key)
        self._refusal = self.draft.told = ""
        if not self._mode and self.draft.follow_file():
            return event.key not in common.QUIT.keys  # the key was meant for the old map
        meant = [key for key in self.KEYS if event.key in key.keys]
        return bool(meant) and event.key != "escape" and not any(map(self.key_enabled, meant))

    async def attempt(self, callback: Callable[[], Awaitable[None] | None]) -> None:
        """Do something that may be refused, and say why beside the map, where it costs no key."""
        try:
            await maybe_await(callback())
        except DungeonsError as error:
            self._refusal = error.text

    # Painting

    def action_step(self, key: str) -> None:
        draft, (right, down) = self.draft, WAYS[key]
        if self._mode == "palette":
            self._palette.step((right, down))
            return
        was = draft.cursor
        draft.point(was[0] + right, was[1] + down)
        if self._mode == "pen":
            start = draft.cursor if right and down else was
            edit = edits.paint(draft.here, start, draft.cursor, self._palette.brush)
            draft.paint(edit, self._stroke)

    def action_paint(self, stroke: object = None) -> None:
        draft, cell = self.draft, self.draft.cursor
        draft.paint(edits.paint(draft.here, cell, cell, self._palette.brush), stroke)

    def action_door(self) -> None:
        self.draft.paint(edits.next_door(self.draft.here, self.draft.cursor))

    async def _toggle(self, mode: Mode) -> None:
        if self._mode:
            await self._finish()
        else:
            self._mode, self._corner = mode, self.draft.cursor

    async def _finish(self) -> None:
        if self._carried:
            await self.attempt(self._put_down)
            return
        if self._mode in ("rectangle", "room"):
            self.draft.paint(self._shape())
        self._mode = ""

    async def action_pen(self) -> None:
        await self._toggle("pen")
        if self._mode:
            self._stroke = object()
            self.action_paint(self._stroke)

    async def action_rectangle(self) -> None:
        await self._toggle("rectangle")

    async def action_room(self) -> None:
        await self._toggle("room")

    async def action_palette(self) -> None:
        await self._toggle("palette")

    def action_turn_brush(self, step: int) -> None:
        self._palette.turn(step)

    def action_wall(self) -> None:
        self._palette.brush = tiles.WALL

    def action_floor(self) -> None:
        self._palette.brush = tiles.FLOOR

    # Things

    async def action_add(self) -> None:
        await self.attempt(self._placer.creature)

    async def action_item(self) -> None:
        await self.attempt(self._placer.item)

    async def action_structure(self) -> None:
        await self.attempt(self._placer.structure)

    async def action_trap(self) -> None:
        await self.attempt(self._placer.trap)

    async def action_note(self) -> None:
        await self.attempt(self._placer.note)

    async def action_exit(self) -> None:
        await self.attempt(self._placer.exit)

    async def action_repeat(self) -> None:
        await self.attempt(self._placer.again)

    async def action_entrance(self) -> None:
        def move() -> None:
            draft = self.draft
            draft.edit(edits.set_entrance(draft.here, draft.cursor))
            draft.told = _("The entrance is moved. {key} puts it back.", key=common.UNDO.name)

        await self.attempt(move)

    def action_target(self) -> None:
        here, cursor = self.draft.here, self.draft.cursor
        cells = sorted({here.entrance, *(one.at for one in edits.things(here))})
        self.draft.point(*next((cell for cell in cells if cell > cursor), cells[0]))

    async def action_carry(self) -> None:
        if not self._mode:
            self._carried = self._movable()
        await self._toggle("carry")

    def _put_down(self) -> None:
        assert self._carried
        self.draft.edit(edits.alter(self.draft.here, self._carried, at=self.draft.cursor))
        self._mode, self._carried = "", None

    async def action_remove(self) -> None:
        def erase() -> None:
            draft, thing = self.draft, self._under_cursor()[0]
            draft.edit(edits.erase(draft.here, thing))
            draft.told = _("Erased: {name}.", name=map_marks.name_of(draft, thing))

        await self.attempt(erase)

    def action_undo(self) -> None:
        self.draft.undo()

    def action_redo(self) -> None:
        self.draft.redo()

    # Menus

    def _key_rows(self, *wanted: Key) -> list[Row]:
        return [
            Row(key, key.help, getattr(self, f"action_{key.action}"))
            for key in wanted
            if self.key_enabled(key)
        ]

    def _thing_row(self, thing: MapObject) -> Row:
        async def edit() -> None:
            if thing.at != NOWHERE:
                self.draft.point(*thing.at)
            await self._placer.edit(thing)

        place = self.app.say(join(thing.at, ",")) if thing.at != NOWHERE else ""
        mark = label_of(map_marks.mark_of(self.draft, self.app.say, thing))
        return Row(
            id(thing), map_marks.name_of(self.draft, thing), edit, [(f"{place} ", "quiet"), mark]
        )

    def _scene_row(self, scene: Scene) -> Row:
        address = ("scene", self.draft.adventure.scene.index(scene))
        label = join((_("Scene"), scene.id), ": ")
        return Row(address, label, lambda: self.open(RecordForm(self.draft, address)))

    async def action_choose(self) -> None:
        if self._mode:
            await self._finish()
            return
        here, cell, things = self.draft.here, self.draft.cursor, self._under_cursor()
        rows = [self._thing_row(thing) for thing in things]
        if here.rows and not edits.refusal(here, Lock(cell)):
            rows.append(Row("lock", _("Its key and difficulty"), self._placer.lock))
        rows += [self._scene_row(s) for s in self._area_scenes() if cell in cells_between(*s.area)]
        rows += self._key_rows(keys.CARRY, keys.ERASE, *keys.ADDING)
        if here.rows:
            rows.append(Row("scene", _("Add a scene for stepping here"), self._placer.scene))
        rows += self._key_rows(*keys.DRAWING)
        rows += [] if here.rows else self._key_rows(keys.SETTINGS)
        ground = tiles.TILES[edits.sign_at(here, cell)].name if here.rows else here.name
        await self.open(Pick(ground, rows))

    async def action_back(self) -> None:
        if self._mode:
            self._mode, self._carried = "", None
            return
        draft = self.draft
        things = [self._thing_row(thing) for thing in edits.things(draft.here)]
        listed = partial(Pick, draft.here.name, things)
        rows = [
            *self._key_rows(*keys.SCREENS),
            *([Row("all", _("All that is here"), lambda: self.open(listed()))] if things else []),
            Row("party", _("The test party"), lambda: self.open(trying.TestPartyForm(draft))),
            *self._key_rows(common.UNDO, common.REDO),
            Row("start", self._start_label, partial(leave, self, draft, self._start)),
            Row("leave", self._leave_label, partial(leave, self, draft, self.close)),
        ]
        await self.open(Pick(draft.adventure.name, rows))

    async def action_locations(self) -> None:
        await self.open(locations.Locations(self.draft, RecordForm))

    async def action_settings(self) -> None:
        await self.open(RecordForm(self.draft, self.draft.address))

    async def action_outline(self) -> None:
        await self.open(OutlinePage(self.draft, RecordForm))

    async def action_contents(self) -> None:
        await self.open(RecordForm(self.draft, ()))

    async def action_try(self) -> None:
        await self.attempt(partial(trying.try_draft, self, self.draft))

    async def action_generate(self) -> None:
        await self.open(MapGeneratorForm(self.draft))

    # Saving

    def _changed(self) -> None:
        self._saver.restart()
        self._forecast.follow()

    def save_before_exit(self) -> None:
        self.draft.save()

    def on_unmount(self) -> None:
        self.save_before_exit()

    async def action_quit(self) -> None:
        await leave(self, self.draft, self.app.exit)
