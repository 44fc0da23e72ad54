"""Heroes buy from merchants and sell to them."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.compendium import Item
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    View,
    without,
)
from dungeons_tui.games.dmd.rules.actions import (
    Act,
    missing_coins_refusal,
    missing_item_refusal,
)
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note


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
        return missing_coins_refusal(one, view.content.book.items[self.item].price)

    def do(self, play: Play, one: Creature) -> None:
        price = play.content.book.items[self.item].price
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

    def do(self, play: Play, one: Creature) -> None:
        price = resale(play.content.book.items[self.item])
        sold = evolve(one, coins=one.coins + price, pack=without(one.pack, self.item))
        play.world = play.world.put(sold)
        report(play, Note("sells", items=(self.item,), number=price), one)
