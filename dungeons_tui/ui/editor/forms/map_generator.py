"""Shows a random map, seen before it is taken."""

from __future__ import annotations

from functools import lru_cache
from random import randrange
from typing import Any

from attrs import evolve, frozen

from dungeons_tui.engine.text import _, join
from dungeons_tui.games.dmd.authoring import edits, map_generator
from dungeons_tui.games.dmd.authoring.map_generator import LEAST_CELLS, STYLES, Style
from dungeons_tui.games.dmd.map.tiles import MOST_CELLS
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui import keys
from dungeons_tui.ui.editor import map_marks
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import Form
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel

_SEEDS = 100_000
_USUAL_SIZE = (36, 24)

_generated = lru_cache(maxsize=2)(map_generator.generate)


@frozen
class MapOptions:
    style: Style
    width: int
    height: int
    seed: int
    level: int
    stocked: bool


class MapGeneratorForm(Form[MapOptions]):
    HEADING = _("Generate a map")
    ABOUT = _(
        "The new map takes the place of this location's, and what was on that moves near the "
        "entrance. New creatures and loot replace the loot and the creatures that have neither "
        "a name nor a tag. On the map, {key} brings everything back.",
        key=keys.UNDO.name,
    )

    def __init__(self, draft: Draft, style: Style = "rooms") -> None:
        self.record = MapOptions(
            style, *_USUAL_SIZE, randrange(_SEEDS), draft.adventure.level, True
        )
        super().__init__(draft)
        self.store({})
        self.menu.preface = _("It replaces this location's map.")

    def fetch(self) -> MapOptions:
        return self.record

    def store(self, changes: dict[str, Any]) -> None:
        options = self.record = evolve(self.record, **changes)
        made = _generated(options.style, options.width, options.height, options.seed)
        if options.stocked:
            made = map_generator.stocked(made, self.draft.compendium, options.level, options.seed)
        self._made: Location = made

    def rows(self) -> Rows:
        levels = len(self.draft.book.calling[0].level)
        return [
            Row("take", _("Take this map"), self._take),
            Row("another", _("Roll another"), lambda: self.change(seed=randrange(_SEEDS))),
            Heading(""),
            self.choice("style", _("Style"), STYLES),
            self.number("width", _("Width"), LEAST_CELLS, MOST_CELLS),
            self.number("height", _("Height"), LEAST_CELLS, MOST_CELLS),
            self.switch("stocked", _("Creatures and loot")),
            self.number("level", _("Party level"), 1, levels),
            self.number("seed", _("Seed"), 0, _SEEDS),
        ]

    def _take(self) -> None:
        edit = edits.with_new_map(self.draft.here, self._made)
        self.draft.edit(edit.location)
        self.draft.go(self.draft.key)
        self.draft.told = edit.told
        self.back_to_the_map()

    def explain(self, row: Row, width: int, height: int) -> Panel:
        made, say, book = self._made, self.app.say, self.draft.book
        kinds = describe.goods(book, [one.kind for one in made.creature])
        stock = prose(say(kinds), width, "quiet")[:4]
        lines = map_marks.picture(self.app, self.draft, made, width, height - len(stock) - 1)
        return Panel([*lines, [], *stock], say(made.name), say(join(edits.size_of(made), "×")))
