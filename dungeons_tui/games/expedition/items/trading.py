"""Moves goods between hands: as gifts, and as a haul taken as an item."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.model.world import Character, Play, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal, missing_item_refusal
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.arguments import COINS, ITEM, WHOM
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.rulebook import ware_effect


def too_poor(view: View, who: int, price: int) -> Text | None:
    payer = view.world[view.world[who].payer]
    if price and payer.id != who and view.seat.role == "player" and not view.seat.runs(payer.id):
        return _("The purse is another player's: {name}.", name=payer.name)
    if payer.coins >= price:
        return None
    has = describe.coins(payer.coins)
    return _("It costs {price}, and {name} has {has}.", price=price, name=payer.name, has=has)


def _no_purse_refusal(one: Character, coins: int) -> Text | None:
    if coins and one.role != "hero":
        return _("Companions have no purse: they use their owner's.")
    return None


def cannot_hold(one: Character, coins: int, items: tuple[str, ...]) -> Text | None:
    if items and one.role == "pet":
        return _("A pet cannot use equipment.")
    return _no_purse_refusal(one, coins) or dead_refusal(one)


def transfer_refusal(
    view: View, giver: Character, taker: Character, coins: int, items: tuple[str, ...]
) -> Text | None:
    return (
        cannot_hold(taker, coins, items)
        or _no_purse_refusal(giver, coins)
        or (too_poor(view, giver.id, coins) if coins else None)
        or missing_item_refusal(view, giver.id, items)
    )


def transfer(play: Play, giver: int, taker: int, coins: int, items: tuple[str, ...]) -> None:
    """Hand goods over. Of twins the unused one goes; a used one stays used."""
    for item in items:
        unused = play.world[giver].has_unused(item)
        play.world = play.world.put(play.world[giver].without(item, unused=unused))
        play.world = play.world.hand(taker, item)
        if not unused:
            play.world = play.world.mark_used(taker, item)
    play.world = play.world.pay(giver, -coins).pay(taker, coins)


@frozen
class Give(Personal, Action):
    verb = Localized("give", "дать")
    target: int = arg(WHOM)
    coins: int = arg(COINS, 0, skippable=True)
    items: tuple[str, ...] = arg(ITEM, (), skippable=True)

    def refusal(self, view: View) -> Text | None:
        giver, taker = view.world[self.who], view.world[self.target]
        if not phase_of(view).trading(view):
            return _("Goods change hands in town and between stages, never within one.")
        if self.who == self.target:
            return _("Choose somebody else to give to.")
        if not self.coins and not self.items:
            return _("Name some coins or an item.")
        return dead_refusal(giver) or transfer_refusal(view, giver, taker, self.coins, self.items)

    def label(self, view: View) -> Text:
        goods = describe.goods(view.content, self.coins, self.items)
        return _("Give to {name}: {goods}", name=view.world[self.target].name, goods=goods)

    def run(self, play: Play) -> None:
        transfer(play, self.who, self.target, self.coins, self.items)
        giver, taker = play.world[self.who].name, play.world[self.target].name
        play.emit(Note("gave", giver, taker, coins=self.coins, wares=self.items))


@frozen
class Take(Personal, Action):
    """A character takes treasure or stolen coins as an item of the same value."""

    verb = Localized("take", "взять")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        one, price = view.world[self.who], view.content.wares[self.item].price
        if not one.haul:
            return _("{name} has no fresh find to exchange.", name=one.name)
        if one.haul != price:
            found = describe.coins(one.haul)
            return _("The item must be worth just what was found: {coins}.", coins=found)
        return dead_refusal(one) or too_poor(view, self.who, price)

    def label(self, view: View) -> Text:
        return _("Take instead: {item}", item=view.content.wares[self.item].name)

    def explain(self, view: View) -> Text:
        return ware_effect(view.content, view.content.wares[self.item])

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        play.world = play.world.change(one.id, haul=0).pay(one.id, -one.haul)
        play.world = play.world.hand(one.id, self.item)
        play.emit(Note("took", one.name, wares=(self.item,)))


def goods_offers(view: View) -> Iterator[Action]:
    controllers = [one for one in view.world.living if one.role != "pet"]
    for one in controllers:
        if one.haul:
            worth = (ware for ware in view.content.items.values() if ware.price == one.haul)
            yield from (Take(one.id, ware.id) for ware in worth)
        for other in controllers if phase_of(view).trading(view) else ():
            if other is not one:
                yield from (Give(one.id, other.id, items=(i,)) for i in dict.fromkeys(one.items))
                if one.coins and other.role == "hero":
                    yield Give(one.id, other.id, one.coins)
