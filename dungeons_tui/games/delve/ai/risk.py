"""How a fight looks from here: the dice that the rules would roll, summed to its end."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.ai.gear_values import best_bolt, best_summon, castable, mean, shot_die
from dungeons_tui.games.delve.ai.move_values import ROUNDS, hp_to_deal, moves_ahead, pressures
from dungeons_tui.games.delve.ai.ruses import best_ruse
from dungeons_tui.games.delve.combat import moves
from dungeons_tui.games.delve.combat.attacks import Attack
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.state import Battle, battle_of, foe, foe_target, front
from dungeons_tui.games.delve.model.world import ENTRANCE, Hero, PlayOrView, Room, View, World
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.rules.stats import best_die, buffs, carried, effect_of, max_hp

_GETS_AWAY = 0.4  # how often a thief keeps what it has stolen
_IN_HAND = 0.75  # help that is yet to be given counts for less, or it would never be given


class FightRisk(NamedTuple):
    death: float  # that a hero falls
    damage: float  # that the party takes, on average


class _Cures(NamedTuple):
    charges: int
    relief: float  # of each, in HP


@lru_cache(maxsize=8192)
def _short_of(dice: tuple[int, ...], total: int) -> tuple[float, ...]:
    """After each number of throws, from none, the chance that their sum is still below a total."""
    sums = [1.0, *[0.0] * (total - 1)] if total > 0 else []
    chances = [sum(sums)]
    while chances[-1] > 0.001 and len(chances) <= ROUNDS:
        for sides in dice:
            below = [0.0] * (sides + 1) + list(accumulate(sums))
            sums = [(below[at + sides] - below[at]) / sides for at in range(total)]
        chances.append(sum(sums))
    return tuple(chances)


def _reached(dice: tuple[int, ...], total: int, throws: float) -> float:
    """Return the chance of reaching a total. A part of a throw is a chance of one more."""
    chances, whole = _short_of(dice, total), int(throws)
    before, after = (*chances[whole : whole + 2], 0.0, 0.0)[:2]
    return 1 - before + (before - after) * (throws - whole)


def _volley(now: PlayOrView, who: int) -> tuple[tuple[int, ...], int, float]:
    """The back row's dice in a round; or else how often it can ward a blow off, and by how much."""
    content, target, die = now.content, foe_target(now), monster_attack_die(now, who)
    dice, charges, relief = [], 0, 0.0
    idle = (who, *battle_of(now).shifted)
    for hero in (hero for hero in now.world.standing if hero.id not in idle):
        cures = [mean(effect.die) for effect in castable(content, hero, "heal").values()]
        cures = [] if who and content.callings[now.world[who].calling].undead else cures
        cures += [mean(die) * 1.2] if castable(content, hero, "invulnerable") else []
        bolt = best_bolt(content, hero, target)[0] if hero.mana > 2 else 0
        shot = max(bolt, shot_die(content, hero, target))
        if cures and max(cures) > max(relief, mean(shot)):
            charges, relief = hero.mana, max(cures)
        elif shot:
            dice.append(shot)
    return tuple(dice), charges, relief * _IN_HAND


def _cover(now: PlayOrView, hero: Hero, die: int) -> int:
    """Estimate how many blows will not reach the hero."""
    content, battle = now.content, battle_of(now)
    body = sum(one.hp for one in battle.stand_ins)
    for other in () if body else now.world.standing:
        if summon := best_summon(content, other):
            body = max(body, int(summon[1].hp * _IN_HAND))
    wards = len(buffs(content, hero, "invulnerable")) + len(buffs(content, hero, "double"))
    return battle.lost_attacks + wards + (int(body / mean(die)) + 1 if body else 0)


def _announced(now: PlayOrView, who: int, die: int) -> float:
    """Return how many of the monster's dice its announced move will bring down on a hero."""
    battle, move = battle_of(now), moves.next_move(now)
    cloud = min(moves.MOST_GROWTH, battle.cloud + (move == "spores"))
    dice = cloud / mean(die) if cloud and moves.chokes(now, who) else 0.0
    aimed = moves.targets(now, move)
    if move == "echo" and who == (aimed[0] if aimed else front(now)):
        return dice + max(battle.hardest / mean(die), 1)
    if move == "parry" and not battle.provoked:
        return dice + (who in aimed)
    return dice + (who in aimed) * moves.multiplier(now, move) / (1 + (who in battle.braced))


