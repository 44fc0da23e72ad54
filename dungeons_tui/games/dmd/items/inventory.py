"""Holding, wearing, handing over, picking up and trading things."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, arg
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.combat import damage, turns
from dungeons_tui.games.dmd.combat.turns import Cost
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.compendium import Item
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Pile,
    Play,
    PlayOrView,
    View,
    carried,
    without,
)
from dungeons_tui.games.dmd.rules.actions import (
    Act,
    apart_refusal,
    missing_item_refusal,
    out_of_reach_refusal,
)
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note, list_goods


def _item_summary(view: View, item: str) -> Text:
    book = view.content.book
    return describe.item_summary(book, book.items[item]) if item else ""


@frozen
class Swap(Act):
    verb = Localized("swap", "сменить")
    costs = "swap"
    item: str = arg(arguments.ITEM, "")

    def label(self, view: View) -> Text:
        if not self.item:
            return _("Empty the hand")
        return _("Take in hand: {item}", item=view.content.book.name(self.item))

    def explain(self, view: View) -> Text:
        return _item_summary(view, self.item)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self.item:
            return missing_item_refusal(view, one, self.item)
        return None if one.hand else _("{name} holds no weapon.", name=one.label)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        turns.spend(play, self.who, "swap")
        pack = without(one.pack, self.item) if self.item else one.pack
        damage.set_effects(
            play, evolve(one, hand=self.item, pack=(*pack, one.hand) if one.hand else pack)
        )
        report(play, Note("wields", items=(self.item,)) if self.item else Note("empty-hands"), one)


@frozen
class Wear(Act):
    verb = Localized("wear", "надеть")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Put on: {item}", item=view.content.book.name(self.item))

    def explain(self, view: View) -> Text:
        return _item_summary(view, self.item)

    def forbids(self, view: View, one: Creature) -> Text | None:
        item = view.content.book.items[self.item]
        if item.kind != "armour":
            return _("This cannot be worn: {item}.", item=item.name)
        return missing_item_refusal(view, one, self.item)

    def run(self, play: Play) -> None:
        one, items = play.world[self.who], play.content.book.items
        old = tuple(key for key in one.worn if items[key].slot == items[self.item].slot)
        worn = (*(key for key in one.worn if key not in old), self.item)
        play.world = play.world.put(evolve(one, worn=worn, pack=without(one.pack, self.item) + old))
        report(play, Note("wears", items=(self.item,)), one)


@frozen
class Doff(Act):
    verb = Localized("doff", "снять")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Take off: {item}", item=view.content.book.name(self.item))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return None if self.item in one.worn else _("{name} does not wear that.", name=one.label)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        bare = evolve(one, worn=without(one.worn, self.item), pack=(*one.pack, self.item))
        play.world = play.world.put(bare)
        report(play, Note("doffs", items=(self.item,)), one)


@frozen
class Handover(Act):
    whom: int = arg(arguments.WHOM)

    costs = "item"

    def forbids(self, view: View, one: Creature) -> Text | None:
        other = view.world[self.whom]
        return apart_refusal(one, other) or (
            out_of_reach_refusal(view, one, other.at, 1) if view.world.fighting else None
        )

    def hand_over(self, play: Play, items: tuple[str, ...], coins: int) -> None:
        one, other = play.world[self.who], play.world[self.whom]
        turns.spend(play, self.who, "item")
        pack = without(one.pack, items[0]) if items else one.pack
        world = play.world.put(evolve(one, pack=pack, coins=one.coins - coins))
        play.world = world.put(evolve(other, pack=other.pack + items, coins=other.coins + coins))
        report(play, Note("gives", items=items, number=coins), one, other)


@frozen
class Give(Handover):
    verb = Localized("give", "дать")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return join((view.content.book.name(self.item), view.world.label(self.whom)), " → ")

    def forbids(self, view: View, one: Creature) -> Text | None:
        return missing_item_refusal(view, one, self.item) or super().forbids(view, one)

    def run(self, play: Play) -> None:
        self.hand_over(play, (self.item,), 0)


def _short_of(one: Creature, price: int) -> Text | None:
    if one.coins >= price:
        return None
    return _("{name} has only {coins}.", name=one.label, coins=describe.coins(one.coins))


@frozen
class Pay(Handover):
    verb = Localized("pay", "заплатить")
    coins: int = arg(Amount(_("COINS"), 1, 10**9))

    def label(self, view: View) -> Text:
        return join((describe.coins(self.coins), view.world.label(self.whom)), " → ")

    def forbids(self, view: View, one: Creature) -> Text | None:
        return _short_of(one, self.coins) or super().forbids(view, one)

    def run(self, play: Play) -> None:
        self.hand_over(play, (), self.coins)


@frozen
class Drop(Act):
    verb = Localized("drop", "бросить")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Drop: {item}", item=view.content.book.name(self.item))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return missing_item_refusal(view, one, self.item)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        play.world = play.world.put(gains.without_item(one, self.item))
        gains.drop_on_ground(play, one.place, Pile(one.at, (self.item,)))
        report(play, Note("drops", items=(self.item,)), one)


@frozen
class Take(Errand):
    """Everything in a cell; but in a battle a thrown weapon first, and for free."""

    verb = Localized("take", "взять")
    at: Cell = arg(arguments.CELL, NOWHERE)

    def spot(self, now: PlayOrView) -> Cell:
        return now.world[self.who].at if self.at == NOWHERE else self.at

    def piles(self, now: PlayOrView) -> list[Pile]:
        site = now.world.site(now.world[self.who].place)
        there = [pile for pile in site.piles if pile.at == self.spot(now)]
        return [pile for pile in there if pile.thrown and now.world.fighting] or there

    def cost(self, now: PlayOrView) -> Cost | None:
        return None if all(pile.thrown for pile in self.piles(now)) else "item"

    def label(self, view: View) -> Text:
        return _("Take: {goods}", goods=list_goods(view.content, *_contents(self.piles(view))))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return None if self.piles(view) else _("Nothing lies there.")

    def do(self, play: Play) -> None:
        piles, place = self.piles(play), play.world[self.who].place
        if self.cost(play):
            turns.spend(play, self.who, "item")
        site = play.world.site(place)
        left = tuple(pile for pile in site.piles if pile not in piles)
        play.world = play.world.with_site(place, evolve(site, piles=left))
        gains.receive(play, self.who, *_contents(piles), "takes")


def _contents(piles: list[Pile]) -> tuple[tuple[str, ...], int]:
    return tuple(item for pile in piles for item in pile.items), sum(pile.coins for pile in piles)


@frozen
class Loot(Errand):
    verb = Localized("loot", "обыскать")
    costs = "item"
    whom: int = arg(arguments.WHOM)

    def spot(self, now: PlayOrView) -> Cell:
        return now.world[self.whom].at

    def label(self, view: View) -> Text:
        return _("Loot: {name}", name=view.world.label(self.whom))

    def explain(self, view: View) -> Text:
        body = view.world[self.whom]
        return list_goods(view.content, carried(body), body.coins)

    def forbids(self, view: View, one: Creature) -> Text | None:
        body = view.world[self.whom]
        if body.hp or (body.hero and not body.dead):
            return _("Only a fallen NPC or a dead hero can be looted.")
        return apart_refusal(one, body) or (
            None if carried(body) or body.coins else _("Nothing lies there.")
        )

    def do(self, play: Play) -> None:
        body = play.world[self.whom]
        turns.spend(play, self.who, "item")
        play.world = play.world.put(evolve(body, pack=(), worn=(), hand="", coins=0))
        gains.receive(play, self.who, carried(body), body.coins, "takes")


def merchants(view: View, place: str) -> list[Creature]:
    there = view.world.inside(place)
    return [one for one in there if one.sells and one.hp and one.side == "allies"]


def resale(item: Item) -> int:
    return item.price // 2


@frozen
class Buy(Act):
    verb = Localized("buy", "купить")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Buy: {item}", item=view.content.book.name(self.item))

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not any(self.item in merchant.sells for merchant in merchants(view, one.place)):
            return _("No merchant in sight sells that.")
        return _short_of(one, view.content.book.items[self.item].price)

    def run(self, play: Play) -> None:
        one, price = play.world[self.who], play.content.book.items[self.item].price
        play.world = play.world.put(
            evolve(one, coins=one.coins - price, pack=(*one.pack, self.item))
        )
        report(play, Note("buys", items=(self.item,), number=price), one)


@frozen
class Sell(Act):
    verb = Localized("sell", "продать")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        item = view.content.book.items[self.item]
        return _("Sell: {item}, {price}", item=item.name, price=describe.coins(resale(item)))

    def forbids(self, view: View, one: Creature) -> Text | None:
        if not merchants(view, one.place) or not resale(view.content.book.items[self.item]):
            return _("No merchant in sight buys that.")
        return missing_item_refusal(view, one, self.item)

    def run(self, play: Play) -> None:
        one, price = play.world[self.who], resale(play.content.book.items[self.item])
        sold = evolve(one, coins=one.coins + price, pack=without(one.pack, self.item))
        play.world = play.world.put(sold)
        report(play, Note("sells", items=(self.item,), number=price), one)
