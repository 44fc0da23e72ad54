"""This predicts what an attack or a power does, by running the rules on every face of the die."""

from __future__ import annotations

from collections.abc import Hashable
from math import prod
from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import every_sequence
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.records import Verdict
from dungeons_tui.engine.state import Scene, State
from dungeons_tui.games.dmd.ai.npc_worth import most_damage
from dungeons_tui.games.dmd.combat.attacks import Attack
from dungeons_tui.games.dmd.model.compendium import SEARED, Compendium, Power
from dungeons_tui.games.dmd.model.world import Creature, Fight, View, World
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import AimedPower, Cast, Use, single_attack

_KEPT = 20_000


class ExpectedOutcome(NamedTuple):
    """These are an action's results on one creature, averaged over the dice."""

    worth: float = 0  # how much better off the creature is, in HP
    hp: float = 0
    lands: float = 0
    falls: float = 0


def _damage_of(book: Compendium, one: Creature, power: Power) -> float:
    return most_damage(book, one, power) / 0.7 if power.routine else sum(power.damage.values())


def damage_per_turn(book: Compendium, one: Creature) -> float:
    """Estimates the damage that a creature deals in a round."""
    powers = (_damage_of(book, one, book.powers[key]) for key in one.powers)
    return 0.6 * max(sum(stats.attack_damage(book, one).values()), max(powers, default=0) * 0.7, 2)


def _worth(book: Compendium, one: Creature) -> float:
    """Values a creature in HP. Standing at all counts, so the wounded are finished off first."""
    if not one.hp:
        return 0.0
    share, blows = one.hp / one.max_hp, damage_per_turn(book, one)
    worth = one.hp * (0.4 if one.hero else 1) + blows * (1.5 + 2 * share**0.5) - 0.3 * one.prone
    worth += (3 + 4 * share**0.5) * one.hero
    if any(timed.effect == SEARED for timed in one.effects):
        worth -= sum(effect.heal for effect in stats.effects(book, one) if effect.stopped_by)
    for timed in one.effects:
        if effect := book.effects.get(timed.effect):
            edge = ("attack" in effect.advantage) - ("attack" in effect.disadvantage)
            edge += ("attack" in effect.reroll) * (-1 if effect.harmful else 1)
            a_round = blows * (0.08 * effect.attack + 0.35 * edge - effect.stuns)
            a_round += 0.8 * blows * ("attack" in effect.bonus) + 0.2 * effect.defence
            a_round += effect.guarded - effect.exposed + effect.heal - sum(effect.harm.values())
            a_round += 0.05 * effect.speed + 0.3 * len(effect.affinities)
            worth += a_round * (1 if effect.once else min(2.5, timed.rounds or 3))
    return max(1.0, worth)


@per_record
def _combat_stats(one: Creature) -> Hashable:
    """Returns all that a roll by this creature, or against it, depends on."""
    tables = (one.stats, one.fist, one.affinities)
    numbers = (one.id, one.hero, one.hp, one.max_hp, one.defence, one.attack, one.prone, one.side)
    gear = (one.hand, one.worn, one.traits, one.effects, one.powers)
    return numbers, gear, tuple(tuple(table.items()) for table in tables)


def _together(parts: list[ExpectedOutcome]) -> ExpectedOutcome:
    """Adds up a routine's attacks, since trying every sequence of their dice is too slow."""
    return ExpectedOutcome(
        sum(part.worth for part in parts),
        sum(part.hp for part in parts),
        1 - prod(1 - part.lands for part in parts),
        1 - prod(1 - part.falls for part in parts),
    )


class OutcomeCache:
    """This keeps predictions, since they depend on nothing but the two creatures."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._known: dict[Hashable, ExpectedOutcome] = {}

    def on(self, view: View, action: Attack | AimedPower, target: Creature) -> ExpectedOutcome:
        one = view.world[action.who]
        if isinstance(action, AimedPower) and action.power(view).routine:
            parts = view.content.book.parts(action.power(view))
            return _together(
                [self.on(view, single_attack(one.id, p, target.id), target) for p in parts]
            )
        power = action.what if isinstance(action, AimedPower) else ""
        key = (power, _combat_stats(one), _combat_stats(target))
        if key not in self._known:
            if len(self._known) > _KEPT:
                self._known.clear()
            self._known[key] = self._tried(view, action, one, target)
        return self._known[key]

    def _tried(
        self, view: View, action: Attack | AimedPower, one: Creature, target: Creature
    ) -> ExpectedOutcome:
        """Runs the action with the two alone on one cell, so that range plays no part."""
        # With no kind it has no stages, which would make hurting a boss look like helping it.
        mark = evolve(target, at=one.at, kind="")
        book, pair = view.content.book, {one.id: one, target.id: mark}
        fight = Fight(one.place, order=tuple(pair))
        world = World(tuple(pair[who] for who in sorted(pair)), {}, one.place, 0, fight=fight)
        if isinstance(action, AimedPower):
            whom = 0 if action.power(view).aim == "self" else target.id
            action = (Use if isinstance(action, Use) else Cast)(one.id, action.what, whom=whom)
        state, before = State(world, (Scene(view.phase),)), _worth(book, target)
        worth = hp = lands = falls = 0.0
        for dice in every_sequence():
            play = Play(self._game, state, dice)
            play.content = view.content  # the game's own holds the adventure's secrets
            action.run(play)
            chance, after = dice.ways / dice.out_of, play.world[target.id]
            rolls = [event.success for event in play.events if isinstance(event, Verdict)]
            worth += chance * (_worth(book, after) - before)
            hp += chance * (after.hp - target.hp)
            lands += chance * all(rolls[-1:])
            falls += chance * (not after.hp)
        return ExpectedOutcome(worth, hp, round(lands, 6), round(falls, 6))
