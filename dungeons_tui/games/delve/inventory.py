"""Wearing, carrying and handing over. A change that would overflow a pack is refused."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, Number, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import SO_ALREADY
from dungeons_tui.engine.text import Text, Words, _
from dungeons_tui.games.delve import wording
from dungeons_tui.games.delve.battle import battle_of, fighting, in_form, spent
from dungeons_tui.games.delve.content import HELD, WORN, Content
from dungeons_tui.games.delve.events import Note
from dungeons_tui.games.delve.gear import can_learn, capacity, carried, has_room, in_use
from dungeons_tui.games.delve.model import Hero, Item, Play, View
from dungeons_tui.games.delve.rewards import receive
from dungeons_tui.games.delve.words import ITEM, WHOM, Personal, elsewhere, lacks, unable


def overflows(content: Content, hero: Hero) -> Text | None:
    if len(hero.pack) <= capacity(content, hero):
        return None
    return _("{name} would have no room in the pack.", name=hero.name)


def cannot_take(content: Content, hero: Hero, ware: str) -> Text | None:
    if has_room(content, hero) or can_learn(content, hero, content.wares[ware]):
        return None
    return _("{name} would have no room in the pack.", name=hero.name)


def cannot_wear(content: Content, hero: Hero, ware_id: str) -> Text | None:
    ware, calling = content.wares[ware_id], content.callings[hero.calling]
    if ware.kind not in HELD + WORN:
        return _("{item}: it works from the pack.", item=ware.name)
    if ware.kind in calling.barred:
        return _("{calling}: no {kind}.", calling=calling.name, kind=wording.KINDS[ware.kind])
    return None


def _goes_with(content: Content, hero: Hero, new: Item, held: Item, second: bool) -> bool:
    calling = content.callings[hero.calling]
    kinds = [content.wares[item.id].kind for item in (new, held)]
    if "shield" in kinds:
        return any(kind in calling.with_shield for kind in kinds)
    return second and all(kind in calling.pairs for kind in kinds)


def wearing(content: Content, hero: Hero, item: Item, second: bool = False) -> Hero:
    """The hero with an item of the pack put on, and whatever it displaces put in the pack."""
    hero, kind = hero.swap(item), content.wares[item.id].kind
    displaced = in_use(content, hero, *(HELD if kind in HELD else (kind,)))
    kept = next(
        (h for h in displaced if kind in HELD and _goes_with(content, hero, item, h, second)), None
    )
    if kept:
        displaced.remove(kept)
    gear = list(hero.gear)
    for old in displaced:
        gear.remove(old)
    return evolve(hero, gear=(*gear, item), pack=(*hero.pack, *displaced))


def fits_at_once(content: Content, hero: Hero, item: Item) -> Hero | None:
    """The hero wearing a new item, if that displaces nothing."""
    if cannot_wear(content, hero, item.id) or content.wares[item.id].kind in ("bow", "staff"):
        return None
    dressed = wearing(content, evolve(hero, pack=(*hero.pack, item)), item, second=True)
    return dressed if len(dressed.pack) == len(hero.pack) else None


def _wrong_moment(view: View, who: int, ware: str) -> Text | None:
    if not fighting(view):
        return None
    if view.content.wares[ware].kind not in HELD:
        return _("In a fight only what is in the hands can be changed.")
    # After acting in the opening, the next thing is the start of a round.
    return spent(view, who, "other") if battle_of(view).round else in_form(view, who)


@frozen
class Equip(Personal, Action):
    verb = Words("equip", "надеть")
    item: str = arg(ITEM)
    second: bool = arg(Flag(Words("second", "вторым")), False)

    def result(self, content: Content, hero: Hero) -> Hero:
        best = min((item for item in hero.pack if item.id == self.item), key=lambda item: item.worn)
        return wearing(content, hero, best, self.second)

    def refusal(self, view: View) -> Text | None:
        content, hero = view.content, view.world[self.who]
        if refusal := unable(view, self.who) or cannot_wear(content, hero, self.item):
            return refusal
        if all(item.id != self.item for item in hero.pack):
            return _("It is not in the pack: {item}.", item=content.names[self.item])
        after = self.result(content, hero)
        if self.second and len(in_use(content, after, *content.callings[hero.calling].pairs)) < 2:
            return _("{name} cannot fight with these two at once.", name=hero.name)
        return _wrong_moment(view, self.who, self.item) or overflows(content, after)

    def label(self, view: View) -> Text:
        item = view.content.names[self.item]
        return (
            _("In the other hand: {item}", item=item)
            if self.second
            else _("Equip: {item}", item=item)
        )

    def run(self, play: Play) -> None:
        hero = play.world[self.who]
        play.world = play.world.put(self.result(play.content, hero))
        play.emit(Note("equipped", hero.name, things=(self.item,)))


@frozen
class Remove(Personal, Action):
    verb = Words("remove", "снять")
    item: str = arg(ITEM)

    def result(self, hero: Hero) -> Hero:
        at = [item.id for item in hero.gear].index(self.item)
        return evolve(
            hero, gear=hero.gear[:at] + hero.gear[at + 1 :], pack=(*hero.pack, hero.gear[at])
        )

    def refusal(self, view: View) -> Text | None:
        hero = view.world[self.who]
        if all(item.id != self.item for item in hero.gear):
            return _("It is not equipped: {item}.", item=view.content.names[self.item])
        moment = _wrong_moment(view, self.who, self.item)
        return unable(view, self.who) or moment or overflows(view.content, self.result(hero))

    def label(self, view: View) -> Text:
        return _("Put away: {item}", item=view.content.names[self.item])

    def run(self, play: Play) -> None:
        hero = play.world[self.who]
        play.world = play.world.put(self.result(hero))
        play.emit(Note("removed", hero.name, things=(self.item,)))


def cannot_part_with(view: View, who: int, ware: str) -> Text | None:
    """The fallen may be relieved of their things, so only being elsewhere stops it."""
    if refusal := elsewhere(view, who) or lacks(view, who, ware):
        return refusal
    hero = view.world[who]
    item = hero.find(ware)
    assert item is not None
    return overflows(view.content, hero.swap(item))


def part_with(play: Play, who: int, ware: str) -> Item:
    item = play.world[who].find(ware)
    assert item is not None
    play.world = play.world.put(play.world[who].swap(item))
    return item


@frozen
class Give(Personal, Action):
    verb = Words("give", "дать")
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
        refusal = elsewhere(view, self.who) or unable(view, self.target)
        if refusal or not self.item:
            return refusal
        taker = view.world[self.target]
        return cannot_part_with(view, self.who, self.item) or cannot_take(
            view.content, taker, self.item
        )

    def label(self, view: View) -> Text:
        goods = view.content.names[self.item] if self.item else wording.gold(self.gold)
        return _("Give to {name}: {goods}", name=view.world[self.target].name, goods=goods)

    def run(self, play: Play) -> None:
        giver, taker = play.world[self.who], play.world[self.target]
        if self.gold:
            play.world = play.world.change(giver.id, gold=giver.gold - self.gold)
            play.world = play.world.change(taker.id, gold=taker.gold + self.gold)
            play.emit(Note("gave-gold", giver.name, taker.name, self.gold))
        if self.item:
            play.emit(Note("gave", giver.name, taker.name, things=(self.item,)))
            receive(play, taker.id, part_with(play, giver.id, self.item))


@frozen
class Pool(Personal, Action):
    """Everyone in the group hands all their gold to one."""

    verb = Words("pool", "скинуться")

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(hero.id for hero in view.world.company if hero.gold or hero.id == self.who)

    def refusal(self, view: View) -> Text | None:
        if not any(hero.gold for hero in view.world.company if hero.id != self.who):
            return _("The others have no gold.")
        return unable(view, self.who)

    def label(self, view: View) -> Text:
        return _("All the gold to {name}", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        others = [hero for hero in play.world.company if hero.gold and hero.id != self.who]
        play.then(*(Give(hero.id, self.who, hero.gold) for hero in others))


@frozen
class Drop(Personal, Action):
    verb = Words("drop", "выбросить")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        return cannot_part_with(view, self.who, self.item)

    def label(self, view: View) -> Text:
        return _("Drop: {item}", item=view.content.names[self.item])

    def run(self, play: Play) -> None:
        item = part_with(play, self.who, self.item)
        play.world = play.world.in_room(items=(*play.world.room.items, item))
        play.emit(Note("dropped", play.world[self.who].name, things=(self.item,)))


@frozen
class Take(Personal, Action):
    verb = Words("take", "взять")
    item: str = arg(ITEM)

    def refusal(self, view: View) -> Text | None:
        if all(item.id != self.item for item in view.world.room.items):
            return _("It does not lie here: {item}.", item=view.content.names[self.item])
        return unable(view, self.who) or cannot_take(view.content, view.world[self.who], self.item)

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
    """Lights a torch or lantern; with none named, puts it out."""

    verb = Words("light", "свет")
    item: str = arg(ITEM, "")

    def refusal(self, view: View) -> Text | None:
        if self.item and view.content.wares[self.item].kind != "light":
            return _("{item}: it gives no light.", item=view.content.names[self.item])
        if self.item == view.world[self.who].lit:
            return SO_ALREADY
        return unable(view, self.who) or (lacks(view, self.who, self.item) if self.item else None)

    def label(self, view: View) -> Text:
        return (
            _("Light: {item}", item=view.content.names[self.item])
            if self.item
            else _("Put the light out")
        )

    def explain(self, view: View) -> Text:
        return _("A light helps against traps, but cancels the group's cloaks.")

    def run(self, play: Play) -> None:
        play.world = play.world.change(self.who, lit=self.item)
        name = play.world[self.who].name
        play.emit(Note("lit", name, things=(self.item,)) if self.item else Note("doused", name))


def _ids(items: tuple[Item, ...] | list[Item]) -> list[str]:
    return list(dict.fromkeys(item.id for item in items))


def gear_offers(view: View) -> Iterator[Action]:
    content, kinds = view.content, HELD if fighting(view) else HELD + WORN
    for hero in view.world.standing:
        for ware in (content.wares[key] for key in _ids(hero.pack)):
            if ware.kind in kinds:
                yield Equip(hero.id, ware.id)
            if ware.kind in content.callings[hero.calling].pairs:
                yield Equip(hero.id, ware.id, second=True)
        yield from (Remove(hero.id, key) for key in _ids(in_use(content, hero, *kinds)))


def trade_offers(view: View) -> Iterator[Action]:
    world = view.world
    for hero in world.company:
        takers = [other.id for other in world.standing if other.id != hero.id]
        yield from (Give(hero.id, to, item=key) for key in _ids(hero.items) for to in takers)
        yield from (Give(hero.id, to, hero.gold) for to in takers if hero.gold)
        if hero.up:
            yield from (
                Light(hero.id, "" if key == hero.lit else key)
                for key in _ids(carried(view.content, hero, "light"))
            )
            yield from [Pool(hero.id)] if len(world.company) > 1 else []


def floor_offers(view: View) -> Iterator[Action]:
    for hero in view.world.standing:
        yield from (Take(hero.id, key) for key in _ids(view.world.room.items))
        yield from (Drop(hero.id, key) for key in _ids(hero.items))
