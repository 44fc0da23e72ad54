"""These functions track whose turn it is, and what is left of it."""

from __future__ import annotations

from itertools import takewhile
from typing import Literal

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.compendium import SEARED
from dungeons_tui.games.dmd.model.enums import ActionKind
from dungeons_tui.games.dmd.model.world import Creature, OpenTurn, Play, PlayOrView, World
from dungeons_tui.games.dmd.rules import recharge, stats
from dungeons_tui.games.dmd.text.events import Note

Outcome = Literal["won", "retreat", "lost", "peace"]
Cost = ActionKind | Literal["bonus"]


@per_record
def turn_order(world: World) -> list[Creature]:
    """Lists everyone in the battle: the side that began it, and then the other."""
    fight = world.fight
    by_id = {one.id: one for one in world.creatures} if fight.order else {}
    fighters = [by_id[who] for who in fight.order]
    first = [one for one in fighters if one.side == fight.first]
    return first + [one for one in fighters if one.side != fight.first]


def outcome(world: World) -> Outcome | None:
    fighters = turn_order(world)
    sides = {one.side for one in fighters if one.hp and not one.fled}
    if "enemies" not in sides:
        return "won"  # even if the last ally fell with the last enemy
    if "allies" in sides:
        return None
    return "retreat" if any(one.fled and one.hero for one in fighters) else "lost"


def add_to_order(play: Play, *newcomers: int) -> None:
    """Puts creatures last on their side. If it has acted this round, they wait for the next."""
    fight, new = play.world.fight, set(newcomers)
    order = (*(other for other in fight.order if other not in new), *newcomers)
    world = play.world.with_fight(evolve(fight, order=order))
    ids = [one.id for one in turn_order(world)]
    turn = fight.public().turn
    passed = set(ids[: ids.index(turn)] if turn in ids else ()).difference(fight.done)
    if late := tuple(who for who in newcomers if who in passed):
        world = world.with_fight(evolve(world.fight, done=fight.done + late))
    play.world = world


def remove_from_order(play: Play, who: int) -> None:
    """Takes a creature out of the order. Effects that it timed go by their bearers' turns."""
    fight = play.world.fight
    if fight.other_turn and fight.other_turn.who == who:
        fight = evolve(fight, other_turn=OpenTurn(0))
    owed, order, done = (
        tuple(one for one in ids if one != who) for ids in (fight.owed, fight.order, fight.done)
    )
    turn = 0 if fight.turn == who else fight.turn
    play.world = play.world.with_fight(evolve(fight, owed=owed, order=order, done=done, turn=turn))
    for one in play.world.creatures:
        if any(timed.until == who for timed in one.effects):
            effects = (evolve(t, until=one.id) if t.until == who else t for t in one.effects)
            play.world = play.world.put(evolve(one, effects=tuple(effects)))


def has_a_known_fighter(world: World) -> bool:
    return any(one.up and not one.unsuspected for one in turn_order(world))


def pass_turn(play: Play) -> None:
    if play.world.fight.secret:
        _pass_secret_turn(play)
        return
    play.world = play.world.with_fight(evolve(play.world.fight, turn=0))
    while not outcome(play.world):
        fight, done = play.world.fight, set(play.world.fight.done)
        waiting = [one for one in turn_order(play.world) if one.id not in done]
        if not (waiting and fight.round):
            play.world = play.world.with_fight(evolve(fight, round=fight.round + 1, done=()))
            play.emit(Note("round", number=fight.round + 1))
            continue
        if fight.other_turn and waiting[0].unsuspected and has_a_known_fighter(play.world):
            put_off = tuple(one.id for one in takewhile(lambda one: one.unsuspected, waiting))
            owed = tuple(dict.fromkeys(fight.owed + put_off))
            play.world = play.world.with_fight(evolve(fight, done=fight.done + put_off, owed=owed))
            continue
        # The fallen are passed over at one go, unless an effect is timed by their turns.
        timers = {timed.until for one in play.world.creatures for timed in one.effects}
        at = next((n for n, one in enumerate(waiting) if one.up or one.id in timers), -1)
        if fight.other_turn and at > 0:  # whoever comes after them may have to be put off
            fallen = tuple(one.id for one in waiting[:at])
            play.world = play.world.with_fight(evolve(fight, done=fight.done + fallen))
            continue
        passed = tuple(one.id for one in waiting[: at + 1] or waiting)
        play.world = play.world.with_fight(evolve(fight, done=fight.done + passed))
        _count_down(play, passed[-1])
        if _begin_turn(play, passed[-1]):
            return


