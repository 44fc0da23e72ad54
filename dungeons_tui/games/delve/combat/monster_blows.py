"""Defines what the monster's blows, charms and gaze do to one hero, Form or summoned creature."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.damage import Hit, fall, hurt, through_stoneskin
from dungeons_tui.games.delve.combat.moves import corrosion, monster_attack_die
from dungeons_tui.games.delve.combat.state import (
    Proxy,
    battle_of,
    fighting,
    foe,
    form_die,
    form_of,
    is_summon,
    set_stand_in_hp,
)
from dungeons_tui.games.delve.combat.weapons import hero_target, melee_dice, melee_weapons
from dungeons_tui.games.delve.model.content import Kind
from dungeons_tui.games.delve.model.world import Buff, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, Roll, take_die
from dungeons_tui.games.delve.rules.stats import buffs, effect_of, in_use, use_up, without_buff
from dungeons_tui.games.delve.text.notes import Note

GUARDS: tuple[Kind, ...] = ("shield", "armour")
_UNROLLED = ("echo", "spores")  # moves whose damage is known beforehand


def resist(play: Play, who: int, spell: str = "") -> None:
    """Have a hero roll against a comrade's Petrify or Enslave, or else against the monster's."""
    hero = play.world[who]
    die = take_die(play, evolve(hero, gear=()) if form_of(play, who) else hero, "charm")
    play.then(Resist(who, "charm", die.sides, die.source, spell))


@frozen
class Resist(CheckRoll):
    spell: str = ""
    lucky = False

    def takes_luck(self, now: PlayOrView) -> bool:
        return bool(self.spell) or super().takes_luck(now)

    def outcome(self, play: Play, success: bool, face: int) -> None:
        kind = effect_of(play.content, self.spell).kind if self.spell else foe(play).special
        if success:
            play.emit(Note("resisted"))
        elif kind == "petrify":
            if form := form_of(play, self.who):
                set_stand_in_hp(play, form, 0)
            play.world = play.world.change(self.who, stone=True)
            fall(play, self.who)
        else:
            play.then(SelfBlow(self.who, self.spell))


def _untouched(play: Play, who: int, source: str) -> bool:
    hero = play.world[who]
    if buffs(play.content, hero, "invulnerable"):
        play.emit(Note("harmless", hero.name, things=(source,)))
        return True
    return False


@frozen
class SelfBlow(Personal):
    """A charmed hero strikes with their own weapon."""

    spell: str = ""  # a comrade's; with none, the charm is the monster's

    def reason(self, view: View) -> Text:
        return _("{name}: damage.", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        hero, form = play.world[self.who], form_of(play, self.who)
        weapons = [] if form else melee_weapons(play.content, hero)
        source = weapons[0].id if weapons else self.spell or foe(play).id
        if _untouched(play, self.who, source):
            return
        target = hero_target(play.content, hero, geared=not form)
        if form:
            die = form_die(play, form, target)
            _hurt_stand_in(play, form, Hit(source, (die,), (play.roll(die),)))
        else:
            sides, guards = melee_dice(play.content, hero, target), GUARDS if fighting(play) else ()
            hurt(play, self.who, Hit(source, sides, tuple(map(play.roll, sides))), guards)


@frozen
class MonsterBlow(Step):
    target: int  # 0 for the summoned creature
    in_the_back: bool = False
    past_double: bool = False  # the Double's die has been rolled, and has not saved the hero
    move: str = ""  # that the blow is part of
    times: int = 1  # what the roll is multiplied by
    face: int = 0  # if it is known already

    def reason(self, view: View) -> Text:
        return _("{monster} strikes.", monster=foe(view).name)

    def sides(self, now: PlayOrView) -> Faces:
        if self.move in _UNROLLED:
            return ()
        return (foe(now).die if self.face else monster_attack_die(now, self.target),)

    def run(self, play: Play) -> None:
        monster, who = foe(play), self.target
        if who and not play.world[who].up:
            return
        if self.move not in _UNROLLED and not monster_attack_die(play, who):
            if who:
                play.emit(Note("harmless", play.world[who].name, things=(monster.id,)))
            else:
                play.emit(Note("shrugged", things=(battle_of(play).stand_ins[0].source,)))
        elif not who:
            self._land(play)
        elif _untouched(play, who, monster.id):
            return
        elif not self.past_double and (doubles := buffs(play.content, play.world[who], "double")):
            rest = self.in_the_back, self.move, self.times, self.face
            play.then(DoubleRoll(who, doubles[0].source, *rest))
        else:
            self._land(play)

    def _land(self, play: Play) -> None:
        monster, who, sides = foe(play), self.target, self.sides(play)
        braced = who in battle_of(play).braced and self.move not in ("", "strike", "spores")
        hit = Hit(monster.id, sides, (self.face or play.roll(sides[0]),), self.times, braced)
        if stand_in := form_of(play, who) if who else battle_of(play).stand_ins[0]:
            lost = _hurt_stand_in(play, stand_in, hit)
        else:
            lost = hurt(play, who, hit, () if self.move == "spores" else GUARDS[self.in_the_back :])
        if braced:
            return
        if self.move == "drain":
            regain(play, lost)
        elif self.move == "sap" and who:
            _sap(play, who, monster.level)
        elif self.move == "corrode" and not stand_in:
            _corrode(play, who, corrosion(monster))


def regain(play: Play, amount: int) -> None:
    """Heal the monster."""
    battle, monster = battle_of(play), foe(play)
    if gained := min(amount, monster.hp - battle.hp):
        play.phase = evolve(battle, hp=battle.hp + gained)
        play.emit(Note("form-healed", number=gained, things=(monster.id,)))


def _sap(play: Play, who: int, amount: int) -> None:
    hero = play.world[who]
    if lost := min(amount, hero.mana):
        play.world = play.world.change(who, mana=hero.mana - lost)
        play.emit(Note("sapped", hero.name, number=lost))


def _corrode(play: Play, who: int, points: int) -> None:
    content, worn = play.content, in_use(play.content, play.world[who], *GUARDS)
    for item in worn:
        play.world = play.world.put(use_up(content, play.world[who], item, points))
    if worn:
        play.emit(Note("corroded", number=points, things=tuple(item.id for item in worn)))
    if broken := tuple(i.id for i in worn if i.worn + points >= content.wares[i.id].uses):
        play.emit(Note("broke", things=broken))


@frozen
class DoubleRoll(Roll):
    """This roll decides whether a blow lands on the Double or on the hero."""

    source: str
    in_the_back: bool = False
    move: str = ""
    times: int = 1
    face: int = 0

    def dice(self, now: PlayOrView) -> Faces:
        return (effect_of(now.content, self.source).die,)

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return faces[0] >= now.content.numbers.needs

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        worst = (self.face or monster_attack_die(now, self.who)) * self.times
        return worst >= now.world[self.who].hp

    def reason(self, view: View) -> Text:
        return _(
            "{name}: the double takes the blow on {needs}+.",
            name=view.world[self.who].name,
            needs=view.content.numbers.needs,
        )

    def settle(self, play: Play, faces: Faces) -> None:
        fooled, [sides] = self.worth(play, faces), self.dice(play)
        play.emit(Note("double-hit" if fooled else "double-missed", sides=sides, face=faces[0]))
        if fooled:
            play.world = play.world.put(without_buff(play.world[self.who], Buff(self.source)))
        else:
            play.then(
                MonsterBlow(self.who, self.in_the_back, True, self.move, self.times, self.face)
            )


def _hurt_stand_in(play: Play, one: Proxy, hit: Hit) -> int:
    """Deal damage to a summon or a Form, and return the HP that it loses."""
    absorbed = () if is_summon(play, one) else through_stoneskin(play, one.who, hit.damage)
    damage = hit.damage - sum(part.amount for part in absorbed)
    hp = max(0, one.hp - damage)
    play.emit(evolve(hit.told("", damage, hp, absorbed), creature=one.source))
    set_stand_in_hp(play, one, hp)
    if not hp:
        play.emit(Note("dispelled", things=(one.source,)))
    return one.hp - hp
