"""Hands out the gold and items that the heroes gain from monsters and chests."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.map.generator import generator_of
from dungeons_tui.games.delve.model.content import Content, Ware
from dungeons_tui.games.delve.model.world import Hero, Item, Play, Spot, View
from dungeons_tui.games.delve.rules.danger import gold_multiplier
from dungeons_tui.games.delve.rules.stats import (
    can_learn,
    carried,
    group_power,
    has_room,
    one_too_many,
)
from dungeons_tui.games.delve.text.events import FindMade
from dungeons_tui.games.delve.text.notes import Note


def share_gold(play: Play, gold: int, sides: int = 0, face: int = 0, times: int = 1) -> None:
    heroes = sorted(play.world.standing, key=lambda hero: hero.gold)  # the odd coins to the poorest
    play.emit(Note("gold", number=gold, sides=sides, face=face, times=times))
    if find := group_power(play, "more-gold"):
        gold += find.amount
        play.emit(Note("more-gold", number=find.amount, things=(find.id,)))
    each, spare = divmod(gold, len(heroes))
    for place, hero in enumerate(heroes):
        play.world = play.world.change(hero.id, gold=hero.gold + each + (place < spare))


def learn(play: Play, who: int, scroll: str) -> None:
    hero, spell = play.world[who], play.content.wares[scroll].spell
    play.world = play.world.change(who, spells=(*hero.spells, spell))
    play.emit(Note("learned", hero.name, things=(spell,)))


def receive(play: Play, who: int, item: Item) -> None:
    """Put an item in a hero's pack.

    A scroll that they can learn goes into the spellbook instead.
    """
    hero = play.world[who]
    if can_learn(play.content, hero, play.content.wares[item.id]):
        learn(play, who, item.id)
    else:
        play.world = play.world.change(who, pack=(*hero.pack, item))


def is_useful(content: Content, hero: Hero, ware: Ware) -> bool:
    """Tell whether a hero's class and spellbook leave any use for a ware."""
    calling = content.callings[hero.calling]
    if ware.spell:
        return ware.spell in calling.spells and (
            ware.kind == "staff" or ware.spell not in hero.spells
        )
    if ware.effect and ware.effect.kind == "mana":
        return bool(calling.mana)
    if ware.kind == "arrows":
        return "bow" not in calling.barred
    return ware.kind == "light" or ware.kind not in calling.barred


def come_by(play: Play, ware_id: str, finder: int = 0) -> None:
    """Give an item to the finder or a hero whom it serves, or else leave it in the room."""
    content, ware = play.content, play.content.wares[ware_id]

    def rank(hero: Hero) -> tuple[bool, bool, bool]:
        archer = ware.kind == "arrows" and bool(carried(content, hero, "bow"))
        return hero.id != finder, not is_useful(content, hero, ware), not archer

    heroes = sorted(play.world.standing, key=rank)
    if ware_id in content.finds:
        play.emit(FindMade(ware_id))
    takers = [hero for hero in heroes if can_learn(content, hero, ware)]
    takers += [h for h in heroes if has_room(content, h) and not one_too_many(content, h, ware_id)]
    if takers:
        play.emit(Note("found", takers[0].name, things=(ware_id,)))
        receive(play, takers[0].id, Item(ware_id))
    else:
        play.emit(Note("left-lying", things=(ware_id,)))
        play.world = play.world.in_room(items=(*play.world.room.items, Item(ware_id)))


def chest_contents(play: Play, spot: Spot) -> tuple[int, str]:
    gold, ware = generator_of(play).chest(spot)
    return gold * gold_multiplier(play.content, play.world), ware


def open_chest(play: Play) -> None:
    gold, ware = chest_contents(play, play.world.group.at)
    play.world = play.world.in_room(chest="")
    play.emit(Note("chest"))
    share_gold(play, gold)
    come_by(play, ware)


@frozen
class Loot(Step):
    monster: str

    def reason(self, view: View) -> Text:
        return _("How much gold is there?")

    def run(self, play: Play) -> None:
        level = play.content.level[play.content.monsters[self.monster].level - 1]
        faces = [play.roll(sides) for sides in level.gold_dice]
        times = gold_multiplier(play.content, play.world)
        gold = (sum(faces) + level.gold_bonus) * times
        if len(faces) == 1 and not level.gold_bonus:
            share_gold(play, gold, level.gold_dice[0], faces[0], times)
        else:
            share_gold(play, gold)
        world = play.world
        later = world.wanderers + 1 if world.depth and world.room.paid else 0
        if monster_item := generator_of(play).monster_item(world.group.at, level.item, later):
            come_by(play, monster_item)
