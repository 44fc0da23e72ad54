"""Defines the three ways in which a campaign ends."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.text import _
from dungeons_tui.games.expedition.model.world import Play
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.rules.score import score
from dungeons_tui.games.expedition.story.tale import end_trip
from dungeons_tui.games.expedition.text.notes import Note


class Ending(ExpeditionPhase, records.Ending):
    __slots__ = ()

    def enter(self, play: Play) -> None:
        if play.world.trip.away:
            end_trip(play, lost=self.ending == "defeat")
        play.emit(Note(self.ending, number=score(play.content, play.world)))


@frozen
class Victory(Ending):
    title = _("Epic victory")
    ending = "victory"


@frozen
class Retired(Ending):
    title = _("Retirement")
    ending = "retired"


@frozen
class Defeat(Ending):
    title = _("Defeat")
    ending = "defeat"
