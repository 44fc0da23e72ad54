"""Defines the town: shop, tavern and the gate out."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.items.shop import Buy, Sell, shop_offers
from dungeons_tui.games.expedition.model.world import Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.phases.departure import Depart, Epic, TakeJob, job_offers
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.rules.actions import Personal, no_leader_refusal
from dungeons_tui.games.expedition.rules.healing import Healing
from dungeons_tui.games.expedition.rules.party import Replace, bury_companions
from dungeons_tui.games.expedition.rules.rolls import CheckRoll
from dungeons_tui.games.expedition.rules.score import score
from dungeons_tui.games.expedition.rules.stats import missing_hp, stats_of
from dungeons_tui.games.expedition.rules.tavern import Carouse, Gamble, Steal, tavern_offers
from dungeons_tui.games.expedition.rules.twists import HOUSE_RULE
from dungeons_tui.games.expedition.story.quests import make_board
from dungeons_tui.games.expedition.story.tale import end_trip
from dungeons_tui.games.expedition.text.notes import Note


@frozen
class Retire(Action):
    verb = Localized("retire", "покой")
    title = _("Retire")
    final = True

    def refusal(self, view: View) -> Text | None:
        return no_leader_refusal(view) if view.world.trip.number else _("Not before a first trip.")

    def explain(self, view: View) -> Text:
        points = score(view.content, view.world)
        return _(
            "The campaign ends, and enters the hall of fame with a score of {score}.", score=points
        )

    def run(self, play: Play) -> None:
        play.go("retire")


@frozen
class Homecoming(Personal):
    """This step heals the wearer of an Amulet on a victorious return."""

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        source = stats_of(play.content, one).having("homecoming_die")
        if source and missing_hp(play.content, one):
            play.emit(Note("amulet", one.name))
            play.then(Healing(one.id, one.id, source.effects.homecoming_die))


def post_jobs(play: Play) -> None:
    if HOUSE_RULE in play.world.house_rules:
        play.world = evolve(play.world, board=make_board(play))


def _pay_for_job(play: Play) -> None:
    pay = play.content.jobs[play.world.trip.job].pay
    for hero in play.world.living_heroes:
        play.world = play.world.pay(hero.id, pay)
    play.emit(Note("paid", coins=pay))


@frozen
class Town(ExpeditionPhase):
    title = _("Town")
    verbs = (Depart, TakeJob, Epic, Retire, Buy, Sell, Carouse, Gamble, Steal, Replace, *FREE_VERBS)

    def enter(self, play: Play) -> None:
        won = play.world.trip.won
        end_trip(play)
        play.emit(Note("returned-victorious" if won else "returned"))
        if won and play.world.trip.job:
            _pay_for_job(play)
        post_jobs(play)
        resting = "town-rest" in play.world.house_rules
        for one in play.world.living:
            hp = stats_of(play.content, one).max_hp if resting else one.hp
            play.world = play.world.change(one.id, hp=hp, haul=0)
        if resting:
            play.emit(Note("rested"))
        if won:
            play.then(*(Homecoming(one.id) for one in play.world.living if one.items))

    def advance(self, play: Play) -> None:
        bury_companions(play)

    def actions(self, view: View) -> Iterable[Action]:
        yield from job_offers(view)
        yield Depart()
        yield from tavern_offers(view)
        yield from shop_offers(view)
        yield from free_offers(view)
        yield from (Replace(hero.id) for hero in view.world.heroes if not hero.alive)
        yield Epic()
        yield Retire()

    def situation(self, view: View) -> Text:
        trip = view.world.trip
        if not trip.number:
            return _("In town, before the first trip.")
        return _("In town, after a victory.") if trip.won else _("In town, empty-handed.")

    def trading(self, now: PlayOrView) -> bool:
        return True

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll | None:
        rolls = (Carouse(who), Steal(who), Gamble(who, 1))
        return next((roll for roll in rolls if not roll.closed(now)), None)

    def may_roll(self, now: PlayOrView, who: int, die: str) -> bool:
        one, carousing = now.world[who], not Carouse(who).closed(now)
        if die == "healing":
            return carousing and missing_hp(now.content, one) > 0
        tips = carousing and stats_of(now.content, one).having("tips_die") is not None
        return tips or not Steal(who).closed(now)
