"""Says who may take an event's option, what it costs them, and which die they roll."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.items.inventory import overflows
from dungeons_tui.games.delve.map.bands import band_at
from dungeons_tui.games.delve.model.content import Content, Option, RoomEvent
from dungeons_tui.games.delve.model.world import Hero, Item, Play, PlayOrView
from dungeons_tui.games.delve.rules.casting import Cast
from dungeons_tui.games.delve.rules.stats import Die, best_die, lockpick_of, power, use_up
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.notes import Note

NEAREST_HAZARD = 3  # an event's amounts are written for a band with this die


class Means(NamedTuple):
    """Says what opens an option to a hero. It is empty if their class does, or nothing has to."""

    spell: str = ""
    item: Item | None = None
    spent: bool = False


def event_here(now: PlayOrView) -> RoomEvent:
    return now.content.events[now.world.room.event]


def hazard_die(now: PlayOrView) -> int:
    return band_at(now.content, now.world).hazard_die


def scaled(now: PlayOrView, amount: int) -> int:
    """Grow an event's gold, HP, XP or mana with the danger of the place."""
    return amount and max(1, amount * hazard_die(now) // NEAREST_HAZARD)


def cheapest_item(content: Content, hero: Hero) -> Item | None:
    """Pick what a hero would part with first. A find is never taken."""
    items = (item for item in hero.pack if item.id not in content.finds)
    return min(items, key=lambda i: content.price[content.wares[i.id].tier].buy, default=None)


def means_of(now: PlayOrView, hero: Hero, option: Option) -> Means | None:
    """Find the cheapest way in which an option is open to a hero."""
    content = now.content
    if not option.restricted or hero.calling in option.classes:
        return Means()
    if option.classes and power(content, hero, "any-class"):
        return Means()
    items = []
    for item in hero.items:
        ware = content.wares[item.id]
        spent = (option.gives or ware.kind == "consumable") and ware.power != "never-spent"
        fits = ware.id in option.items or ware.kind in option.items
        empty = ware.power == "refills" and item.worn == ware.uses
        if fits and not empty and not (spent and overflows(content, hero.swap(item))):
            items.append(Means(item=item, spent=spent))
    spells = [Means(key) for key in option.spells if not Cast(hero.id, key).cannot_pay(now)]
    return min([*spells, *items], key=lambda one: (one.spent, bool(one.spell)), default=None)


def _purses(now: PlayOrView, payers: Collection[int]) -> list[Hero]:
    return [hero for hero in now.world.company if not payers or hero.id in payers]


def obstacle_to(
    now: PlayOrView, hero: Hero, option: Option, payers: Collection[int] = ()
) -> Text | None:
    """Say why a hero cannot take an option. Its gold comes from the payers, or else from all."""
    if means_of(now, hero, option) is None:
        return _("It takes one of: {things}.", things=opened_by(now.content, option))
    purse, price = sum(one.gold for one in _purses(now, payers)), scaled(now, option.gold)
    if purse < price:
        return _(
            "It costs {price}, and your heroes have {has}.", price=describe.gold(price), has=purse
        )
    if hero.hp <= scaled(now, option.hp):
        return _("{name} has too few HP to pay.", name=hero.name)
    if hero.luck < option.luck:
        return _("{name} has too little Luck to pay.", name=hero.name)
    if option.offering and not cheapest_item(now.content, hero):
        return _("{name} has nothing in the pack to offer.", name=hero.name)
    return None


def opened_by(content: Content, option: Option) -> Text:
    keys = (*option.classes, *option.items, *option.spells)
    return join(content.names.get(key) or describe.KIND_NAMES[key] for key in keys)


def die_for(now: PlayOrView, hero: Hero, option: Option) -> Die:
    """Return the die that a hero rolls for an option. It has no sides if the option is certain."""
    die = Die(option.die)
    if option.check:
        pick = lockpick_of(now.content, hero) if option.check == "lockpick" else None
        die = best_die(now, hero, option.check, pick.id if pick else "")
    if 0 < die.sides < 12 and power(now.content, hero, "event-die"):
        return die._replace(sides=die.sides + 2)
    return die


def best_hero(now: PlayOrView, option: Option, heroes: list[Hero]) -> Hero | None:
    """Pick, of those who can take an option, the one with the best die and then the most HP."""
    able = (hero for hero in heroes if obstacle_to(now, hero, option) is None)

    def fitness(hero: Hero) -> tuple[int, bool, int]:
        return die_for(now, hero, option).sides, means_of(now, hero, option) == Means(), hero.hp

    return max(able, key=fitness, default=None)


def pay(play: Play, who: int, option: Option, payers: Collection[int]) -> None:
    content, hero = play.content, play.world[who]
    means = means_of(play, hero, option)
    assert means is not None
    if means.spell:
        Cast(who, means.spell).pay(play)
    elif means.item and means.spent:
        consumed = content.wares[means.item.id].kind == "consumable"
        play.world = play.world.put(
            use_up(content, hero, means.item) if consumed else hero.swap(means.item)
        )
        play.emit(Note("broke", things=(means.item.id,)))
    if option.offering:
        lose_an_item(play, who)
    if hp := scaled(play, option.hp):
        play.world = play.world.change(who, hp=play.world[who].hp - hp)
        play.emit(Note("paid-hp", hero.name, number=hp))
    if option.luck:
        play.world = play.world.change(who, luck=hero.luck - option.luck)
        play.emit(Note("paid-luck", hero.name, number=option.luck))
    if price := scaled(play, option.gold):
        play.emit(Note("paid-gold", number=price))
        for payer in sorted(_purses(play, payers), key=lambda one: (one.id != who, -one.gold)):
            share = min(price, payer.gold)
            play.world, price = play.world.change(payer.id, gold=payer.gold - share), price - share


def lose_an_item(play: Play, who: int) -> None:
    hero = play.world[who]
    if item := cheapest_item(play.content, hero):
        play.world = play.world.put(hero.swap(item))
        play.emit(Note("revoked", hero.name, things=(item.id,)))
