"""The three ways in which a campaign ends, and its score."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine import records
from dungeons_tui.engine.text import _
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Party, Play
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.text.events import Note


class Ending(ExpeditionPhase, records.Ending):
    __slots__ = ()

    def enter(self, play: Play) -> None:
        play.world = play.world.on_trip(away=False)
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


def score(content: Content, party: Party) -> int:
    """The rules name none; this one rewards callbacks, and wealth kept alive."""
    points = party.bosses * content.numbers.boss_score
    if not party.living_heroes:
        return points
    for one in party.living:
        points += one.coins + sum(content.wares[ware].price for ware in one.items + one.upgrades)
    return points + (content.numbers.epic_score if party.trip.epic and party.trip.won else 0)
