"""Defines the shop on the Surface."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.items.equipment import fits_at_once
from dungeons_tui.games.delve.items.gains import receive
from dungeons_tui.games.delve.items.inventory import (
    cannot_give_up,
    cannot_take,
    recharge,
    remove_item,
)
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Hero, Item, Play, View
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.stats import ids_of, spent_staffs
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import ITEM
from dungeons_tui.games.delve.text.notes import Note


def price_of(content: Content, ware: str) -> int:
    return content.price[content.wares[ware].tier].buy


def resale(content: Content, item: Item) -> int:
    ware = content.wares[item.id]
    return 0 if ware.kind == "staff" and item.worn == ware.uses else content.price[ware.tier].sell


def acquire(play: Play, who: int, ware: str) -> None:
    """Give a hero a new item. Gear is put on at once if nothing has to make way for it."""
    if dressed := fits_at_once(play.content, play.world[who], Item(ware)):
        play.world = play.world.put(dressed)
    else:
        receive(play, who, Item(ware))


def cannot_acquire(content: Content, hero: Hero, ware: str) -> Text | None:
    return None if fits_at_once(content, hero, Item(ware)) else cannot_take(content, hero, ware)


def _too_poor(view: View, who: int, ware: str) -> Text | None:
    hero, price = view.world[who], price_of(view.content, ware)
    if hero.gold >= price:
        return None
    return _(
        "It costs {price}, and {name} has {has}.",
        price=price,
        name=hero.name,
        has=describe.gold(hero.gold),
    )


@frozen
class Buy(Personal, Action):
    verb = Localized("buy", "купить")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        content, hero, ware = view.content, view.world[self.who], view.content.wares[self.item]
        if self.item in content.finds:
            return _("{item}: no shop sells it.", item=ware.name)
        if "scarce-shop" in view.world.house_rules:
            if hero.level < (level := content.price[ware.tier].scarce_level):
                return _("The shop keeps this for heroes of level {level}.", level=level)
            if ware.rationed and hero.rationed == hero.level:
                return _("The shop sells a hero only one of these a level.")
        refusal = unable_refusal(view, self.who) or _too_poor(view, self.who, self.item)
        return refusal or cannot_acquire(content, hero, self.item)

    def label(self, view: View) -> Text:
        price = price_of(view.content, self.item)
        return _("Buy: {item} ({price})", item=view.content.names[self.item], price=price)

    def run(self, play: Play) -> None:
        hero, price = play.world[self.who], price_of(play.content, self.item)
        rationed = hero.level if play.content.wares[self.item].rationed else hero.rationed
        play.world = play.world.change(self.who, gold=hero.gold - price, rationed=rationed)
        play.emit(Note("bought", hero.name, number=price, things=(self.item,)))
        acquire(play, self.who, self.item)


@frozen
class Sell(Personal, Action):
    verb = Localized("sell", "продать")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        return unable_refusal(view, self.who) or cannot_give_up(view, self.who, self.item)

    def label(self, view: View) -> Text:
        price = resale(view.content, view.world[self.who].find(self.item) or Item(self.item))
        return _("Sell: {item} ({price})", item=view.content.names[self.item], price=price)

    def run(self, play: Play) -> None:
        price = resale(play.content, remove_item(play, self.who, self.item))
        hero = play.world[self.who]
        play.world = play.world.change(self.who, gold=hero.gold + price)
        play.emit(Note("sold", hero.name, number=price, things=(self.item,)))


@frozen
class Recharge(Personal, Action):
    verb = Localized("recharge", "зарядить")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        hero = view.world[self.who]
        if self.item not in spent_staffs(view.content, hero):
            return _("{name} has no such staff that needs charging.", name=hero.name)
        return unable_refusal(view, self.who) or _too_poor(view, self.who, self.item)

    def label(self, view: View) -> Text:
        price = price_of(view.content, self.item)
        return _("Recharge: {item} ({price})", item=view.content.names[self.item], price=price)

    def run(self, play: Play) -> None:
        gold = play.world[self.who].gold - price_of(play.content, self.item)
        play.world = play.world.change(self.who, gold=gold)
        recharge(play, self.who, self.item)


def shop_offers(view: View) -> Iterator[Action]:
    for hero in view.world.standing:
        yield from (Buy(hero.id, ware) for ware in view.content.for_sale)
        yield from (Sell(hero.id, ware) for ware in ids_of(hero.items))
        yield from (Recharge(hero.id, staff) for staff in spent_staffs(view.content, hero))
