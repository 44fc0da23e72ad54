"""Defines the Boss's hoard: one search for each hero."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.combat.rounds import Everyone
from dungeons_tui.games.expedition.items.coins import Coins
from dungeons_tui.games.expedition.model.content import Row
from dungeons_tui.games.expedition.model.world import Leg, Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase, phase_of
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.phases.trip import Home
from dungeons_tui.games.expedition.rules.actions import dead_refusal
from dungeons_tui.games.expedition.rules.rolls import CheckRoll, with_consumables
from dungeons_tui.games.expedition.rules.stats import missing_hp, stats_of
from dungeons_tui.games.expedition.text.arguments import ITEM


@frozen
class Search(CheckRoll):
    verb = Localized("search", "искать")
    title = _("Search")
    deed = "search"
    tested = "treasure"
    item: str = arg(ITEM, "")

    def refusal(self, view: View) -> Text | None:
        one = view.world[self.who]
        if one.role != "hero":
            return _("Companions get no treasure.")
        if one.alive and self.who not in phase_of(view).waiting(view):
            return _("{name} has rolled already.", name=one.name)
        return dead_refusal(one) or self.item_refusal(view)

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        assert isinstance(play.phase, Treasure)
        play.phase = Treasure((*play.phase.rolled, self.who))
        times = row.times * (play.content.numbers.epic_treasure if play.world.on_epic else 1)
        play.then(Coins(self.who, row.die, times, haul=True))


@frozen
class Treasure(ExpeditionPhase):
    title = _("Treasure")
    verbs = (Everyone, Search, Home, *FREE_VERBS)
    rolled: tuple[int, ...] = ()

    def enter(self, play: Play) -> None:
        play.world = play.world.reach(Leg("treasure"))

    def actions(self, view: View) -> Iterable[Action]:
        yield Everyone()
        for hero in view.world.living_heroes:
            yield from with_consumables(view, Search(hero.id))
        yield from free_offers(view)
        yield Home()

    def situation(self, view: View) -> Text:
        if self.waiting(view):
            return _("The hoard lies open. Each hero may search it once.")
        return _("The hoard is picked clean. Time to go home.")

    def has_rolled(self, who: int) -> bool:
        return who in self.rolled

    def waiting(self, now: PlayOrView) -> list[int]:
        return [hero.id for hero in now.world.living_heroes if hero.id not in self.rolled]

    def trading(self, now: PlayOrView) -> bool:
        # The stage lasts from the first search to the last.
        return not self.rolled or not self.waiting(now)

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll | None:
        return Search(who) if who in self.waiting(now) else None

    def may_roll(self, now: PlayOrView, who: int, die: str) -> bool:
        if die == "coins":
            return who in self.waiting(now)
        one = now.world[who]
        amulet = stats_of(now.content, one).having("homecoming_die")
        return bool(amulet and missing_hp(now.content, one) and not now.world.trip.epic)
