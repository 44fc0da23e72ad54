"""Estimates how a fight looks from here: the dice that the rules would roll, summed to its end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import accumulate, tee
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
from dungeons_tui.games.delve.rules.stats import best_die, buffs, effect_of, max_hp, packed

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
    """Return, for each number of throws from none, the chance that their sum is below a total."""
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
    """Return the back row's dice in a round, or else how often and how well it can ward a blow."""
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


def _announced(now: PlayOrView, die_of: dict[int, int]) -> dict[int, float]:
    """Return how many of the monster's dice its announced move will bring down on each hero."""
    battle, move = battle_of(now), moves.next_move(now)
    cloud = min(moves.MOST_GROWTH, battle.cloud + (move == "spores"))
    dice = {
        who: cloud / mean(die) if cloud and moves.chokes(now, who) else 0.0
        for who, die in die_of.items()
    }
    times = 1 if move == "parry" and not battle.provoked else moves.multiplier(now, move)
    for who in dice.keys() & (moves.targets(now, move) or [front(now)] * (move == "echo")):
        echo = max(battle.hardest / mean(die_of[who]), 1)
        dice[who] += echo if move == "echo" else times / (1 + (who in battle.braced))
    return dice


def _tolls(
    now: PlayOrView, hero: Hero, die: int, rounds: Iterable[float], cures: _Cures
) -> Iterator[FightRisk]:
    """Estimate what each round costs one hero if it comes, given the dice that fall in each."""
    content = now.content
    guards = [(content.wares[item.id], item.worn) for item in hero.gear]
    pools = [(ware.absorbs, ware.uses - worn) for ware, worn in guards if ware.absorbs]
    for buff in buffs(content, hero, "stoneskin"):
        effect = effect_of(content, buff.source)
        pools.append((effect.amount, effect.pool - buff.used))
    lives = len(packed(content, hero, "living-water"))
    lives *= hero.id not in battle_of(now).shifted
    life = hero.hp + lives * max_hp(content, hero) * 0.4
    tough, usual = content.callings[hero.calling].toughness, mean(die)
    falls = throws = blows = 0.0
    for dice in rounds:
        if not dice:
            yield FightRisk(0, 0)
            continue
        soaked = tough + sum(each for each, pool in pools if pool > each * blows)
        cured, hit = min(cures.charges, blows) * cures.relief, min(1, dice)
        throws, blows = throws + dice, blows + hit
        spared = tough * blows + sum(min(pool, each * blows) * 0.8 for each, pool in pools)
        hp = round(life + spared + cured)
        if throws == dice > 1:  # one roll, multiplied
            by_now = max(0, die + 1 - ceil(hp / dice)) / die
        else:
            by_now = max(falls, _reached((die,), hp, throws))
        yield FightRisk(by_now - falls, max(0.3 * hit, dice * usual - soaked * hit))
        falls = by_now


def _gold_at_risk(now: PlayOrView) -> float:
    """Estimate the gold that is lost if the monster outlives this round."""
    battle, move = battle_of(now), moves.under_way(now)
    if move == "steal":
        [who] = moves.targets(now, move)
        return (battle.stolen + now.world[who].gold * (who not in battle.braced)) * _GETS_AWAY
    return battle.stolen * (1 if move == "flee" else _GETS_AWAY)


class Outlook:
    """Holds the rest of a fight, worked out once for any HP that the monster may be left with."""

    def __init__(self, now: PlayOrView) -> None:
        content, battle, monster, who = now.content, battle_of(now), foe(now), front(now)
        heroes = now.world.standing
        first = now.world[who] if who else heroes[0]
        blow = tuple(sides for sides in Attack().dice(now) if sides) or (1,)
        volley, charges, relief = _volley(now, first.id)
        self._battle, self._monster, self._hits = battle, monster, 1 + len(volley)
        self._dice = blow * (2 if buffs(content, first, "haste") else 1) + volley
        self._gold = _gold_at_risk(now)
        exposed = heroes if monster.moves else [first]
        die_of = {hero.id: max(1, monster_attack_die(now, hero.id)) for hero in exposed}
        self._cover = _cover(now, first, die_of[first.id])
        gazes = monster.special == "petrify" and not battle.special_used
        self._stone = gazes and (content.numbers.needs - 1) / best_die(now, first, "charm").sides
        announced = _announced(now, die_of) if monster.moves else {}
        self._tolls: list[Iterator[FightRisk]] = []
        for hero in exposed:
            dice = self._exposure(hero is first, len(heroes) - 1)
            dice[0] = announced.get(hero.id, dice[0])
            spared = battle.lost_attacks + len(buffs(content, hero, "invulnerable"))
            dice[:spared] = [0.0] * spared
            cures = _Cures(charges if hero is first else charges // 2, relief)
            # Each copy of a tee begins at the first round, and no round is worked out twice.
            self._tolls += tee(_tolls(now, hero, die_of[hero.id], dice, cures), 1)

    def _exposure(self, in_front: bool, behind: int) -> list[float]:
        """List how many of the monster's dice fall on a hero in each round from this one."""
        battle, monster = self._battle, self._monster
        ahead = moves_ahead(monster, battle.turn, battle.stage)
        coming = pressures(ahead, monster.die, battle.heads, battle.cloud)
        if not in_front:
            return [one.everyone + one.back / behind for one in coming]
        return [
            one.everyone + one.back * (not behind) + one.front * (number >= self._cover)
            for number, one in enumerate(coming)
        ]

    def risk(self, hp: int) -> FightRisk:
        battle, monster, dice = self._battle, self._monster, self._dice
        left = hp_to_deal(monster, hp, mean(*dice), self._hits, battle.stage)
        if left > hp <= sum(dice) and not monster.stages:
            left = hp + monster.hide  # this round may end it, before its moves count
        lasts = _short_of(dice, left + battle.guards * round(mean(*dice) / len(dice)))[1:]
        safe = 1 - self._stone * sum(lasts[self._cover : self._cover + 1])
        damage = self._gold * lasts[0]
        for tolls in self._tolls:
            death = 0.0
            for chance, toll in zip(lasts, copy(tolls), strict=False):
                death, damage = death + chance * toll.death, damage + chance * toll.damage
            safe *= 1 - min(1, death)
        return FightRisk(1 - safe, damage)


def current_risk(now: PlayOrView) -> FightRisk:
    return Outlook(now).risk(battle_of(now).hp)


def risk_before_fight(view: View, world: World, monster: str) -> FightRisk:
    """Estimate the risk of meeting a monster: of the fight, or of a ruse if that is safer."""
    there = evolve(world.in_group(at=ENTRANCE), rooms={ENTRANCE: Room("", "", monster=monster)})
    meeting = evolve(view, world=there, phase=Battle(as_met(view.content, world, monster).hp))
    risk, ruse = current_risk(meeting), best_ruse(meeting)
    return risk._replace(death=min(risk.death, ruse[0])) if ruse else risk
