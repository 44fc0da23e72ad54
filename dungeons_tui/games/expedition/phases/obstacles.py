"""Runs the crossing of an obstacle: one round, with help."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.expedition.combat.rounds import Everyone, Help, Round, RoundRoll
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.rules.rolls import CheckRoll


@frozen
class Cross(RoundRoll):
    verb = Localized("cross", "преодолеть")
    title = _("Cross")
    deed = "cross"
    earns_help = True


@frozen
class Obstacles(Round):
    title = _("Obstacles")
    table = "obstacles"
    skill = "obstacles"
    verbs = (Everyone, Cross, Help, *FREE_VERBS)

    def own_roll(self, who: int) -> CheckRoll:
        return Cross(who)

    def actions(self, view: View) -> Iterable[Action]:
        yield Everyone()
        for one in view.world.living:
            yield Cross(one.id)
            yield from self.help_offers(view, one.id)
        yield from free_offers(view)
