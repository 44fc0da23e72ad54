"""Lets heroes give, drop, pick up and light items. A change that overflows a pack is refused."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import Number, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import NO_CHANGE
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.items.gains import receive
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Hero, Item, Play, View
from dungeons_tui.games.delve.rules.actions import (
    Personal,
    absent_refusal,
    missing_item_refusal,
    unable_refusal,
)
from dungeons_tui.games.delve.rules.stats import (
    can_learn,
    capacity,
    carried,
    has_room,
    ids_of,
    one_too_many,
)
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import ITEM, WHOM
from dungeons_tui.games.delve.text.notes import Note


def overflows(content: Content, hero: Hero) -> Text | None:
    if len(hero.pack) <= capacity(content, hero):
        return None
    return _("{name} would have no room in the pack.", name=hero.name)


def cannot_take(content: Content, hero: Hero, ware: str) -> Text | None:
    if one_too_many(content, hero, ware):
        return _("{item}: {name} may have only one.", item=content.names[ware], name=hero.name)
    if has_room(content, hero) or can_learn(content, hero, content.wares[ware]):
        return None
    return _("{name} would have no room in the pack.", name=hero.name)


def cannot_give_up(view: View, who: int, ware: str) -> Text | None:
    """Refuse if a hero cannot part with an item. The fallen can, as long as they are here."""
    if refusal := absent_refusal(view, who) or missing_item_refusal(view, who, ware):
        return refusal
    hero = view.world[who]
    item = hero.find(ware)
    assert item is not None
    return overflows(view.content, hero.swap(item))


def remove_item(play: Play, who: int, ware: str) -> Item:
    item = play.world[who].find(ware)
    assert item is not None
    play.world = play.world.put(play.world[who].swap(item))
    return item


@frozen
class Give(Personal, Action):
    verb = Localized("give", "дать")
    target: int = arg(WHOM)
    gold: int = arg(Number(_("COINS")), 0, skippable=True)
    item: str = arg(ITEM, "", skippable=True)

    def refusal(self, view: View) -> Text | None:
        giver = view.world[self.who]
        if self.who == self.target:
            return _("Choose somebody else to give to.")
        if not self.gold and not self.item:
            return _("Name some coins or an item.")
        if self.gold > giver.gold:
            return _("The purse holds only {coins}.", coins=giver.gold)
        refusal = absent_refusal(view, self.who) or unable_refusal(view, self.target)
        if refusal or not self.item:
            return refusal
        taker = view.world[self.target]
        return cannot_give_up(view, self.who, self.item) or cannot_take(
            view.content, taker, self.item
        )

    def label(self, view: View) -> Text:
        goods = view.content.names[self.item] if self.item else describe.gold(self.gold)
        return _("Give to {name}: {goods}", name=view.world[self.target].name, goods=goods)

    def run(self, play: Play) -> None:
        giver, taker = play.world[self.who], play.world[self.target]
        if self.gold:
            play.world = play.world.change(giver.id, gold=giver.gold - self.gold)
            play.world = play.world.change(taker.id, gold=taker.gold + self.gold)
            play.emit(Note("gave-gold", giver.name, taker.name, self.gold))
        if self.item:
            play.emit(Note("gave", giver.name, taker.name, things=(self.item,)))
            receive(play, taker.id, remove_item(play, giver.id, self.item))


@frozen
class Pool(Personal, Action):
    """Everyone in the group hands all their gold to one."""

    verb = Localized("pool", "скинуться")

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(hero.id for hero in view.world.company if hero.gold or hero.id == self.who)

    def refusal(self, view: View) -> Text | None:
        if not any(hero.gold for hero in view.world.company if hero.id != self.who):
            return _("The others have no gold.")
        return unable_refusal(view, self.who)

    def label(self, view: View) -> Text:
        return _("All the gold to {name}", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        others = [hero for hero in play.world.company if hero.gold and hero.id != self.who]
        play.then(*(Give(hero.id, self.who, hero.gold) for hero in others))


@frozen
class Drop(Personal, Action):
    verb = Localized("drop", "выбросить")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        return cannot_give_up(view, self.who, self.item)

    def label(self, view: View) -> Text:
        return _("Drop: {item}", item=view.content.names[self.item])

    def run(self, play: Play) -> None:
        item = remove_item(play, self.who, self.item)
        play.world = play.world.in_room(items=(*play.world.room.items, item))
        play.emit(Note("dropped", play.world[self.who].name, things=(self.item,)))


@frozen
class Take(Personal, Action):
    verb = Localized("take", "взять")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        if all(item.id != self.item for item in view.world.room.items):
            return _("It does not lie here: {item}.", item=view.content.names[self.item])
        return unable_refusal(view, self.who) or cannot_take(
            view.content, view.world[self.who], self.item
        )

    def label(self, view: View) -> Text:
        return _("Pick up: {item}", item=view.content.names[self.item])

    def run(self, play: Play) -> None:
        items = list(play.world.room.items)
        item = min((item for item in items if item.id == self.item), key=lambda item: item.worn)
        items.remove(item)
        play.world = play.world.in_room(items=tuple(items))
        play.emit(Note("picked-up", play.world[self.who].name, things=(self.item,)))
        receive(play, self.who, item)


@frozen
class Light(Personal, Action):
    """A hero lights a torch or lantern, or with none named puts it out."""

    verb = Localized("light", "свет")
    explanation = _("A light helps against traps, but cancels the group's cloaks.")
    item: str = arg(ITEM, "")

    def refusal(self, view: View) -> Text | None:
        if self.item and view.content.wares[self.item].kind != "light":
            return _("{item}: it gives no light.", item=view.content.names[self.item])
        if self.item == view.world[self.who].lit:
            return NO_CHANGE
        return unable_refusal(view, self.who) or missing_item_refusal(view, self.who, self.item)

    def label(self, view: View) -> Text:
        return (
            _("Light: {item}", item=view.content.names[self.item])
            if self.item
            else _("Put the light out")
        )

    def run(self, play: Play) -> None:
        play.world = play.world.change(self.who, lit=self.item)
        name = play.world[self.who].name
        play.emit(Note("lit", name, things=(self.item,)) if self.item else Note("doused", name))


def trade_offers(view: View) -> Iterator[Action]:
    world = view.world
    for hero in world.company:
        takers = [other.id for other in world.standing if other.id != hero.id]
        yield from (Give(hero.id, to, item=key) for key in ids_of(hero.items) for to in takers)
        yield from (Give(hero.id, to, hero.gold) for to in takers if hero.gold)
        if hero.up:
            yield from (
                Light(hero.id, "" if key == hero.lit else key)
                for key in ids_of(carried(view.content, hero, "light"))
            )
            yield from [Pool(hero.id)] if len(world.company) > 1 else []


def floor_offers(view: View) -> Iterator[Action]:
    for hero in view.world.standing:
        yield from (Take(hero.id, key) for key in ids_of(view.world.room.items))
        yield from (Drop(hero.id, key) for key in ids_of(hero.items))


def recharge(play: Play, who: int, staff: str) -> None:
    hero = play.world[who]
    item = max((item for item in hero.items if item.id == staff), key=lambda item: item.worn)
    play.world = play.world.put(hero.swap(item, Item(staff)))
    play.emit(Note("recharged", hero.name, things=(staff,)))