def _exposure(now: PlayOrView, hero: Hero, first: Hero, die: int, rounds: int) -> list[float]:
    """List how many of the monster's dice fall on a hero in each round from this one."""
    battle, monster, behind = battle_of(now), foe(now), len(now.world.standing) - 1
    ahead = moves_ahead(monster, battle.turn, battle.stage)
    coming = pressures(ahead, monster.die, battle.heads, battle.cloud)[:rounds]
    if hero is first:
        cover = _cover(now, hero, die)
        dice = [
            one.everyone + one.back * (not behind) + one.front * (number >= cover)
            for number, one in enumerate(coming)
        ]
    else:
        dice = [one.everyone + one.back / behind for one in coming]
    if dice and monster.moves:
        dice[0] = _announced(now, hero.id, die)
    spared = battle.lost_attacks + len(buffs(now.content, hero, "invulnerable"))
    return [one * (number >= spared) for number, one in enumerate(dice)]


def _toll(
    now: PlayOrView, hero: Hero, die: int, rounds: Iterable[tuple[float, float]], cures: _Cures
) -> FightRisk:
    """Estimate one hero's risk. A round is the chance that it comes, and the dice that fall."""
    content = now.content
    guards = [(content.wares[item.id], item.worn) for item in hero.gear]
    pools = [(ware.absorbs, ware.uses - worn) for ware, worn in guards if ware.absorbs]
    for buff in buffs(content, hero, "stoneskin"):
        effect = effect_of(content, buff.source)
        pools.append((effect.amount, effect.pool - buff.used))
    potions = (content.wares[item.id].effect for item in carried(content, hero, "consumable"))
    lives = sum(effect is not None and effect.kind == "living-water" for effect in potions)
    lives *= hero.id not in battle_of(now).shifted
    tough = content.callings[hero.calling].toughness
    death = damage = falls = throws = blows = 0.0
    for chance, dice in rounds:
        if not dice:
            continue
        soaked = tough + sum(each for each, pool in pools if pool > each * blows)
        cured = min(cures.charges, blows) * cures.relief
        throws, blows = throws + dice, blows + min(1, dice)
        spared = tough * blows + sum(min(pool, each * blows) * 0.8 for each, pool in pools)
        hp = round(hero.hp + spared + cured + lives * max_hp(content, hero) * 0.4)
        if throws == dice and dice > 1:  # one roll, multiplied
            falls = death = max(0, die + 1 - ceil(hp / dice)) / die
            death *= chance
        else:
            by_now = max(falls, _reached((die,), hp, throws))
            death, falls = death + chance * (by_now - falls), by_now
        damage += chance * max(0.3 * min(1, dice), dice * mean(die) - soaked * min(1, dice))
    return FightRisk(death, damage)


def _gold_at_risk(now: PlayOrView) -> float:
    """Estimate the gold that is lost if the monster outlives this round."""
    battle, move = battle_of(now), moves.under_way(now)
    if move == "steal":
        [who] = moves.targets(now, move)
        return (battle.stolen + now.world[who].gold * (who not in battle.braced)) * _GETS_AWAY
    return battle.stolen * (1 if move == "flee" else _GETS_AWAY)


def current_risk(now: PlayOrView) -> FightRisk:
    content, battle, monster = now.content, battle_of(now), foe(now)
    who = front(now)
    first = now.world[who] if who else now.world.standing[0]
    blow = tuple(sides for sides in Attack().dice(now) if sides) or (1,)
    volley, charges, relief = _volley(now, first.id)
    dice = blow * (2 if buffs(content, first, "haste") else 1) + volley
    left = hp_to_deal(monster, battle.hp, mean(*dice), 1 + len(volley), battle.stage)
    if left > battle.hp <= sum(dice) and not monster.stages:
        left = battle.hp + monster.hide  # this round may end it, before its moves count
    standing = _short_of(dice, left + battle.guards * round(mean(*dice) / len(dice)))[1:]
    safe, damage = 1.0, _gold_at_risk(now) * standing[0]
    for hero in now.world.standing if monster.moves else [first]:
        die = max(1, monster_attack_die(now, hero.id))
        rounds = zip(standing, _exposure(now, hero, first, die, len(standing)), strict=True)
        toll = _toll(
            now, hero, die, rounds, _Cures(charges if hero is first else charges // 2, relief)
        )
        safe, damage = safe * (1 - min(1, toll.death)), damage + toll.damage
    if monster.special == "petrify" and not battle.special_used:
        cover = _cover(now, first, max(1, monster_attack_die(now, first.id)))
        fails = (content.numbers.needs - 1) / best_die(now, first, "charm").sides
        safe *= 1 - fails * sum(standing[cover : cover + 1])
    return FightRisk(1 - safe, damage)


def risk_before_fight(view: View, world: World, monster: str) -> FightRisk:
    """Estimate the risk of meeting a monster: of the fight, or of a ruse if that is safer."""
    there = evolve(world.in_group(at=ENTRANCE), rooms={ENTRANCE: Room("", "", monster=monster)})
    meeting = evolve(view, world=there, phase=Battle(as_met(view.content, world, monster).hp))
    risk, ruse = current_risk(meeting), best_ruse(meeting)
    return risk._replace(death=min(risk.death, ruse[0])) if ruse else risk
