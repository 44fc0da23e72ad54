"""Builds a party that is only to be tried out."""

from __future__ import annotations

from collections.abc import Callable

from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import _
from dungeons_tui.simulation.lab import LabParty
from dungeons_tui.ui.screens.start.party_builder import Builder
from dungeons_tui.ui.toolkit.menu import Row, Rows

_ABOUT_HEROES = ("add", "remove", "ready", "random")


class PartyBuilder(Builder):
    ABOUT = _("Change any hero, add more or roll them all.")

    def __init__(self, game: AnyGame, accept: Callable[[LabParty], None]) -> None:
        super().__init__(game)
        self._accept = accept

    def _title(self) -> str:
        return ", ".join(hero[0] for hero in self._heroes)

    def rows(self) -> Rows:
        rows = (row for row in super().rows() if isinstance(row, Row))
        heroes = (row for row in rows if isinstance(row.key, int) or row.key in _ABOUT_HEROES)
        return [Row("begin", _("Take this party to the lab"), self._take), *heroes]

    def _take(self) -> None:
        self._accept(LabParty(self._title(), self._specs))
        self.close()
