"""What the GM's actions have in common."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.decrees import Decree as Decree
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd import words
from dungeons_tui.games.dmd.ground import ground_of, has_grid
from dungeons_tui.games.dmd.model import View
from dungeons_tui.games.dmd.moving import NO_GRID
from dungeons_tui.games.dmd.terms import Cell


@frozen
class OnCreature(Decree):
    who: int = arg(words.WHO)

    def label(self, view: View) -> Text:
        return join((self.title, view.world.label(self.who)), ": ")


def off_the_map(view: View, *cells: Cell) -> Text | None:
    if not has_grid(view, view.world.stage):
        return NO_GRID
    ground = ground_of(view, view.world.stage)
    return None if all(cell in ground for cell in cells) else _("That cell is off the map.")
