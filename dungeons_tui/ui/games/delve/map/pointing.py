"""Lets a player travel by pointing, with a cursor on the map and rows that stand beside it."""

from __future__ import annotations

from functools import partial

from attrs import evolve

from dungeons_tui.engine.text import _, join
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.world import Spot, View
from dungeons_tui.games.delve.phases.exploring import Travel, what_is_at
from dungeons_tui.ui.games.delve.keys import TO_LIST
from dungeons_tui.ui.games.delve.map import routes
from dungeons_tui.ui.games.delve.map.looks import NOTHING, look_of, things_in
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.menu import Row

_LOOKS_AHEAD = 8  # rooms that an arrow jumps over, where there are none to point at


def known_spots(view: View) -> list[Spot]:
    """List the known rooms: first those where something was left, then the nearest."""
    world = view.world

    def rank(spot: Spot) -> tuple[bool, int]:
        left = things_in(view.content, spot, world.rooms[spot])
        return not left, grid.apart(spot, world.group.at)

    return sorted(world.rooms, key=rank)


class Pointer:
    """Represents the cursor of the map. While it is out, the list offers only the journey to it."""

    def __init__(self, page: CampaignPage) -> None:
        self._page = page
        self.spot: Spot = ""

    @property
    def _view(self) -> View:
        return self._page.session.view

    def can_point_at(self, spot: Spot) -> bool:
        return look_of(self._page.app.say, self._view, spot) != NOTHING

    def step(self, way: str) -> None:
        ahead = (grid.neighbour(self.spot, way, rooms) for rooms in range(1, _LOOKS_AHEAD + 1))
        self.spot = next(filter(self.can_point_at, ahead), self.spot)

    def next(self) -> None:
        """Point at the next room where something was left. The entrance is always one."""
        view = self._view
        stops = [s for s in known_spots(view) if things_in(view.content, s, view.world.rooms[s])]
        stops = [spot for spot in stops if spot != view.world.group.at] or [view.world.group.at]
        self.spot = stops[(stops.index(self.spot) + 1) % len(stops) if self.spot in stops else 0]

    def _row(self, spot: Spot) -> Row:
        view, travel = self._view, Travel(*grid.coordinates(spot))
        row = self._page.row(self._page.session.now.offer(travel))
        if spot == view.world.group.at:
            return evolve(row, refusal=_("The party is here. The arrows move the cursor."))
        spots = travel.spots(view)
        return evolve(row, about=partial(routes.risk, view, spots)) if spots else row

    def rows(self) -> list[Row]:
        """Return the journey to the cursor, and the way to the same choice as a list."""
        return [self._row(self.spot), Row(TO_LIST, _("All known rooms…"), self.open_the_list)]

    async def open_the_list(self) -> None:
        view, page = self._view, self._page

        def row(spot: Spot) -> Row:
            offer = page.session.now.offer(Travel(*grid.coordinates(spot)))
            signs = [one.sign for one in things_in(view.content, spot, view.world.rooms[spot])]
            return Row(spot, offer.label, partial(page.take, offer), signs)

        if rows := [row(spot) for spot in known_spots(view) if spot != view.world.group.at]:
            await page.open(Pick(_("Travel to…"), rows))
        else:
            page.flash(_("No safe way there is known."))

    def pings(self) -> list[Row]:
        """Return the row that points at a room for the others at the table."""
        view, label = self._view, _("Point at a room…")

        def row(spot: Spot) -> Row:
            name = grid.format_spot(spot)
            show = partial(self._page.session.ping, name, str(view.world.dungeon), spot)
            return Row(spot, join((name, what_is_at(view, spot)), " "), show)

        def pick() -> Pick:
            around = (grid.neighbour(view.world.group.at, way) for way in grid.WAYS)
            first = filter(None, (self.spot, *around, *known_spots(view)))
            return Pick(label, list(map(row, dict.fromkeys(first))))

        return [Row("ping", label, lambda: self._page.open(pick()))] if view.world.group.at else []
