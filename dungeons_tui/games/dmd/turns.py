"""Whose turn it is, and what is left of it."""

from __future__ import annotations

from typing import Literal

import attrs

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd import figures, harm
from dungeons_tui.games.dmd.events import Note
from dungeons_tui.games.dmd.fog import report
from dungeons_tui.games.dmd.model import Creature, Now, Play, World
from dungeons_tui.games.dmd.terms import Deed

Outcome = Literal["won", "retreat", "lost", "peace"]
Cost = Deed | Literal["bonus"]


def sequence(world: World) -> list[Creature]:
    """Everyone in the battle: the side that began it, and then the other."""
    fighters = map(world.__getitem__, world.fight.order)
    return sorted(fighters, key=lambda one: one.side != world.fight.first)


def outcome(world: World) -> Outcome | None:
    fighters = sequence(world)
    sides = {one.side for one in fighters if one.up}
    if "allies" not in sides:
        return "retreat" if any(one.fled and one.hero for one in fighters) else "lost"
    return None if "enemies" in sides else "won"


def enlist(play: Play, who: int) -> None:
    """Last on its side. If that side has had its turns this round, it waits for the next."""
    fight = play.world.fight
    order = (*(other for other in fight.order if other != who), who)
    world = play.world.with_fight(evolve(fight, order=order))
    ids = [one.id for one in sequence(world)]
    if who not in fight.done and fight.turn in ids and ids.index(who) < ids.index(fight.turn):
        world = world.with_fight(evolve(world.fight, done=(*fight.done, who)))
    play.world = world


def discharge(play: Play, who: int) -> None:
    """Out of the order. Effects that were timed by its turns go by their bearers' instead."""
    fight = play.world.fight
    play.world = play.world.with_fight(
        evolve(
            fight,
            order=tuple(other for other in fight.order if other != who),
            done=tuple(other for other in fight.done if other != who),
            turn=0 if fight.turn == who else fight.turn,
        )
    )
    for one in play.world.creatures:
        if any(timed.until == who for timed in one.effects):
            effects = (attrs.evolve(t, until=one.id) if t.until == who else t for t in one.effects)
            play.world = play.world.put(evolve(one, effects=tuple(effects)))


def pass_turn(play: Play) -> None:
    play.world = play.world.with_fight(evolve(play.world.fight, turn=0))
    while not outcome(play.world):
        fight = play.world.fight
        one = next((one for one in sequence(play.world) if one.id not in fight.done), None)
        if one is None or not fight.round:
            play.world = play.world.with_fight(evolve(fight, round=fight.round + 1, done=()))
            play.emit(Note("round", number=fight.round + 1))
            continue
        play.world = play.world.with_fight(evolve(fight, done=(*fight.done, one.id)))
        _count_down(play, one.id)
        if _begin_turn(play, one.id):
            return


def _count_down(play: Play, source: int) -> None:
    for one in play.world.creatures:
        if one.effects and any(timed.until == source and timed.rounds for timed in one.effects):
            harm.lift(play, one.id, lambda timed: (timed.until, timed.rounds) == (source, 1))
            effects = (
                attrs.evolve(t, rounds=t.rounds - 1) if t.until == source and t.rounds else t
                for t in play.world[one.id].effects
            )
            play.world = play.world.put(evolve(play.world[one.id], effects=tuple(effects)))


def _begin_turn(play: Play, who: int) -> bool:
    book = play.content.book
    for effect in figures.effects(book, play.world[who]):
        if play.world[who].up:
            harm.hurt(play, who, effect.harm)
        if (one := play.world[who]).up and one.hp < one.max_hp:
            harm.heal(play, who, effect.heal)
    if not (one := play.world[who]).up:
        return False
    fresh = evolve(
        play.world.fight, turn=who, action=True, bonus=True, movement=figures.speed(book, one)
    )
    play.world = play.world.with_fight(fresh)
    return True


def join_late(play: Play, who: int) -> None:
    enlist(play, who)
    report(play, Note("joins"), play.world[who])


def _takes_the_bonus(now: Now, one: Creature, cost: Cost) -> bool:
    if cost == "bonus":
        return True
    return now.world.fight.bonus and figures.quick(now.content.book, one, cost)


def cost_refusal(now: Now, one: Creature, cost: Cost) -> Text | None:
    fight = now.world.fight
    if figures.stunned(now.content.book, one):
        return _("{name} is stunned.", name=one.label)
    if _takes_the_bonus(now, one, cost):
        return None if fight.bonus else _("The bonus action is spent.")
    return None if fight.action else _("The main action is spent.")


def spend(play: Play, who: int, cost: Cost) -> None:
    """Outside a battle everything is free."""
    fight = play.world.fight
    if fight.turn == who:
        bonus = _takes_the_bonus(play, play.world[who], cost)
        left = evolve(fight, bonus=False) if bonus else evolve(fight, action=False)
        play.world = play.world.with_fight(left)


def spend_movement(play: Play, who: int, metres: int) -> None:
    fight = play.world.fight
    if fight.turn == who:
        play.world = play.world.with_fight(evolve(fight, movement=fight.movement - metres))
