"""Defines damage to heroes, what absorbs it, and death."""

from __future__ import annotations

from typing import NamedTuple

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.state import has_shifted
from dungeons_tui.games.delve.combat.weapons import hero_target
from dungeons_tui.games.delve.model.content import Content, Element, Kind
from dungeons_tui.games.delve.model.world import Buff, Hero, Play, View
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.future_knowledge import Doom
from dungeons_tui.games.delve.rules.healing import revive
from dungeons_tui.games.delve.rules.rolls import Faces
from dungeons_tui.games.delve.rules.stats import (
    armour_blocks_magic,
    buffs,
    charged_staff,
    effect_of,
    in_use,
    packed,
    use_up,
    without_buff,
)
from dungeons_tui.games.delve.text.events import Absorbed, Fell, Hurt
from dungeons_tui.games.delve.text.notes import Note


class Hit(NamedTuple):
    """A hit is damage as it was rolled, before anything absorbs it."""

    source: str
    sides: Faces
    faces: Faces
    times: int = 1
    braced: bool = False

    @property
    def damage(self) -> int:
        return sum(self.faces) * self.times // (1 + self.braced)

    def told(self, name: str, damage: int, hp: int, absorbed: tuple[Absorbed, ...]) -> Hurt:
        source, sides, faces, times, braced = self
        return Hurt(name, source, sides, faces, damage, hp, absorbed, times=times, braced=braced)


def through_stoneskin(play: Play, who: int, damage: int) -> tuple[Absorbed, ...]:
    hero = play.world[who]
    for buff in buffs(play.content, hero, "stoneskin")[: damage > 0]:
        effect = effect_of(play.content, buff.source)
        amount = min(damage, effect.amount, effect.pool - buff.used)
        rest = [Buff(buff.source, buff.used + amount)] if buff.used + amount < effect.pool else []
        play.world = play.world.put(without_buff(hero, buff, *rest))
        return (Absorbed(buff.source, amount),)
    return ()


def hurt(play: Play, who: int, hit: Hit, guards: tuple[Kind, ...] = ()) -> int:
    """Deal damage to a hero, and return the HP that they lose.

    `guards` is the gear that absorbs it, in order; outside a fight, none.
    """
    content, damage = play.content, hit.damage
    absorbed = through_stoneskin(play, who, damage) if guards else ()
    damage -= sum(part.amount for part in absorbed)
    hero, broken = play.world[who], []
    for item in (item for kind in guards for item in in_use(content, hero, kind)):
        ware = content.wares[item.id]
        if amount := min(damage, ware.absorbs, ware.uses - item.worn):
            damage, hero = damage - amount, use_up(content, hero, item, amount)
            absorbed += (Absorbed(item.id, amount),)
            broken += [item.id] if item.worn + amount == ware.uses else []
    if amount := min(damage, content.callings[hero.calling].toughness):
        damage, absorbed = damage - amount, (*absorbed, Absorbed(hero.calling, amount))
    lost = min(damage, hero.hp)
    hero = evolve(hero, hp=hero.hp - lost)
    play.world = play.world.put(hero)
    play.emit(hit.told(hero.name, damage, hero.hp, absorbed))
    if broken:
        play.emit(Note("broke", things=tuple(broken)))
    if not hero.hp:
        fall(play, who)
    return lost


def _second_life(content: Content, hero: Hero) -> tuple[Hero, str] | None:
    """Find what raises a fallen hero by itself. Returns the hero after paying, and its id."""
    if not hero.stone and (water := packed(content, hero, "living-water")):
        return hero.swap(water[0]), water[0].id
    for spell in (
        content.callings[hero.calling].spells if not armour_blocks_magic(content, hero) else ()
    ):
        if content.spells[spell].effect.kind != "resurrect":
            continue
        if spell in hero.spells and hero.mana:
            return evolve(hero, mana=hero.mana - 1), spell
        if staff := charged_staff(content, hero, spell):
            return use_up(content, hero, staff), spell
    return None


def fall(play: Play, who: int) -> None:
    """Deal with a hero who has just died or turned to stone: a second life, or the fall itself."""
    hero = play.world[who]
    if not has_shifted(play, who) and (saved := _second_life(play.content, hero)):
        play.world = play.world.put(saved[0])
        revive(play, who, saved[1])
        return
    play.world = play.world.change(who, buffs=(), lit="")
    play.emit(Fell(hero.name, hero.stone))
    if play.world.visions:
        play.ask(Doom())


def endure(play: Play, who: int, source: str, element: Element, sides: Faces) -> None:
    """Roll the damage of a hazard or an event, unless the hero is immune to its element."""
    hero = play.world[who]
    if element in hero_target(play.content, hero).immune:
        play.emit(Note("harmless", hero.name, things=(source,)))
    else:
        hurt(play, who, Hit(source, sides, tuple(map(play.roll, sides))))


@frozen
class Mishap(Personal):
    """This step rolls the damage of a trap or an obstacle."""

    place: str
    sides: int

    def reason(self, view: View) -> Text:
        return _("{name}: damage.", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        endure(play, self.who, self.place, play.content.places[self.place].element, (self.sides,))
