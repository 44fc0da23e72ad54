"""Restores HP and mana, and brings a hero back to life."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.state import form_of, set_stand_in_hp
from dungeons_tui.games.delve.model.content import Content, Ware
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View, World
from dungeons_tui.games.delve.rules.rolls import Faces, Roll
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.text.notes import Note


def rested(content: Content, world: World) -> World:
    """Return the world with the group's HP and mana in full, as on the Surface."""
    for hero in world.standing:
        world = world.change(hero.id, hp=max_hp(content, hero), mana=max_mana(content, hero))
    return world


def revive(play: Play, who: int, source: str) -> None:
    play.world = play.world.change(who, hp=1, stone=False)
    play.emit(Note("revived", play.world[who].name, things=(source,)))
    if not play.world.group.at:
        play.world = rested(play.content, play.world)


def missing_hp(now: PlayOrView, who: int) -> int:
    """Return the HP that healing could restore: to the Form, while the hero is in one."""
    if form := form_of(now, who):
        return form.max_hp - form.hp
    return max_hp(now.content, now.world[who]) - now.world[who].hp


def heal(play: Play, who: int, amount: int, sides: int = 0) -> None:
    hero, gained = play.world[who], min(amount, missing_hp(play, who))
    if not gained:
        return
    note = Note("healed", hero.name, number=gained, sides=sides, face=amount if sides else 0)
    if form := form_of(play, who):
        set_stand_in_hp(play, form, form.hp + gained)
        note = evolve(note, what="form-healed", things=(form.source,))
    else:
        play.world = play.world.change(who, hp=hero.hp + gained)
    play.emit(note)


def restore_mana(play: Play, who: int, amount: int) -> None:
    hero = play.world[who]
    if gained := min(amount, max_mana(play.content, hero) - hero.mana):
        play.world = play.world.change(who, mana=hero.mana + gained)
        play.emit(Note("mana", hero.name, number=gained))


@frozen
class Healing(Roll):
    """This roll is a spell's healing die, which Luck may improve."""

    target: int
    sides: int

    def dice(self, now: PlayOrView) -> Faces:
        return (self.sides,)

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return min(faces[0], missing_hp(now, self.target))

    def settle(self, play: Play, faces: Faces) -> None:
        heal(play, self.target, faces[0], self.sides)

    def reason(self, view: View) -> Text:
        return _("{name}: healing.", name=view.world[self.target].name)


@frozen
class Draught(Healing):
    """This roll is the healing die of a potion or a spring, which Luck may not improve."""

    lucky = False


def pay_hp(play: Play, who: int, find: Ware) -> None:
    """Take the HP that a find asks for its power."""
    hero = play.world[who]
    play.world = play.world.change(who, hp=hero.hp - find.amount)
    play.emit(Note("find-took-hp", hero.name, number=find.amount, things=(find.id,)))
