"""Defines the three ways in which a campaign ends."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.text import _
from dungeons_tui.games.delve.model.world import Play
from dungeons_tui.games.delve.rules.hall_of_fame import score
from dungeons_tui.games.delve.text.notes import Note


class Ending(records.Ending):
    __slots__ = ()

    def enter(self, play: Play) -> None:
        play.emit(Note(self.ending, number=score(play.content, play.world)))


@frozen
class Victory(Ending):
    title = _("Victory")
    ending = "victory"


@frozen
class Retired(Ending):
    title = _("Retirement")
    ending = "retired"


@frozen
class Defeat(Ending):
    title = _("Defeat")
    ending = "defeat"
