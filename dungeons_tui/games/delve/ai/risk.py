"""How a fight looks from here: the dice that the rules would roll, summed to its end."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.ai.gear_values import best_bolt, best_summon, castable, mean, shot_die
from dungeons_tui.games.delve.combat.attacks import Attack
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.state import Battle, battle_of, foe, foe_target, front
from dungeons_tui.games.delve.model.world import ENTRANCE, Hero, PlayOrView, Room, View, World
from dungeons_tui.games.delve.rules.stats import best_die, buffs, carried, effect_of, max_hp

_LONGEST = 40  # rounds
_IN_HAND = 0.75  # help that is yet to be given counts for less, or it would never be given


class FightRisk(NamedTuple):
    death: float  # that the hero in front falls
    damage: float  # that the party takes, on average


@lru_cache(maxsize=4096)
def _short_of(dice: tuple[int, ...], total: int) -> tuple[float, ...]:
    """After each number of throws, from none, the chance that their sum is still below a total."""
    sums: dict[int, float] = {0: 1.0} if total > 0 else {}
    chances = [sum(sums.values())]
    while chances[-1] > 0.001 and len(chances) <= _LONGEST:
        for sides in dice:
            after: dict[int, float] = Counter()  # type: ignore[assignment]
            for so_far, chance in sums.items():
                for reached in range(so_far + 1, min(so_far + sides + 1, total)):
                    after[reached] += chance / sides
            sums = after
        chances.append(sum(sums.values()))
    return tuple(chances)


def _reached(dice: tuple[int, ...], total: int, throws: int) -> float:
    chances = _short_of(dice, total)
    return 1 - chances[throws] if throws < len(chances) else 1.0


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


def current_risk(now: PlayOrView) -> FightRisk:
    content, battle, monster = now.content, battle_of(now), foe(now)
    who = front(now)
    hero = now.world[who] if who else now.world.standing[0]
    die = max(1, monster_attack_die(now, hero.id))
    blow = tuple(sides for sides in Attack().dice(now) if sides) or (1,)
    volley, charges, relief = _volley(now, hero.id)
    standing = _short_of(blow * (2 if buffs(content, hero, "haste") else 1) + volley, battle.hp)
    guards = [(content.wares[item.id], item.worn) for item in hero.gear]
    pools = [(ware.absorbs, ware.uses - worn) for ware, worn in guards if ware.absorbs]
    for buff in buffs(content, hero, "stoneskin"):
        effect = effect_of(content, buff.source)
        pools.append((effect.amount, effect.pool - buff.used))
    potions = (content.wares[item.id].effect for item in carried(content, hero, "consumable"))
    lives = sum(effect is not None and effect.kind == "living-water" for effect in potions)
    lives *= hero.id not in battle.shifted
    cover, tough = _cover(now, hero, die), content.callings[hero.calling].toughness
    death = damage = falls = 0.0
    for blows, chance in enumerate(standing[1 + cover :], 1):
        spared = tough * blows + sum(min(pool, each * blows) * 0.8 for each, pool in pools)
        hp = hero.hp + spared + min(charges, blows - 1) * relief
        hp += lives * max_hp(content, hero) * 0.4
        by_now = max(falls, _reached((die,), round(hp), blows))
        death, falls = death + chance * (by_now - falls), by_now
        soaked = tough + sum(each for each, pool in pools if pool > each * (blows - 1))
        damage += chance * max(0.3, mean(die) - soaked)
    if monster.special == "petrify" and not battle.special_used and len(standing) > 1 + cover:
        fails = (content.numbers.needs - 1) / best_die(now, hero, "charm").sides
        death += (1 - death) * fails * standing[1 + cover]
    return FightRisk(min(1.0, death), damage)


def risk_before_fight(view: View, world: World, monster: str) -> FightRisk:
    """Estimate the risk of a fight that has not begun."""
    there = evolve(world.in_group(at=ENTRANCE), rooms={ENTRANCE: Room("", "", monster=monster)})
    hp = view.content.monsters[monster].against(world.size).hp
    return current_risk(evolve(view, world=there, phase=Battle(hp)))
