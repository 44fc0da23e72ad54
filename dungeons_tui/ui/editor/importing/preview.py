"""Shows what an imported file would become, to look at before it is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.background import in_thread
from dungeons_tui.content.files import exists
from dungeons_tui.engine.errors import DungeonsError, InvalidError
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.compendium import Compendium, Kind
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.registry import load_game
from dungeons_tui.importers import worker
from dungeons_tui.importers.monsters.preview import creature_facts
from dungeons_tui.importers.report import CHANGES, Imported, Remark
from dungeons_tui.seat.files import free_name
from dungeons_tui.seat.local import Session, files_of
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import figure_of
from dungeons_tui.ui.editor import map_marks
from dungeons_tui.ui.editor.prompts import Prompt
from dungeons_tui.ui.games.dmd.creature_info import ART
from dungeons_tui.ui.games.dmd.gm_page import GmPage
from dungeons_tui.ui.games.dmd.keys import STEPS
from dungeons_tui.ui.games.dmd.map.marks import EXIT, NOTE, Mark
from dungeons_tui.ui.games.dmd.map.top_view import TopView, nearest_cell
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_SUBJECTS_AT_A_GLANCE, _SUBJECTS_IN_FULL = 2, 60
_MOST_FIGURES = 4
_WAYS = {key: way for key, way in STEPS.items() if not key.isdigit()}
_LOOK = Key("move", tuple(_WAYS), "←↓↑→ hjkl", _("Move the cursor"), _("look"), parts=keys.LETTERS)
_REPORT = _("What was changed")


def _around_the_entrance(here: Location, width: int, lines: int) -> Location:
    """Crop a map to what fits at a pixel a cell. Any smaller, and thin walls would vanish."""
    (x, y), height = here.entrance, 2 * lines
    left = max(0, min(x - width // 2, len(here.rows[0]) - width))
    top = max(0, min(y - lines, len(here.rows) - height))
    rows = (row[left : left + width] for row in here.rows[top : top + height])
    return Location(here.id, here.name, map="\n".join(rows), entrance=(x - left, y - top))


def _marks_of(here: Location) -> dict[Cell, Mark]:
    notes, exits = {note.at: NOTE for note in here.note}, {way.at: EXIT for way in here.exit}
    return {**notes, **exits, here.entrance: map_marks.ENTRANCE}


class MapView(Page):
    KEYS = (_LOOK, keys.BACK)
    HEADING = _("The imported map")
    ABOUT = _("The map as the GM will see it. @ is where the party begins, and § is a note.")

    def __init__(self, here: Location) -> None:
        super().__init__()
        self._here, self._at, self._top_view = here, here.entrance, TopView()
        self._marks = _marks_of(here)

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield Pane(self._map, id="map", classes="boxed", scroller=self._fit_map)

    def _fit_map(self, width: int, height: int) -> None:
        self._top_view.follow(self._here.rows, self._at, (width, max(1, height - 2)))

    def _map(self, width: int, height: int) -> Panel:
        here, say, (x, y) = self._here, self.app.say, self._at
        notes = (note.text for note in here.note if note.at == self._at)
        told = join((tiles.TILES[here.rows[y][x]].name, *notes), " § ")
        lines = self._top_view.draw(
            here.rows, self._marks, {self._at: "cursor"}, colourful=self.app.colourful
        )
        lines += [[]] * (height - 2 - len(lines))
        return Panel(lines + prose(say(told), width, "gold"), say(here.name), f"{x},{y}", True)

    def action_move(self, key: str) -> None:
        (x, y), (right, down) = self._at, _WAYS[key]
        self._at = nearest_cell(self._here.rows, x + right, y + down)


class Preview(Browser):
    RUNS_ON = True
    HEADING = _("Import: preview")
    ABOUT = _(
        "What the file would become, and what was defaulted, approximated or skipped. "
        "Nothing is written until you save it."
    )

    def __init__(
        self, source: Path | str, title: Text, session: Session | None, saved: Callable[[], None]
    ) -> None:
        """Make the preview. `source` is a file, or a pasted text."""
        super().__init__()
        self._source, self._session, self._saved = source, session, saved
        self._book: Compendium = (session.game if session else load_game("dmd")).content.book
        self._state: Text = _("Reading {name}…", name=title)
        self.imported: Imported | None = None
        self._rows: Rows = [Row("back", _("Go back"), self.close)]
        self.menu.title = title

    def on_mount(self) -> None:
        self.run_worker(self._read())  # it is cancelled if the page is left

    async def _read(self) -> None:
        try:
            imported = await worker.convert(self._source, self._book.names)
        except DungeonsError as error:
            self._state = error.text
        else:
            self._book = self._book.extended(imported.entries)
            self._rows = await in_thread(lambda: [*self._listed(imported)])
            self.imported = imported
        self.redraw()

    def save_label(self, imported: Imported) -> Text:
        if imported.locations:
            return _("Save as an adventure…")
        return _("Save and add to this game…") if self._session else _("Save as a pack…")

    def _listed(self, imported: Imported) -> Iterator[Row | Heading]:
        yield Row("save", self.save_label(imported), partial(self.choose_save, imported))
        report = partial(self._report, imported.remarks, _SUBJECTS_IN_FULL)
        number = [(str(len(imported.remarks)), "quiet")]
        yield Row("report", _REPORT, lambda: self.open(GmPage(_REPORT, report)), number)
        for n, here in enumerate(imported.locations, 1):
            look = join((_("Look at the map"), n if len(imported.locations) > 1 else ""), " ")
            yield Row(here.id, look, partial(self._look, here), subject=here)
        if imported.entries.creature:
            yield Heading(_("Creatures"), _("level, HP"))
        for kind in imported.entries.creature:
            value = [(f"{kind.level:>3} {kind.hp:>4}", "quiet")]
            yield Row(kind.id, kind.name, value=value, subject=kind)

    def rows(self) -> Rows:
        return self._rows

    def key_enabled(self, key: Key) -> bool:
        row = self.menu.current
        return bool(row and row.choose) if key is keys.CHOOSE else super().key_enabled(key)

    async def _look(self, here: Location) -> None:
        await self.open(MapView(here))

    def _report(self, remarks: list[Remark], most: int, width: int, _height: int) -> list[Line]:
        say, lines = self.app.say, []
        for change, heading in CHANGES.items():
            if some := [one for one in remarks if one.change == change]:
                lines += prose(say(heading), width, "gold")
                for one in some:
                    lines += prose("· " + say(one.told(most)), min(width, 100), indent=2)
                lines.append([])
        return lines or prose(say(_("Everything carried over as it is.")), width, "good")

    def creature_panel(self, imported: Imported, kind: Kind, width: int) -> Panel:
        say, facts = self.app.say, creature_facts(self._book, kind)
        lines = [line for fact in facts for line in prose(say(fact), width, indent=2)]
        lines += [[], *prose(say(kind.about), width, "quiet"), []]
        own = [one.about(kind.name.en) for one in imported.remarks if kind.name.en in one.subjects]
        return Panel(lines + self._report(own, 0, width, 0), say(kind.name))

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, imported = self.app.say, self.imported
        if imported is None:
            return Panel(prose(say(self._state), width, "strong"))
        if isinstance(row.subject, Kind):
            return self.creature_panel(imported, row.subject, width)
        lines = [*prose(say(imported.summary), width, "strong"), []]
        report = self._report(imported.remarks, _SUBJECTS_AT_A_GLANCE, width, height)
        if imported.locations and row.key != "report":
            here = row.subject or imported.locations[0]
            room = (width, max(1, height - len(lines)))
            whole = map_marks.whole_map(self.app, here, _marks_of(here), *room)
            cropped = _around_the_entrance(here, *room)
            lines += whole or map_marks.miniature(cropped, *room, self.app.solid)
            lines += [[], *report] if len(lines) + len(report) < height else []
        else:
            lines += report
        return Panel(lines, imported.name)

    def excerpt(self, row: Row, width: int) -> list[Line]:
        facts = creature_facts(self._book, row.subject) if isinstance(row.subject, Kind) else ()
        return [line for fact in facts for line in prose(self.app.say(fact), width, indent=2)]

    def backdrop(self, width: int, height: int) -> list[Line]:
        kinds = self.imported.entries.creature[:_MOST_FIGURES] if self.imported else ()
        figures = [figure_of(ART, one.picture) for one in kinds]
        return line_up(figures, width, height, self.app.solid) if figures else []

    def _folder(self, imported: Imported) -> Path:
        own = adventures.own_folder() if imported.locations else packs.own_folder()
        return files_of(self._session).folder(own)

    def free_name(self, imported: Imported) -> str:
        return free_name(imported.name, self._folder(imported))

    async def choose_save(self, imported: Imported) -> None:
        accept, name = partial(self.save, imported), self.free_name(imported)
        await self.open(Prompt(_("Save as"), _("Its name:"), accept, name, paths.MAX_NAME))

    def save(self, imported: Imported, name: str) -> Callback:
        if exists(path := paths.save_path(name, self._folder(imported))):
            raise InvalidError(_("The name “{name}” is taken already.", name=name))
        replace_file(path, imported.toml.encode())
        told: Text = _("Saved as “{name}”. Choose it when you begin a campaign.", name=name)
        if self._session and not imported.locations:
            return partial(self._add, self._session, imported, path, name)
        if self._session:
            told = _("Saved as “{name}”. Begin it from “Adventures”, in the menu.", name=name)
        return partial(self._leave, told)

    async def _add(self, session: Session, imported: Imported, path: Path, name: str) -> None:
        self.flash(_("Reading {name}…", name=name))
        self.redraw()
        try:
            await session.add_pack(path)
        except DungeonsError as error:
            cause = self.app.explain(error)
            told = _("Saved as “{name}”, but not added: {cause}.", name=name, cause=cause)
            await self._leave(told, alarm=True)
        else:
            await self.added(imported, name)

    async def added(self, imported: Imported, name: str) -> None:
        await self._leave(_("The creatures of “{name}” can be added now.", name=name))

    async def _leave(self, told: Text, *, alarm: bool = False) -> None:
        self.close()
        self._saved()
        if isinstance(page := self.app.screen, Page):
            page.flash("" if alarm else told)
            if alarm:
                await page.alert(told)
