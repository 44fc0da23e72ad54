"""The plain bot talks to everyone, looks at everything, fights what it sees and moves on."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from dungeons_tui.engine.ai.bots import random_bot
from dungeons_tui.engine.game import Game
from dungeons_tui.engine.records import Action
from dungeons_tui.games.dmd.ai import levelling, npc_movement, npc_tactics
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.games.dmd.items import crafting, equipment, inventory, shop
from dungeons_tui.games.dmd.map import walking
from dungeons_tui.games.dmd.map.doors import Unlock
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.map.movement import Errand, Explore, Stand, frontier
from dungeons_tui.games.dmd.model.world import Creature, View, own_heroes
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.phases.endings import Retire
from dungeons_tui.games.dmd.rules import resting, stats
from dungeons_tui.games.dmd.story.examining import Examine
from dungeons_tui.games.dmd.story.scenes import Choose, Choosing
from dungeons_tui.games.dmd.story.talking import Talk

LONGEST_BATTLE = 40  # rounds
_MOST_VISITS = 30  # to one location, before it gives the adventure up


def _answer(question: Choosing) -> Action:
    untaken = (n for n, answer in enumerate(question.answers, 1) if not answer.taken)
    return Choose(next(untaken, len(question.answers)))


def _fight(view: View) -> Action:
    fight = view.world.fight
    if fight.round > LONGEST_BATTLE:
        return flow.GiveUp()
    if flow.npc_has_the_turn(view):
        return flow.PlaySide()
    action, one = npc_tactics.decide(view, fight.turn), view.world[fight.turn]
    lost_them = isinstance(action, EndTurn) and not offers.foes_of(view, one)
    if lost_them and fight.round > 3 and (goal := frontier(view, one)):
        return npc_movement.move_towards(view, one, goal) or action
    return action


def _heal(view: View, party: list[Creature]) -> Iterator[Action]:
    drained = any(one.mana * 2 < one.max_mana for one in party)
    if drained or sum(one.hp for one in party) * 4 < sum(one.max_hp for one in party) * 3:
        yield resting.Rest()
    for hurt in (one for one in party if one.hp * 2 <= one.max_hp):
        for healer in party:
            healing = (bare for bare in offers.usable(view, healer) if bare.power(view).heal)
            for action in (aimed for bare in healing for aimed in offers.aimed_uses(view, bare)):
                if (action.whom or action.who) == hurt.id:
                    yield action
    yield from (Stand(one.id) for one in party if one.prone)


def gain(view: View, one: Creature, key: str) -> int:
    """Measures how much better this item is than what the hero has in its place."""
    book = view.content.book
    item, old = book.items[key], stats.weapon(book, one)
    if item.kind == "weapon" and (not old or (item.range > 1) == (old.range > 1)):
        had = sum(old.damage.values()) + old.attack if old else 0
        return sum(item.damage.values()) + item.attack - had
    worn = (book.items[k] for k in one.worn if book.items[k].slot == item.slot)
    had = sum(other.defence + other.speed for other in worn)
    return item.defence + item.speed - had if item.kind == "armour" else 0


def gear_changes(view: View, party: list[Creature]) -> Iterator[Action]:
    book = view.content.book
    for owner in party:
        for key in dict.fromkeys(owner.pack):
            item = book.items[key]
            best = max(party, key=lambda one: (gain(view, one, key) > 0, one.id == owner.id))
            if gain(view, best, key) > 0:
                own = equipment.Swap if item.kind == "weapon" else equipment.Wear
                yield (
                    own(owner.id, key) if best is owner else inventory.Give(owner.id, best.id, key)
                )
            elif item.kind in ("weapon", "armour"):
                yield shop.Sell(owner.id, key)
    for one in party:
        if len(resting.rations(view)) < 2 * len(party):
            yield shop.Buy(one.id, "ration")
        if "healing-potion" not in one.pack:
            yield shop.Buy(one.id, "healing-potion")
    if view.world.resting:
        yield from (crafting.Craft(party[0].id, key) for key in ("ration", "healing-potion"))


def _reachable(view: View, errand: Errand) -> bool:
    if not has_grid(view, view.world[errand.who].place):
        return True
    path = walking.plan(view, errand.who, errand.spot(view), errand.reach, leading=True)
    return path is not None


def things_to_do(view: View, party: list[Creature]) -> Iterator[Action]:
    leader, fresh = party[0], view.content.fresh
    for errand in offers.nearby_actions(view, leader):
        stale = (isinstance(errand, Talk) and f"#{errand.whom}" not in fresh) or (
            isinstance(errand, Examine) and errand.thing not in fresh
        )
        if not stale and _reachable(view, errand):
            locked = isinstance(errand, Unlock) and errand.at
            yield from [Unlock(one.id, locked) for one in party] if locked else [errand]
    if has_grid(view, leader.place) and frontier(view, leader):
        yield Explore(leader.id)


def explore(view: View, leader: Creature, rng: Random) -> Iterator[Action]:
    if view.world.site(leader.place).visits < _MOST_VISITS:
        ways = [way for way in offers.exits(view, leader) if _reachable(view, way)]
        yield from sorted(ways, key=lambda way: (view.world.site(way.to).visits, rng.random()))


def _plans(view: View, rng: Random) -> Iterator[Action]:
    party = own_heroes(view)
    if standing := [one for one in party if one.up]:
        yield from _heal(view, party)
        yield flow.StartBattle()
        yield from gear_changes(view, standing)
        yield from things_to_do(view, standing)
        yield from explore(view, standing[0], rng)


def plain_bot(game: Game[Any, Any], view: View, rng: Random) -> Action:
    if view.questions:
        question = view.questions[0]
        return _answer(question) if isinstance(question, Choosing) else random_bot(game, view, rng)
    if choice := next(levelling.advice(view), None):
        return choice.action
    if view.world.fighting:
        return _fight(view)
    return next((plan for plan in _plans(view, rng) if game.refusal(view, plan) is None), Retire())
