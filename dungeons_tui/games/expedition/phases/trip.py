"""Holds what the stages of a trip have in common: their scenery, and the way home."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.model.content import Row
from dungeons_tui.games.expedition.model.world import Play, View
from dungeons_tui.games.expedition.phases.base import own_waiting, phase_of
from dungeons_tui.games.expedition.rules.actions import no_leader_refusal
from dungeons_tui.games.expedition.story.quests import in_turn
from dungeons_tui.games.expedition.story.tale import tell
from dungeons_tui.games.expedition.text.events import Met
from dungeons_tui.games.expedition.text.notes import Note


def meet_hazard(play: Play, row: Row) -> None:
    """Record the opening roll of a stage, and pick the hazard that illustrates it."""
    hazards = [hazard.id for hazard in play.content.hazard if hazard.row == row.id]
    number = play.world.trip.number
    hazard = hazards[in_turn(play, row.id, len(hazards), number)] if hazards else ""
    play.world = play.world.on_leg(row=row.id, hazard=hazard)
    if hazard and not tell(play, "hazard", hazard):
        play.emit(Met(hazard))


@frozen
class Home(Action):
    verb = Localized("home", "домой")

    def refusal(self, view: View) -> Text | None:
        if view.seat.role == "player" and (
            others := set(phase_of(view).waiting(view)) - set(own_waiting(view))
        ):
            names = join(view.world[who].name for who in sorted(others))
            return _("Others have yet to act: {names}.", names=names)
        return no_leader_refusal(view)

    def label(self, view: View) -> Text:
        return _("Return in triumph") if view.world.trip.won else _("Turn home")

    def explain(self, view: View) -> Text:
        if not view.world.trip.won:
            return _("The way back is safe, but there is no treasure and no carousing.")
        prices = {item.price for item in view.content.items.values()}
        if finders := [one.name for one in view.world.living if one.haul in prices]:
            return _("First, a find may be taken as an item: {names}.", names=join(finders))
        return _("This wins the campaign.") if view.world.trip.epic else _("The town awaits.")

    def caution(self, view: View) -> Text | None:
        waiting = phase_of(view).waiting(view)
        return _("Not everyone has searched for treasure yet.") if waiting else None

    def run(self, play: Play) -> None:
        trip = play.world.trip
        if not trip.won:
            play.emit(Note("turned-home"))
        play.go("epic won" if trip.won and trip.epic else "home")
