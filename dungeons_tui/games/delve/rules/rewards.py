"""XP and levels, gold, found items, and what a safe room gives."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.damage import Draught, missing_hp, restore_mana
from dungeons_tui.games.delve.map.generator import generator_of
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, Item, Play, View, World
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.stats import can_learn, has_room, one_too_many
from dungeons_tui.games.delve.text.events import Note


def level_at(content: Content, xp: int) -> int:
    return 1 + sum(xp >= needed * XP_PARTS for needed in content.numbers.xp_levels)


def gain_xp(play: Play, who: int, parts: int) -> None:
    hero = play.world[who]
    calling, level = play.content.callings[hero.calling], level_at(play.content, hero.xp + parts)
    new = level - hero.level
    play.world = play.world.change(
        who,
        xp=hero.xp + parts,
        level=level,
        hp=hero.hp + new * calling.hp_per_level,
        mana=hero.mana + new * bool(calling.mana),
        luck=hero.luck + new,
    )
    if new:
        play.emit(Note("level", hero.name, number=level))


@frozen
class Insight(Personal):
    sides: int

    def run(self, play: Play) -> None:
        face = play.roll(self.sides)
        parts = face * XP_PARTS
        play.emit(
            Note("own-xp", play.world[self.who].name, number=parts, sides=self.sides, face=face)
        )
        gain_xp(play, self.who, parts)


def share_xp(play: Play, xp: int) -> None:
    heroes = play.world.standing
    if xp and heroes:
        each = xp * XP_PARTS // len(heroes)
        play.emit(Note("xp" if len(heroes) > 1 else "lone-xp", number=each))
        for hero in heroes:
            gain_xp(play, hero.id, each)


def share_gold(play: Play, gold: int, sides: int = 0, face: int = 0) -> None:
    heroes = sorted(play.world.standing, key=lambda hero: hero.gold)  # the odd coins to the poorest
    each, spare = divmod(gold, len(heroes))
    play.emit(Note("gold", number=gold, sides=sides, face=face))
    for place, hero in enumerate(heroes):
        play.world = play.world.change(hero.id, gold=hero.gold + each + (place < spare))


def learn(play: Play, who: int, scroll: str) -> None:
    hero, spell = play.world[who], play.content.wares[scroll].spell
    play.world = play.world.change(who, spells=(*hero.spells, spell))
    play.emit(Note("learned", hero.name, things=(spell,)))


def receive(play: Play, who: int, item: Item) -> None:
    """A scroll that can be learned goes straight into the spellbook."""
    hero = play.world[who]
    if can_learn(play.content, hero, play.content.wares[item.id]):
        learn(play, who, item.id)
    else:
        play.world = play.world.change(who, pack=(*hero.pack, item))


def _find(play: Play, ware_id: str) -> None:
    content, heroes = play.content, play.world.standing
    takers = [hero for hero in heroes if can_learn(content, hero, content.wares[ware_id])]
    takers += [h for h in heroes if has_room(content, h) and not one_too_many(content, h, ware_id)]
    if takers:
        play.emit(Note("found", takers[0].name, things=(ware_id,)))
        receive(play, takers[0].id, Item(ware_id))
    else:
        play.emit(Note("left-lying", things=(ware_id,)))
        play.world = play.world.in_room(items=(*play.world.room.items, Item(ware_id)))


def open_chest(play: Play) -> None:
    gold, ware = generator_of(play).chest(play.world.group.at)
    play.world = play.world.in_room(chest="")
    play.emit(Note("chest"))
    share_gold(play, gold)
    _find(play, ware)


@frozen
class Loot(Step):
    monster: str

    def reason(self, view: View) -> Text:
        return _("How much gold is there?")

    def run(self, play: Play) -> None:
        level = play.content.level[play.content.monsters[self.monster].level - 1]
        faces = [play.roll(sides) for sides in level.gold_dice]
        plain = len(faces) == 1 and not level.gold_bonus
        share_gold(
            play, sum(faces) + level.gold_bonus, level.gold_dice[0] * plain, faces[0] * plain
        )
        if monster_item := generator_of(play).monster_item(play.world.group.at, level.item):
            _find(play, monster_item)


@frozen
class Secure(Step):
    """The room's danger is past: it pays its XP, once, and gives up what it holds."""

    xp: int = 0

    def run(self, play: Play) -> None:
        room = play.world.room
        if not play.world.standing:
            return
        share_xp(play, self.xp + (not room.paid))
        if not room.paid or room.boon or room.relic:
            play.world = play.world.chart(
                play.world.group.at, evolve(room, paid=True, boon="", relic=False)
            )
        if room.relic:
            play.world = play.world.in_group(relic=True)
            play.emit(Note("relic"))
        if room.chest == "shut":
            open_chest(play)
        elif room.chest and not room.paid:
            play.emit(Note("locked-chest"))
        if room.boon:
            self._bless(play, room.boon)

    def _bless(self, play: Play, boon_id: str) -> None:
        boon = play.content.places[boon_id]
        play.emit(Note("boon", things=(boon_id,)))
        for hero in play.world.standing:
            restore_mana(play, hero.id, boon.mana)
        hurt = [hero.id for hero in play.world.standing if boon.heals and missing_hp(play, hero.id)]
        play.then(*(Draught(who, who, boon.heals) for who in hurt))


def score(content: Content, world: World) -> int:
    """The fallen keep their XP, so that one lost game can be better than another."""
    deeds = sum(hero.xp // XP_PARTS + hero.gold * hero.up for hero in world.heroes)
    return world.relics * content.numbers.relic_score + deeds
