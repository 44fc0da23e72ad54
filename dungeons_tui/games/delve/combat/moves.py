"""Says what the monster is about to do, to whom and how hard. The players always know it."""

from __future__ import annotations

from math import ceil
from typing import Literal, NamedTuple

from dungeons_tui.games.delve.combat.state import battle_of, foe, foe_target, form_of, front
from dungeons_tui.games.delve.combat.weapons import (
    Target,
    hero_target,
    melee_dice,
    monster_die,
    monster_target,
)
from dungeons_tui.games.delve.model.content import Monster
from dungeons_tui.games.delve.model.monsters import Move
from dungeons_tui.games.delve.model.world import Hero, PlayOrView
from dungeons_tui.games.delve.rules.stats import max_mana


class MoveRule(NamedTuple):
    times: int = 1  # what its die is multiplied by; with 0 it rolls none
    aim: Literal["nobody", "front", "back", "caster", "richest", "all", "attacker"] = "front"
    braces: bool = False  # its target may brace against it
    breaks: bool = True  # the back row may distract the monster from it
    exposes: bool = False  # shots and bolts deal double damage before it


MOVES: dict[Move, MoveRule] = {
    "strike": MoveRule(breaks=False),
    "wind-up": MoveRule(0, "nobody", breaks=False, exposes=True),
    "crush": MoveRule(3, braces=True),
    "reach": MoveRule(1, "back", braces=True, exposes=True),
    "sweep": MoveRule(1, "all", braces=True),
    "parry": MoveRule(2),
    "shell": MoveRule(0, "nobody", breaks=False),
    "corrode": MoveRule(braces=True),
    "drain": MoveRule(braces=True),
    "sap": MoveRule(1, "caster", braces=True),
    "mend": MoveRule(),
    "steal": MoveRule(0, "richest", braces=True),
    "flee": MoveRule(0, "nobody"),
    "rally": MoveRule(),
    "sprout": MoveRule(),
    "spores": MoveRule(0, "nobody"),
    "vent": MoveRule(1, "all", braces=True, breaks=False),
    "echo": MoveRule(0, "attacker"),
}
MOST_GROWTH = 3  # of heads, or of a cloud of spores


def cycle(monster: Monster) -> tuple[Move, ...]:
    return monster.moves or ("strike",)


def next_move(now: PlayOrView) -> Move:
    """Return the move of this round. One that is broken or would be pointless is a plain blow."""
    battle, moves = battle_of(now), cycle(foe(now))
    move = moves[battle.turn % len(moves)]
    penniless = move == "steal" and not any(hero.gold for hero in now.world.standing)
    pointless = penniless or (move == "flee" and not battle.stolen)
    return "strike" if battle.distracted or pointless else move


def uses_special(now: PlayOrView, who: int) -> bool:
    """Tell whether the monster's charm or gaze, against this hero, comes before its next move."""
    return bool(
        foe(now).special and not battle_of(now).special_used and who and not form_of(now, who)
    )


def under_way(now: PlayOrView) -> Move | None:
    """Return the move that the monster will really make in this round, if any."""
    held_up = battle_of(now).lost_attacks or uses_special(now, front(now))
    return None if held_up else next_move(now)


def is_exposed(now: PlayOrView) -> bool:
    """Tell whether the monster's coming move lays it open to shots and bolts."""
    move = under_way(now)
    return move is not None and MOVES[move].exposes


def back_row(now: PlayOrView) -> list[Hero]:
    ahead = front(now)
    return [hero for hero in now.world.standing if hero.id != ahead]


def targets(now: PlayOrView, move: Move) -> tuple[int, ...]:
    """List the heroes whom a move is aimed at, with 0 for a summoned creature."""
    battle, aim, ahead = battle_of(now), MOVES[move].aim, front(now)
    if aim == "nobody":
        return ()
    if aim == "all":
        return (ahead, *(hero.id for hero in back_row(now)))
    if battle.drawn and now.world[battle.drawn].up:
        return (battle.drawn,)
    if aim == "back" and (behind := back_row(now)):
        return (behind[-1 - battle.turn % len(behind)].id,)
    if aim == "caster":
        casters = [hero for hero in now.world.standing[::-1] if max_mana(now.content, hero)]
        return (casters[battle.turn % len(casters)].id if casters else ahead,)
    if aim == "richest":
        return (max(now.world.standing, key=lambda hero: hero.gold).id,)
    if aim == "attacker":
        return (battle.hardest_by,) if battle.hardest else ()
    return (ahead,)


def target_of(now: PlayOrView, who: int) -> Target:
    if not who:
        summon = now.content.monsters[battle_of(now).stand_ins[0].source]
        return monster_target(now.content, summon)
    return hero_target(now.content, now.world[who], geared=not form_of(now, who))


def monster_attack_die(now: PlayOrView, who: int) -> int:
    """Return the monster's die against a hero, or with 0 against the summoned creature."""
    return monster_die(foe(now), target_of(now, who))


def move_die(now: PlayOrView, move: Move, who: int) -> int:
    """Return a move's die against one target. One roll for everyone is of the plain die."""
    sides = monster_attack_die(now, who)
    return foe(now).die if sides and MOVES[move].aim == "all" else sides


def multiplier(now: PlayOrView, move: Move) -> int:
    """Return what the die is multiplied by. Each head that it has grown adds 1 to a single blow."""
    rule = MOVES[move]
    return rule.times + (battle_of(now).heads if rule.times and rule.aim != "all" else 0)


def corrosion(monster: Monster) -> int:
    return monster.level + 1


def mending(monster: Monster) -> int:
    return 2 * monster.level


def guards_called(now: PlayOrView) -> int:
    return max(1, now.world.size - 1)


def chokes(now: PlayOrView, who: int) -> bool:
    return target_of(now, who).is_affected_by("poison")


def worst_damage(now: PlayOrView) -> dict[int, int]:
    """Return the most that each hero can lose in this round if the front attacks, before armour."""
    battle, move = battle_of(now), under_way(now)
    cloud = min(MOST_GROWTH, battle.cloud + (move == "spores"))
    worst = {hero.id: cloud * chokes(now, hero.id) for hero in now.world.standing if cloud}
    if move is None:
        return worst
    for who in targets(now, move):
        blow = (
            battle.hardest if move == "echo" else move_die(now, move, who) * multiplier(now, move)
        )
        if who and not form_of(now, who):
            worst[who] = worst.get(who, 0) + (blow // 2 if who in battle.braced else blow)
    return worst


def life_at_stake(now: PlayOrView) -> bool:
    """Tell whether a hero could fall in this round."""
    if not battle_of(now).lost_attacks and uses_special(now, front(now)):
        return foe(now).special == "petrify" or now.world[front(now)].hp <= foe(now).die
    return any(damage >= now.world[who].hp for who, damage in worst_damage(now).items())


def could_fell(now: PlayOrView) -> bool:
    """Tell whether the first hero could fall to the monster whether they fight it or flee."""
    monster, hero = foe(now), now.world.standing[0]
    blow = sum((sides + 1) / 2 for sides in melee_dice(now.content, hero, foe_target(now)))
    # They are struck in each round before the kill, or once as they flee, and once by an ambush.
    blows = min(1, ceil(monster.hp / blow) - 1) + monster.ambush
    most = monster_attack_die(now, hero.id) * blows
    return monster.boss or monster.special == "petrify" or most >= hero.hp
