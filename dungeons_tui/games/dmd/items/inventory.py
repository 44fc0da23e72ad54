"""These actions hand things over, drop them and pick them up."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, arg
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.dmd.combat.turns import Cost
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.movement import Errand
from dungeons_tui.games.dmd.model.adventure import NOWHERE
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
    missing_coins_refusal,
    missing_item_refusal,
    out_of_reach_refusal,
)
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note, list_goods

Goods: TypeAlias = tuple[tuple[str, ...], int]  # items and coins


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

    def do(self, play: Play, one: Creature) -> None:
        self.hand_over(play, (self.item,), 0)


@frozen
class Pay(Handover):
    verb = Localized("pay", "заплатить")
    coins: int = arg(Amount(_("COINS"), 1, 10**9))

    def label(self, view: View) -> Text:
        return join((describe.coins(self.coins), view.world.label(self.whom)), " → ")

    def forbids(self, view: View, one: Creature) -> Text | None:
        return missing_coins_refusal(one, self.coins) or super().forbids(view, one)

    def do(self, play: Play, one: Creature) -> None:
        self.hand_over(play, (), self.coins)


@frozen
class Drop(Act):
    verb = Localized("drop", "бросить")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Drop: {item}", item=view.content.book.name(self.item))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return missing_item_refusal(view, one, self.item)

    def do(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(gains.without_item(one, self.item))
        gains.drop_on_ground(play, one.place, Pile(one.at, (self.item,)))
        report(play, Note("drops", items=(self.item,)), one)


@frozen
class Take(Errand):
    """This picks up everything in a cell. In a battle a thrown weapon comes first, and is free."""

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
        return _("Take: {goods}", goods=self.explain(view))

    def explain(self, view: View) -> Text:
        return list_goods(view.content, *self.goods(view))

    def goods(self, view: View) -> Goods:
        return _contents(self.piles(view))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return None if self.piles(view) else _("Nothing lies there.")

    def do(self, play: Play, one: Creature) -> None:
        piles, place = self.piles(play), one.place
        site = play.world.site(place)
        left = tuple(pile for pile in site.piles if pile not in piles)
        play.world = play.world.with_site(place, evolve(site, piles=left))
        gains.receive(play, self.who, *_contents(piles), "takes")


def _contents(piles: list[Pile]) -> Goods:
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
        return list_goods(view.content, *self.goods(view))

    def goods(self, view: View) -> Goods:
        body = view.world[self.whom]
        return carried(body), body.coins

    def forbids(self, view: View, one: Creature) -> Text | None:
        body = view.world[self.whom]
        if body.hp or (body.hero and not body.dead):
            return _("Only a fallen NPC or a dead hero can be looted.")
        return apart_refusal(one, body) or (
            None if carried(body) or body.coins else _("Nothing lies there.")
        )

    def do(self, play: Play, one: Creature) -> None:
        body = play.world[self.whom]
        play.world = play.world.put(evolve(body, pack=(), worn=(), hand="", coins=0))
        gains.receive(play, self.who, carried(body), body.coins, "takes")
