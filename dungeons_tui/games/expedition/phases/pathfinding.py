"""Defines the Pathfinder's roll, which decides how bad the obstacles are."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.model.content import Row
from dungeons_tui.games.expedition.model.world import Leg, Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.phases.trip import meet_hazard
from dungeons_tui.games.expedition.rules.actions import dead_refusal
from dungeons_tui.games.expedition.rules.rolls import CheckRoll, with_consumables
from dungeons_tui.games.expedition.story.tale import tell
from dungeons_tui.games.expedition.text.arguments import ITEM


@frozen
class Path(CheckRoll):
    verb = Localized("path", "путь")
    title = _("Find the path")
    deed = "path"
    tested = "pathfinding"
    item: str = arg(ITEM, "")

    def refusal(self, view: View) -> Text | None:
        return dead_refusal(view.world[self.who]) or self.item_refusal(view)

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        meet_hazard(play, row)
        if not row.die:
            tell(play, "clear-road", hero=play.world[self.who].name)
        play.go("obstacle" if row.die else "clear")


@frozen
class Pathfinding(ExpeditionPhase):
    title = _("Pathfinding")
    verbs = (Path, *FREE_VERBS)

    def enter(self, play: Play) -> None:
        play.world = play.world.reach(Leg("obstacles"))

    def actions(self, view: View) -> Iterable[Action]:
        for one in view.world.living:
            yield from with_consumables(view, Path(one.id))
        yield from free_offers(view)

    def situation(self, view: View) -> Text:
        return _("The wilds lie ahead. Who will be the Pathfinder?")

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll:
        return Path(who)
