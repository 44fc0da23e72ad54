"""Picks the coach's advice for each phase, and says what can be forecast."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from random import Random

from dungeons_tui.engine.ai.coach import Advice, Challenge, Coach
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import _
from dungeons_tui.games.expedition.ai import town, trip
from dungeons_tui.games.expedition.combat.rounds import Round
from dungeons_tui.games.expedition.items.inheritance import Inheritance, Share
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Party, Play, View
from dungeons_tui.games.expedition.phases.departure import Depart, Epic
from dungeons_tui.games.expedition.phases.fight import Fight, Flee
from dungeons_tui.games.expedition.phases.halt import Halt
from dungeons_tui.games.expedition.phases.pathfinding import Pathfinding
from dungeons_tui.games.expedition.phases.town import Town
from dungeons_tui.games.expedition.phases.treasure import Treasure
from dungeons_tui.games.expedition.phases.trip import Home
from dungeons_tui.games.expedition.rules.rolls import Keep, MayReroll, Reroll
from dungeons_tui.games.expedition.rules.stats import missing_hp
from dungeons_tui.games.expedition.rules.tavern import HEALING, Feast, Reward
from dungeons_tui.games.expedition.rules.twists import HOUSE_RULE

_EPIC = _("Epic")


class ExpeditionCoach(Coach[Party, Content]):
    retreats = (Flee, Home)

    def candidates(self, view: View, rng: Random) -> Iterator[Advice]:
        game, phase = self.game, view.phase
        if view.questions:
            yield from _answers(view)
            return
        yield from trip.healing(view, in_town=isinstance(phase, Town))
        if isinstance(phase, Fight):
            yield from trip.flight(game, view)
        if isinstance(phase, Round):
            yield from trip.round_advice(game, view)
        elif isinstance(phase, Pathfinding):
            yield from trip.pathfinding(game, view)
        elif isinstance(phase, Halt):
            yield from trip.halt(game, view)
        elif isinstance(phase, Treasure):
            yield from trip.treasure(view)
        elif view.world.living_heroes:
            yield from town.newcomers(view)
            yield from town.tavern(game, view)
            yield from town.shopping(view)
            yield from town.setting_out(game, view)

    def should_pause(self, view: View) -> bool:
        return isinstance(view.phase, Fight) and not view.questions and not Flee().refusal(view)

    def challenges(self, view: View) -> list[Challenge]:
        phase = view.phase
        if view.questions or not view.world.living_heroes:
            return []
        if isinstance(phase, Town):
            # The job board shows each job, so this line keeps to the Epic.
            trip = [] if view.world.board else [Challenge(_("Trip"), Depart())]
            return [*trip, Challenge(_EPIC, Epic())]
        if isinstance(phase, Halt) or (isinstance(phase, Fight) and not phase.rolled):
            return [Challenge(_EPIC if view.world.on_epic else _("Trip"))]
        return []

    def verdict(self, play: Play) -> bool | None:
        trip = play.world.trip
        return trip.won if trip.won or not trip.away else None

    def merge_key(self, play: Play) -> Hashable | None:
        if len(play.world.living) > 1:  # too many ways for the wounds to fall
            return None
        if HOUSE_RULE in play.world.house_rules:  # the Boss is not a die, yet now it matters
            return None
        phase, legs = play.phase, play.world.trip.legs
        if isinstance(phase, Fight):
            phase = evolve(phase, round=min(2, phase.round))
        danger = legs[-1].row if isinstance(phase, Round) else ""
        return play.world.characters, phase, len(legs), danger, play.questions, play.agenda


def _answers(view: View) -> Iterator[Advice]:
    for question in view.questions:
        if isinstance(question, MayReroll):
            worth = question.own_roll.worth(view, question.bonuses)
            now = worth[question.face - 1]
            why = _(
                "A second roll is better {better} of the time, and worse {worse}.",
                better=percent(sum(other > now for other in worth) / len(worth)),
                worse=percent(sum(other < now for other in worth) / len(worth)),
            )
            yield Advice(Reroll() if now < sum(worth) / len(worth) else Keep(), why)
        elif isinstance(question, Feast):
            one = view.world[question.who]
            if (missing := missing_hp(view.content, one)) > 3:
                why = _(
                    "{name} is {missing} HP short of full health.", name=one.name, missing=missing
                )
                yield Advice(Reward(HEALING), why)
            upgrades = view.content.upgrades.values()
            for ware in sorted(upgrades, key=lambda ware: -ware.effects.rerolls):
                why = _("It lasts for good, and would cost {price} in the shop.", price=ware.price)
                yield Advice(Reward(ware.id), why)
        elif isinstance(question, Inheritance):
            for heir in sorted(view.world.living, key=lambda one: (one.role != "hero", -one.hp)):
                why = _(
                    "With {hp} HP, {name} is the likeliest to bring it home.",
                    hp=heir.hp,
                    name=heir.name,
                )
                yield Advice(Share(heir.id), why)
        for answer in question.actions(view):
            yield Advice(answer, answer.explain(view))
