"""After a battle, its fighters and its map go back to free play."""

from __future__ import annotations

from collections import Counter

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.items.gains import drop_on_ground
from dungeons_tui.games.dmd.model.adventure import NOWHERE, OPEN_FIELD
from dungeons_tui.games.dmd.model.world import (
    COINS,
    Creature,
    Fight,
    Pile,
    Play,
)
from dungeons_tui.games.dmd.rules import recharge


def _out_of_battle(one: Creature) -> Creature:
    return evolve(
        one,
        side="allies" if one.hero else one.side,
        effects=tuple(timed for timed in one.effects if not timed.rounds),
        initiative=0,
        prone=False,
        follows=one.follows and not (one.fled and one.side == "enemies"),
    )


def end_battle(play: Play) -> None:
    """Ends a battle: allies who fled return, timed effects end, and fallen allies get 1 HP.

    An enemy that has fled stays gone.
    """
    fight = play.world.fight
    # Those whom the GM has kept out count too, but not a battle map's own inhabitants.
    order = set(fight.order)
    fighters = [
        recharge.all_ready(play.content.book, one)
        for one in play.world.creatures
        if one.place == fight.place
        and (one.id in order or one.hero or one.follows or one.place == OPEN_FIELD.id)
    ]
    play.world = play.world.with_fight(Fight())
    play.world = play.world.put(*map(_out_of_battle, fighters))
    for one in fighters:
        if one.hero or one.side == "allies":
            if one.fled:
                back = evolve(_out_of_battle(one), fled=False)
                play.world = play.world.put(damage.moved_to_free_cell(play, back))
            if not (one.hp or one.dead):
                damage.set_hp(play, one.id, 1)
    if fight.origin:
        _clear_battle_map(play, fight, fighters)
    play.go("over")


def _clear_battle_map(play: Play, fight: Fight, fighters: list[Creature]) -> None:
    """Returns to the side view whatever came to the battle map with the battle."""
    guests = (play.world[one.id] for one in fighters if one.id not in fight.residents)
    play.world = play.world.put(*(evolve(one, place=fight.origin, at=NOWHERE) for one in guests))
    site, kept = play.world.site(fight.place), []
    goods = Counter((pile.at, item) for pile in fight.piles for item in pile.items)
    for pile in fight.piles:
        goods[pile.at, COINS] += pile.coins
    for pile in site.piles:
        own: list[str] = []
        brought: list[str] = []
        for item in pile.items:
            (own if goods[pile.at, item] > 0 else brought).append(item)
            goods[pile.at, item] -= 1
        coins = min(pile.coins, goods[pile.at, COINS])
        goods[pile.at, COINS] -= coins
        if own or coins:
            kept.append(evolve(pile, items=tuple(own), coins=coins))
        if brought or pile.coins > coins:
            taken = Pile(NOWHERE, tuple(brought), pile.coins - coins, seen=True)
            drop_on_ground(play, fight.origin, taken)
    world = play.world.with_site(fight.place, evolve(site, piles=tuple(kept)))
    play.world = evolve(world, stage=fight.origin)
