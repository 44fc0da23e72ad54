"""The town: shop, tavern and the gate out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from dungeons_tui.content.records import Named
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import ArgumentType, OneOf, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.items.shop import Buy, Sell, shop_offers
from dungeons_tui.games.expedition.model.world import FRESH, Play, PlayOrView, Trip, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase
from dungeons_tui.games.expedition.phases.shared_actions import FREE_VERBS, free_offers
from dungeons_tui.games.expedition.rules.actions import Personal, no_leader_refusal
from dungeons_tui.games.expedition.rules.healing import Healing
from dungeons_tui.games.expedition.rules.party import Replace, bury_companions, settle_companions
from dungeons_tui.games.expedition.rules.rolls import CheckRoll
from dungeons_tui.games.expedition.rules.score import score
from dungeons_tui.games.expedition.rules.stats import missing_hp, stats_of
from dungeons_tui.games.expedition.rules.tavern import Carouse, Gamble, Steal, tavern_offers
from dungeons_tui.games.expedition.text.arguments import names
from dungeons_tui.games.expedition.text.events import Reason, SetOut
from dungeons_tui.games.expedition.text.notes import Note

ROLL = "roll"
MAX_REASON = 200  # short enough to fit in an action's text with every character escaped
_FACTION = OneOf(
    _("FACTION"), lambda view: {ROLL: Localized("roll", "кубик"), **names(view.content.factions)}
)


@frozen
class Depart(Action):
    verb = Localized("depart", "поход")
    epic: ClassVar[bool] = False
    faction: str = arg(_FACTION, ROLL)
    why: str = arg(ArgumentType(_("REASON")), "", rest=True)

    def refusal(self, view: View) -> Text | None:
        if len(self.why) > MAX_REASON:
            return _("A reason has at most {limit} characters.", limit=MAX_REASON)
        return no_leader_refusal(view)

    def label(self, view: View) -> Text:
        label = _("The Epic adventure") if self.epic else _("Set out")
        if self.faction == ROLL:
            return label
        return _("{label}: {foes}", label=label, foes=view.content.factions[self.faction].name)

    def explain(self, view: View) -> Text:
        return _("Obstacles, traps, minions, a Boss and treasure. Spells and healing are renewed.")

    def caution(self, view: View) -> Text | None:
        fallen = [hero.name for hero in view.world.revivable]
        lost = _(
            "Neither revived nor replaced: {names}. After this no Elixir will help.",
            names=join(fallen),
        )
        return lost if fallen else None

    def reason(self, view: View) -> Text:
        return _("Who lives in the dungeon?")

    def run(self, play: Play) -> None:
        face = play.roll(len(play.content.faction)) if self.faction == ROLL else 0
        faction = play.content.faction[face - 1] if face else play.content.factions[self.faction]
        number = play.world.trip.number + 1

        def pick(topic: str, options: tuple[Named, ...]) -> str:
            return options[play.dice.pick(f"{topic} {number}", len(options))].id

        trip = Trip(
            number,
            faction.id,
            place=pick("place", faction.places),
            minions=pick("minions", faction.minions),
            boss=pick("boss", faction.bosses),
            reason=self.why,
            suggested_reason=pick("reason", faction.reasons),
            epic=self.epic,
            away=True,
        )
        settle_companions(play)
        characters = tuple(
            evolve(
                one, spent=FRESH, spells=(), haul=0, trips=one.trips + one.alive, buried=not one.hp
            )
            for one in play.world.characters
        )
        play.world = evolve(play.world, characters=characters, trip=trip)
        play.emit(SetOut(number, trip.place, faction.id, face, self.epic))
        play.emit(Reason(trip.reason, trip.suggested_reason))
        play.go("depart")


@frozen
class Epic(Depart):
    verb = Localized("epic", "эпик")
    epic = True

    def explain(self, view: View) -> Text:
        numbers = view.content.numbers
        return _(
            "The last trip: −{penalty} to rolls, damage ×{damage}, treasure ×{treasure}. "
            "Coming home victorious wins the campaign.",
            penalty=numbers.epic_penalty,
            damage=numbers.epic_damage,
            treasure=numbers.epic_treasure,
        )


@frozen
class Retire(Action):
    verb = Localized("retire", "покой")
    final = True

    def refusal(self, view: View) -> Text | None:
        return no_leader_refusal(view) if view.world.trip.number else _("Not before a first trip.")

    def label(self, view: View) -> Text:
        return _("Retire")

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


@frozen
class Town(ExpeditionPhase):
    title = _("Town")
    verbs = (Depart, Epic, Retire, Buy, Sell, Carouse, Gamble, Steal, Replace, *FREE_VERBS)

    def enter(self, play: Play) -> None:
        won = play.world.trip.won
        play.world = play.world.on_trip(away=False)
        play.emit(Note("returned-victorious" if won else "returned"))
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
