"""Works out a monster's figures, which depend on the depth and on the party's size."""

from __future__ import annotations

from functools import lru_cache
from math import prod

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.delve.model.content import Content, Monster
from dungeons_tui.games.delve.model.monsters import Danger, Depth
from dungeons_tui.games.delve.model.world import World

DICE = (2, 3, 4, 6, 8, 10, 12, 20)


def depth_of(content: Content, depth: int) -> Depth:
    return content.depth[max(1, depth) - 1]


def dangers(content: Content, depth: int, heroes: int) -> tuple[Danger, ...]:
    """List what changes the monsters. At depth 0 nothing does."""
    return (depth_of(content, depth).danger, content.party_size[heroes - 1]) if depth else ()


def monster_xp(content: Content, world: World, monster: Monster) -> int:
    times = prod(danger.xp for danger in dangers(content, world.depth, world.size))
    return content.level[monster.level - 1].xp * times


def gold_multiplier(content: Content, world: World) -> int:
    return prod(danger.gold for danger in dangers(content, world.depth, world.size))


def as_met(content: Content, world: World, monster: str) -> Monster:
    return _scaled(content, monster, world.depth, world.size)


def expected_keepers(content: Content, world: World) -> list[Monster]:
    """List the keepers that may guard this dungeon, for all that the party has heard."""
    possible = (one.id for one in content.keepers if one.min_depth <= world.depth)
    return [as_met(content, world, key) for key in ([world.keeper] if world.keeper else possible)]


def later_lives(monster: Monster, stage: int = 0) -> list[int]:
    """List the HP with which a monster will rise again, after so many stages."""
    return [max(1, monster.hp * one.hp // 100) for one in monster.stages[stage:] if one.rises]


def _larger(sides: int, steps: int, limit: int) -> int:
    if not sides or not steps:
        return sides
    return DICE[max(0, min(DICE.index(max(limit, sides)), DICE.index(sides) + steps))]


@lru_cache(maxsize=1024)
def _scaled(content: Content, key: str, depth: int, heroes: int) -> Monster:
    monster = content.monsters[key].against(heroes)
    if not depth and not monster.min_depth:
        return evolve(monster, moves=(), stages=(), shifts=(), hide=0, ruse=None)
    rank, hp, steps = -1 if monster.boss else monster.level - 1, float(monster.hp), 0
    for danger in dangers(content, depth, heroes):
        hp, steps = hp * danger.hp[rank] / 100, steps + danger.dice[rank]
    limit = 20 if monster.boss else 12
    element_die = _larger(monster.element_die, steps, limit)
    # The plain die stays the smaller, so that a ward against the element is still of use.
    die = _larger(monster.die, steps, DICE[DICE.index(limit) - bool(element_die)])
    return evolve(monster, hp=max(1, round(hp)), die=die, element_die=element_die)
