"""These functions value an attack or a power roughly and quickly, in HP of damage."""

from __future__ import annotations

from dungeons_tui.engine.memo import per_record
from dungeons_tui.games.dmd.combat.attacks import Attack, Engage
from dungeons_tui.games.dmd.combat.damage import after_resistances
from dungeons_tui.games.dmd.model.compendium import Compendium, Power
from dungeons_tui.games.dmd.model.enums import Damage, distance
from dungeons_tui.games.dmd.model.world import Creature, View
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.rules.powers import AimedPower, Use, is_hostile, range_of

_HIT_CHANCE = 0.6
_MANA = 0.8
_ITEM = 3.0
_EFFECT = 2.0


def _damage_worth(view: View, target: Creature, damage: Damage) -> float:
    affinities = stats.affinities(view.content.book, target)
    if any("defenceless" in affinities.get(kind, ()) for kind in damage):
        return 30.0
    dealt = sum(after_resistances(hp, affinities.get(kind, ())) for kind, hp in damage.items())
    return dealt * (1.5 - target.hp / target.max_hp / 2)  # finish the wounded off


def _effect_worth(view: View, one: Creature, power: Power, target: Creature) -> float:
    if not (power.effect and target.hp) or any(t.effect == power.effect for t in target.effects):
        return 0.0
    if one.hero:
        return _EFFECT
    effect = view.content.book.effects[power.effect]
    a_round = _damage_worth(view, target, effect.harm) / 2 + effect.stuns * target.level
    return _EFFECT + one.level // 3 + a_round * min(2, power.rounds)


def _worth_on(view: View, one: Creature, power: Power, target: Creature) -> float:
    """Values what a power does to one creature. It is negative if it serves the wrong side."""
    book = view.content.book
    if power.routine:
        gap, parts = distance(one.at, target.at), book.parts(power)
        landing = (part for part in parts if range_of(book, one, part) >= gap)
        return sum(_worth_on(view, one, part, target) for part in landing)
    damage = _damage_worth(view, target, power.damage) if power.damage else 0.0
    if power.weapon:
        damage += _damage_worth(view, target, stats.attack_damage(book, one))
    worth = damage + _effect_worth(view, one, power, target) + (power.prone and not target.prone)
    if is_hostile(book, power):
        if power.attack or power.weapon:
            worth = worth * _HIT_CHANCE + power.half * damage * (1 - _HIT_CHANCE) / 2
        return worth if target.side != one.side else -2 * worth - 1
    if power.heal and target.hp * 10 <= target.max_hp * (4 if one.hero else 6):
        worth += power.heal + 4 + 8 * (not target.hp)
    if power.cures:
        worth += 3 * any(effect.harmful for effect in stats.effects(book, target))
    return worth if target.side == one.side else -worth


def worth_of(view: View, one: Creature, action: Attack | Engage | AimedPower) -> float:
    """Values an action as it would be from the cell where `one` is."""
    if not isinstance(action, AimedPower):
        target = view.world[action.whom]
        worth = _HIT_CHANCE * _damage_worth(
            view, target, stats.attack_damage(view.content.book, one)
        )
        return worth * (1 - distance(one.at, target.at) / 50)
    power = action.power(view)
    price = _ITEM if isinstance(action, Use) else power.level * _MANA + bool(power.uses) * _MANA
    return sum(_worth_on(view, one, power, other) for other in action.touched(view, one)) - price


def most_damage(book: Compendium, one: Creature, power: Power) -> int:
    """Adds up what a power deals to one target if every attack hits."""
    blow = sum(stats.attack_damage(book, one).values())
    return sum(sum(part.damage.values()) + blow * part.weapon for part in book.parts(power))


@per_record
def fighting_range(one: Creature, book: Compendium) -> int:
    """Returns how far the strongest attack that the creature can keep making reaches."""
    ways = [(sum(stats.attack_damage(book, one).values()), stats.reach(book, one))]
    for power in (book.powers[key] for key in one.powers):
        lasts = power.level <= one.mana and not (power.uses or power.recharge or power.bonus)
        if lasts and power.aim in ("enemy", "cell"):
            reach = min(range_of(book, one, part) for part in book.parts(power))
            ways.append((most_damage(book, one, power), reach))
    return max(ways)[1]
