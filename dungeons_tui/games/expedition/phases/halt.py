"""Defines the pause between two stages: trade, heal, go on or turn home."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.expedition.model.world import STAGES, Play, PlayOrView, StageName, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.phases.fight import Boss
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.phases.trip import Home
from dungeons_tui.games.expedition.rules.actions import no_leader_refusal
from dungeons_tui.games.expedition.rules.twists import wounds_needed
from dungeons_tui.games.expedition.story.tale import tell_halt
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.twists import at_stage


def next_stage(now: PlayOrView) -> StageName:
    return STAGES[len(now.world.trip.legs)]


@frozen
class Onward(Action):
    verb = Localized("onward", "дальше")
    rolls = True

    def refusal(self, view: View) -> Text | None:
        return no_leader_refusal(view)

    def label(self, view: View) -> Text:
        return _("Onward: {stage}", stage=describe.STAGE_NAMES[next_stage(view)])

    def explain(self, view: View) -> Text:
        twisted = at_stage(view.content, view.world.trip.twists, next_stage(view))
        if next_stage(view) != "boss":
            return join((_("The die alone decides."), twisted), " ")
        terms = n_(
            "The Boss takes {n} wound. A hit needs {needs}; a miss costs {die} HP.",
            "The Boss takes {n} wounds. A hit needs {needs}; a miss costs {die} HP.",
            wounds_needed(view, "boss", 1),
            needs=view.content.tables["boss"].needs,
            die=Boss().cost(view),
        )
        return join((terms, twisted), " ")

    def reason(self, view: View) -> Text:
        return _("{stage}: what lies ahead?", stage=describe.STAGE_NAMES[next_stage(view)])

    def run(self, play: Play) -> None:
        play.go(next_stage(play))


@frozen
class Halt(ExpeditionPhase):
    title = _("A halt")
    verbs = (Onward, Home, *FREE_VERBS)

    def enter(self, play: Play) -> None:
        tell_halt(play)

    def actions(self, view: View) -> Iterable[Action]:
        yield Onward()
        yield from free_offers(view)
        yield Home()

    def situation(self, view: View) -> Text:
        return _("A halt. Next: {stage}.", stage=describe.STAGE_NAMES[next_stage(view)])

    def trading(self, now: PlayOrView) -> bool:
        return True
