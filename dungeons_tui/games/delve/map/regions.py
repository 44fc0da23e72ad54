"""Divides a dungeon into regions, and deals its events out so that none comes twice in a row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.games.delve.map.draws import Draws
from dungeons_tui.games.delve.map.grid import coordinates, distance, spot_at
from dungeons_tui.games.delve.model.content import Content, Place, Region, RoomEvent
from dungeons_tui.games.delve.model.world import Spot

Local = TypeVar("Local", Place, RoomEvent)

_SIDE = 5  # of the square of rooms that a region roughly fills


def native_to(region: str, things: Sequence[Local]) -> list[Local]:
    """Keep what belongs in a region, or everything if the region has nothing of its own."""
    return [one for one in things if not one.regions or region in one.regions] or list(things)


class Layout:
    """Says where one dungeon's regions and events lie."""

    def __init__(self, content: Content, draws: Draws) -> None:
        self._content, self._draws = content, draws
        self._order = sorted(content.region, key=lambda one: self._rank(f"region {one.id}"))
        self._deck = sorted(
            (one for one in content.event if not one.fleeting),
            key=lambda one: self._rank(f"event {one.id}"),
        )
        self._centres: dict[tuple[int, int], tuple[int, int]] = {}
        self._events: dict[Spot, str] = {}
        self._dealt_to = 1  # rooms next to the entrance hold no event

    def _rank(self, topic: str) -> int:
        return self._draws.one_of(topic, range(10**6))

    def _centre(self, square: tuple[int, int]) -> tuple[int, int]:
        if square not in self._centres:
            x, y = (
                side * _SIDE + self._draws.one_of(f"{square} centre {axis}", range(1, _SIDE - 1))
                for axis, side in enumerate(square)
            )
            self._centres[square] = x, y
        return self._centres[square]

    def region(self, spot: Spot) -> Region:
        """Find the region with the nearest centre. Four different ones meet near the entrance."""
        x, y = coordinates(spot)

        def how_far(square: tuple[int, int]) -> int:
            east, north = self._centre(square)
            return (east - x) ** 2 + (north - y) ** 2

        near = [(x // _SIDE + e, y // _SIDE + n) for e in (-1, 0, 1) for n in (-1, 0, 1)]
        column, row = min(near, key=how_far)
        return self._order[(column + 2 * row) % len(self._order)]

    def event(self, spot: Spot) -> str:
        """Return the event that a room holds, if any."""
        while self._dealt_to < distance(spot):
            self._dealt_to += 1
            self._deal(self._dealt_to)
        return self._events.get(spot, "")

    def _deal(self, far: int) -> None:
        """Give the rooms at one distance the events that have been dealt least so far."""
        dealt = Counter(self._events.values())
        ring = {spot_at(x, s * (far - abs(x))) for x in range(-far, far + 1) for s in (1, -1)}
        deck = [one for one in self._deck if one.nearest <= far]
        for spot in sorted(ring) if deck else ():
            region = self.region(spot)
            percent = self._content.numbers.event_percent * region.rooms.get("event", 100) // 100
            if self._draws.chance(f"{spot} event", percent):
                event = min(native_to(region.id, deck), key=lambda one: dealt[one.id])
                self._events[spot] = event.id
                dealt[event.id] += 1


@lru_cache(maxsize=8)
def layout_of(content: Content, seed: str, dungeon: int) -> Layout:
    return Layout(content, Draws(Dice(seed), dungeon))