def _pass_secret_turn(play: Play) -> None:
    """Begins the next secret turn that is owed, or else leaves only the public turn open."""
    owed = play.world.fight.owed
    timers = {timed.until for one in play.world.creatures for timed in one.effects}
    for at, who in enumerate(owed, 1):
        if who in timers:
            _count_down(play, who)
        if _begin_turn(play, who):
            play.world = play.world.with_fight(evolve(play.world.fight, owed=owed[at:]))
            return
    play.world = play.world.with_fight(evolve(play.world.fight.public(), other_turn=None, owed=()))


def _count_down(play: Play, source: int) -> None:
    for one in play.world.creatures:
        if one.effects and any(timed.until == source and timed.rounds for timed in one.effects):
            damage.remove_effect(
                play, one.id, lambda timed: (timed.until, timed.rounds) == (source, 1)
            )
            effects = (
                evolve(t, rounds=t.rounds - 1) if t.until == source and t.rounds else t
                for t in play.world[one.id].effects
            )
            play.world = play.world.put(evolve(play.world[one.id], effects=tuple(effects)))


def _begin_turn(play: Play, who: int) -> bool:
    book = play.content.book
    for effect in stats.effects(book, play.world[who]):
        if play.world[who].up:
            damage.hurt(play, who, effect.harm)
        one = play.world[who]
        seared = effect.stopped_by and any(timed.effect == SEARED for timed in one.effects)
        if one.up and one.hp < one.max_hp and not seared:
            damage.heal(play, who, effect.heal)
    if not (one := play.world[who]).up:
        return False
    if (recharged := recharge.a_round_later(book, one)) is not one:
        play.world = play.world.put(recharged)
    fresh = evolve(
        play.world.fight, turn=who, action=True, bonus=True, movement=stats.speed(book, one)
    )
    play.world = play.world.with_fight(fresh)
    return True


def join_late(play: Play, *newcomers: int) -> None:
    add_to_order(play, *newcomers)
    for who in newcomers:
        report(play, Note("joins"), play.world[who])


def _takes_the_bonus(now: PlayOrView, one: Creature, cost: Cost) -> bool:
    if cost == "bonus":
        return True
    return now.world.fight.bonus and stats.is_bonus_action(now.content.book, one, cost)


def cost_refusal(now: PlayOrView, one: Creature, cost: Cost) -> Text | None:
    fight = now.world.fight
    if stats.stunned(now.content.book, one):
        return _("{name} is stunned.", name=one.label)
    if _takes_the_bonus(now, one, cost):
        return None if fight.bonus else _("The bonus action is spent.")
    return None if fight.action else _("The main action is spent.")


def spend(play: Play, who: int, cost: Cost) -> None:
    """Uses up the main or the bonus action. Outside a battle everything is free."""
    fight = play.world.fight
    if fight.turn == who:
        bonus = _takes_the_bonus(play, play.world[who], cost)
        left = evolve(fight, bonus=False) if bonus else evolve(fight, action=False)
        play.world = play.world.with_fight(left)


def spend_movement(play: Play, who: int, metres: int) -> None:
    fight = play.world.fight
    if fight.turn == who:
        play.world = play.world.with_fight(evolve(fight, movement=fight.movement - metres))
