"""Applies what finds do by themselves: in a new room, as a fight starts, and on the Surface."""

from __future__ import annotations

from dungeons_tui.games.delve.model.content import Ware
from dungeons_tui.games.delve.model.world import Buff, Item, Play
from dungeons_tui.games.delve.rules.healing import heal, pay_hp, restore_mana
from dungeons_tui.games.delve.rules.stats import power
from dungeons_tui.games.delve.text.notes import Note


def in_a_new_room(play: Play) -> None:
    content = play.content
    for hero in play.world.standing:
        if ware := power(content, hero, "regrows"):
            gear = (
                Item(item.id, max(0, item.worn - ware.amount)) if item.id == ware.id else item
                for item in hero.gear
            )
            play.world = play.world.change(hero.id, gear=tuple(gear))
        if ware := power(content, hero, "room-hp"):
            heal(play, hero.id, ware.amount)
        if ware := power(content, hero, "room-mana"):
            restore_mana(play, hero.id, ware.amount)


def bless_leader(play: Play, spell: str, find: Ware | None = None) -> None:
    """Put a lasting spell on the leader, unless it is there already. A find may ask HP for it."""
    hero = play.world.leader
    if all(buff.source != spell for buff in hero.buffs):
        play.world = play.world.change(hero.id, buffs=(*hero.buffs, Buff(spell)))
        if find and find.amount:
            pay_hp(play, hero.id, find)
        play.emit(Note("granted", hero.name, things=(spell,)))


def before_a_fight(play: Play) -> None:
    """Give the leader the spells that their gear grants. None takes the last HP."""
    for item in play.world.leader.gear:
        hero, ware = play.world.leader, play.content.wares[item.id]
        if ware.grants and hero.hp > ware.amount:
            bless_leader(play, ware.grants, ware)


def refill(play: Play) -> None:
    wares = play.content.wares
    for hero in play.world.company:
        pack = tuple(Item(i.id) if wares[i.id].power == "refills" else i for i in hero.pack)
        if pack != hero.pack:
            play.world = play.world.change(hero.id, pack=pack)
