"""The GM changes what is on the table: the location, its cells, and the fog over them."""

from __future__ import annotations

from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.refusals import too_many
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.fog import marked
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid
from dungeons_tui.games.dmd.map.line_of_sight import rectangle
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.enums import Cell, between
from dungeons_tui.games.dmd.model.world import Pile, Play, View, key_of
from dungeons_tui.games.dmd.rules.actions import off_the_map
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

SIGNS = {one.id: sign for sign, one in tiles.TILES.items()}
_MOST_PAINTED = 2500  # at once; more is work for the editor


def _corners(corner: Cell, opposite: Cell) -> tuple[Cell, Cell]:
    """With no opposite corner, a rectangle is one cell."""
    return corner, corner if opposite == NOWHERE else opposite


@frozen
class LookAt(GmAction):
    """This turns the GM's own screen to another location."""

    verb = Localized("table", "стол")
    title = _("Put a location on the table")
    place: str = arg(arguments.PLACE)

    def label(self, view: View) -> Text:
        return join((self.title, view.content.location(self.place).name), ": ")

    def refusal(self, view: View) -> Text | None:
        return _("The battle is on the table.") if view.world.fighting else None

    def run(self, play: Play) -> None:
        play.world = evolve(play.world, stage=self.place)


@frozen
class Unfog(GmAction):
    """This shows the party a rectangle, or the whole map, wherever it stands."""

    verb = Localized("unfog", "осветить")
    title = _("Lift the fog")
    corner: Cell = arg(arguments.CELL, NOWHERE)
    opposite: Cell = arg(arguments.CELL, NOWHERE)

    lit: ClassVar[bool] = True
    dark: ClassVar[bool] = False

    def refusal(self, view: View) -> Text | None:
        return off_the_map(view, *(c for c in (self.corner, self.opposite) if c != NOWHERE))

    def run(self, play: Play) -> None:
        place = play.world.stage
        grid, site = grid_of(play, place), play.world.site(place)
        mask = rectangle((0, 0), (grid.width - 1, grid.height - 1))
        if self.corner != NOWHERE:
            mask = rectangle(*_corners(self.corner, self.opposite))
        if self.lit or self.dark:
            site = evolve(site, seen=marked(site.seen, mask, grid.height, self.lit))
        lit = marked(site.lit, mask, grid.height, self.lit)
        dark = marked(site.dark, mask, grid.height, self.dark)
        play.world = play.world.with_site(place, evolve(site, lit=lit, dark=dark))
        play.emit(Note("fog"))


@frozen
class Fog(Unfog):
    """This covers cells, so that the party neither sees nor remembers them."""

    verb = Localized("fog", "затемнить")
    title = _("Cover with fog")
    lit, dark = False, True


@frozen
class Sight(Unfog):
    """This undoes `fog` and `unfog`, so that line of sight decides again."""

    verb = Localized("sight", "обзор")
    title = _("Leave it to line of sight")
    lit = False


@frozen
class Paint(GmAction):
    verb = Localized("paint", "нарисовать")
    title = _("Change the terrain")
    what: str = arg(
        arguments.fixed(_("TERRAIN"), {one.id: one.name for one in tiles.TILES.values()})
    )
    corner: Cell = arg(arguments.CELL)
    opposite: Cell = arg(arguments.CELL, NOWHERE)

    def _cells(self) -> list[Cell]:
        across, down = between(*_corners(self.corner, self.opposite))
        return [(x, y) for y in down for x in across]

    def refusal(self, view: View) -> Text | None:
        if refusal := off_the_map(view, *_corners(self.corner, self.opposite)):
            return refusal
        if len(cells := set(self._cells())) > _MOST_PAINTED:
            return too_many(_MOST_PAINTED)
        buried = any(one.at in cells for one in view.world.inside(view.world.stage))
        impassable = SIGNS[self.what] not in tiles.STANDABLE
        return _("That cell is taken.") if buried and impassable else None

    def run(self, play: Play) -> None:
        site = play.world.site(play.world.stage)
        cells = {**site.cells, **{key_of(cell): SIGNS[self.what] for cell in self._cells()}}
        play.world = play.world.with_site(play.world.stage, evolve(site, cells=cells))
        play.emit(Note("redraws", audience=()))


@frozen
class Place(GmAction):
    verb = Localized("place", "положить")
    title = _("Lay an item down")
    item: str = arg(arguments.ITEM)
    at: Cell = arg(arguments.CELL, NOWHERE)

    def refusal(self, view: View) -> Text | None:
        if not has_grid(view, view.world.stage) and self.at == NOWHERE:
            return None
        return off_the_map(view, self.at)

    def run(self, play: Play) -> None:
        gains.drop_on_ground(play, play.world.stage, Pile(self.at, (self.item,)))
        play.emit(Note("redraws", audience=()))
