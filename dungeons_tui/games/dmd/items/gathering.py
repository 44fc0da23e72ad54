"""This action collects all the loot in a location at one go."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.items.inventory import Loot, Take
from dungeons_tui.games.dmd.map import walking
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import Creature, Play, View, carried
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.text.events import Note, list_goods


def loot_actions(view: View, one: Creature) -> Iterator[Loot | Take]:
    """Yields an action for each body and each pile that has something to take."""
    bodies = (o for o in view.world.inside(one.place) if not o.hp and (o.dead or not o.hero))
    yield from (Loot(one.id, body.id) for body in bodies if carried(body) or body.coins)
    cells = dict.fromkeys(pile.at for pile in view.world.site(one.place).piles)
    yield from (Take(one.id, cell) for cell in cells)


@frozen
class Gather(Act):
    """This walks to every known body and pile, and stops as soon as anything happens."""

    verb = Localized("gather", "собрать")
    title = _("Take all the loot")

    def explain(self, view: View) -> Text:
        found = [errand.goods(view) for errand in loot_actions(view, view.world[self.who])]
        items = tuple(item for some, _coins in found for item in some)
        return list_goods(view.content, items, sum(coins for _items, coins in found))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return None if any(loot_actions(view, one)) else _("There is no loot here.")

    def do(self, play: Play, one: Creature) -> None:
        view = walking.known_state_for(play, self.who)
        left = list(loot_actions(view, view.world[self.who]))
        while left:
            one = play.world[self.who]
            errand = left.pop(_nearest(play, one, left))
            if not _can_reach(play, one, errand.spot(play)):
                report(play, Note("no-way"), one)
            elif walking.approach(play, self.who, errand.spot(play)):
                errand.do(play, play.world[self.who])
            else:
                return


def _nearest(play: Play, one: Creature, errands: list[Loot | Take]) -> int:
    return min(range(len(errands)), key=lambda at: distance(one.at, errands[at].spot(play)))


def _can_reach(play: Play, one: Creature, cell: Cell) -> bool:
    if not has_grid(play, one.place):
        return True
    view = walking.known_state_for(play, one.id)
    return walking.plan(view, one.id, cell, 1, leading=True) is not None
