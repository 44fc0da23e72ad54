"""Lets heroes put gear on and take it off."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.delve.combat.state import battle_of, fighting, in_form, no_action_refusal
from dungeons_tui.games.delve.items.inventory import overflows
from dungeons_tui.games.delve.model.content import HELD, WORN, Content
from dungeons_tui.games.delve.model.world import Hero, Item, Play, View
from dungeons_tui.games.delve.rules.actions import Personal, unable_refusal
from dungeons_tui.games.delve.rules.stats import ids_of, in_use, one_too_many
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import ITEM
from dungeons_tui.games.delve.text.notes import Note


def cannot_wear(content: Content, hero: Hero, ware_id: str) -> Text | None:
    ware, calling = content.wares[ware_id], content.callings[hero.calling]
    if ware.kind not in HELD + WORN:
        return _("{item}: it works from the pack.", item=ware.name)
    if ware.kind in calling.barred:
        return _("{calling}: no {kind}.", calling=calling.name, kind=describe.KINDS[ware.kind])
    return None


def _goes_with(content: Content, hero: Hero, new: Item, held: Item, second: bool) -> bool:
    calling = content.callings[hero.calling]
    kinds = [content.wares[item.id].kind for item in (new, held)]
    if "shield" in kinds:
        return any(kind in calling.with_shield for kind in kinds)
    return second and all(kind in calling.pairs for kind in kinds)


def wearing(content: Content, hero: Hero, item: Item, second: bool = False) -> Hero:
    """Return the hero with a packed item put on, and whatever it displaces put in the pack."""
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
    """Return the hero wearing a new item, or None if it would displace something."""
    if cannot_wear(content, hero, item.id) or content.wares[item.id].kind in ("bow", "staff"):
        return None
    if one_too_many(content, hero, item.id):
        return None
    dressed = wearing(content, evolve(hero, pack=(*hero.pack, item)), item, second=True)
    return dressed if len(dressed.pack) == len(hero.pack) else None


def _timing_refusal(view: View, who: int, ware: str) -> Text | None:
    if not fighting(view):
        return None
    if view.content.wares[ware].kind not in HELD:
        return _("In a fight only what is in the hands can be changed.")
    # After acting in the opening, the next thing is the start of a round.
    return no_action_refusal(view, who, "other") if battle_of(view).round else in_form(view, who)


@frozen
class Equip(Personal, Action):
    verb = Localized("equip", "надеть")
    item: str = arg(ITEM)
    second: bool = arg(Flag(Localized("second", "вторым")), False)

    def result(self, content: Content, hero: Hero) -> Hero:
        best = min((item for item in hero.pack if item.id == self.item), key=lambda item: item.worn)
        return wearing(content, hero, best, self.second)

    def refusal(self, view: View) -> Text | None:
        content, hero = view.content, view.world[self.who]
        if refusal := unable_refusal(view, self.who) or cannot_wear(content, hero, self.item):
            return refusal
        if all(item.id != self.item for item in hero.pack):
            return _("It is not in the pack: {item}.", item=content.names[self.item])
        after = self.result(content, hero)
        if self.second and len(in_use(content, after, *content.callings[hero.calling].pairs)) < 2:
            return _("{name} cannot fight with these two at once.", name=hero.name)
        return _timing_refusal(view, self.who, self.item) or overflows(content, after)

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
    verb = Localized("remove", "снять")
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
        moment = _timing_refusal(view, self.who, self.item)
        return (
            unable_refusal(view, self.who) or moment or overflows(view.content, self.result(hero))
        )

    def label(self, view: View) -> Text:
        return _("Put away: {item}", item=view.content.names[self.item])

    def run(self, play: Play) -> None:
        hero = play.world[self.who]
        play.world = play.world.put(self.result(hero))
        play.emit(Note("removed", hero.name, things=(self.item,)))


def gear_offers(view: View) -> Iterator[Action]:
    content, kinds = view.content, HELD if fighting(view) else HELD + WORN
    for hero in view.world.standing:
        for ware in (content.wares[key] for key in ids_of(hero.pack)):
            if ware.kind in kinds:
                yield Equip(hero.id, ware.id)
            if ware.kind in content.callings[hero.calling].pairs:
                yield Equip(hero.id, ware.id, second=True)
        yield from (Remove(hero.id, key) for key in ids_of(in_use(content, hero, *kinds)))
