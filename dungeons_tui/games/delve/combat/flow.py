"""The course of a fight: its rounds, the monster's turn, and the end."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.damage import fall, hurt, through_stoneskin
from dungeons_tui.games.delve.combat.state import (
    Proxy,
    RoundAction,
    RoundActionKind,
    battle_of,
    fighting,
    foe,
    form_die,
    form_of,
    front,
    is_summon,
    set_stand_in_hp,
)
from dungeons_tui.games.delve.combat.weapons import (
    hero_target,
    melee_dice,
    melee_weapons,
    monster_die,
    monster_target,
)
from dungeons_tui.games.delve.items.gains import Loot
from dungeons_tui.games.delve.model.content import Kind
from dungeons_tui.games.delve.model.world import Buff, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal
from dungeons_tui.games.delve.rules.healing import heal
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, Roll, spend_die_source
from dungeons_tui.games.delve.rules.stats import best_die, buffs, effect_of, without_buff
from dungeons_tui.games.delve.text.events import Fate, Hurt, Overcome
from dungeons_tui.games.delve.text.notes import Note

GUARDS: tuple[Kind, ...] = ("shield", "armour")


def spend(play: Play, who: int, kind: RoundActionKind) -> None:
    """Count a hero's action. The front fighter's ends the round, after whatever it does."""
    hero, battle = play.world[who], evolve(battle_of(play), initiative=0)
    if extra := buffs(play.content, hero, "extra-action"):
        play.world, play.phase = play.world.put(without_buff(hero, extra[0])), battle
        return
    play.phase = evolve(battle, deeds=(*battle.deeds, RoundAction(who, kind)))
    if battle.round and front(play) == who:
        play.then(MonsterTurn())


def next_round(play: Play) -> None:
    battle = battle_of(play)
    play.phase = evolve(battle, round=battle.round + 1, deeds=(), passed=(), initiative=0)


def end_fight(play: Play) -> None:
    """End the group's effects that last one fight. An aid still waits for its roll."""
    for hero in play.world.company:
        if hero.buffs:
            play.world = play.world.change(hero.id, buffs=tuple(buffs(play.content, hero, "aid")))


def defeat_monster(play: Play, fate: Fate, slayer: int = 0) -> None:
    content, monster, room = play.content, foe(play), play.world.room
    level = content.level[monster.level - 1]
    play.emit(Overcome(monster.id, fate))
    drinks = slayer and content.callings[play.world[slayer].calling].undead
    if drinks and content.natures[monster.nature].living:
        heal(play, slayer, level.drained)
    end_fight(play)
    play.world = play.world.in_room(monster="", wanderer=False)
    loot = () if room.wanderer else (Loot(monster.id),)
    play.agenda = (*loot, Secure(0 if fate == "petrified" else level.xp))
    play.go("over")


def monster_attack_die(now: PlayOrView, who: int) -> int:
    """Return the monster's die against a hero, or with 0 against the summoned creature."""
    if not who:
        summon = now.content.monsters[battle_of(now).stand_ins[0].source]
        return monster_die(foe(now), monster_target(now.content, summon))
    return monster_die(
        foe(now), hero_target(now.content, now.world[who], geared=not form_of(now, who))
    )


@frozen
class MonsterTurn(Step):
    """The monster attacks, and the round ends."""

    target: int = 0  # by default, whoever is in front

    def merge_key(self, play: Play) -> Hashable:
        return play.world.heroes, evolve(battle_of(play), hp=0)  # its wounds do not weaken it

    def run(self, play: Play) -> None:
        battle, monster, who = battle_of(play), foe(play), self.target or front(play)
        play.then(EndRound())
        if battle.lost_attacks:  # Slow's goes first
            play.phase = evolve(battle, skips=False, enslaved=battle.lost_attacks - 1)
            play.emit(Note("skips", things=(monster.id,)))
        elif monster.special and not battle.special_used and who and not form_of(play, who):
            play.phase = evolve(battle, special_used=True)
            play.emit(Note(monster.special, things=(monster.id,)))
            resist(play, who)
        else:
            play.then(MonsterBlow(who))


@frozen
class EndRound(Step):
    def run(self, play: Play) -> None:
        for hero in play.world.standing:
            for buff in buffs(play.content, hero, "invulnerable"):
                play.world = play.world.put(without_buff(hero, buff))
        next_round(play)


def resist(play: Play, who: int, spell: str = "") -> None:
    """Have a hero roll against a comrade's Petrify or Enslave, or else against the monster's."""
    hero = play.world[who]
    die = best_die(play, evolve(hero, gear=()) if form_of(play, who) else hero, "charm")
    spend_die_source(play, die)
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
            _hurt_stand_in(play, form, source, form_die(play, form, target))
        else:
            sides, guards = melee_dice(play.content, hero, target), GUARDS if fighting(play) else ()
            hurt(play, self.who, source, sides, tuple(map(play.roll, sides)), guards)


@frozen
class MonsterBlow(Step):
    target: int  # 0 for the summoned creature
    in_the_back: bool = False
    past_double: bool = False  # the Double's die has been rolled, and has not saved the hero

    def reason(self, view: View) -> Text:
        return _("{monster} strikes.", monster=foe(view).name)

    def run(self, play: Play) -> None:
        monster, who, sides = foe(play), self.target, monster_attack_die(play, self.target)
        if not who:
            summon = battle_of(play).stand_ins[0]
            if sides:
                _hurt_stand_in(play, summon, monster.id, sides)
            else:
                play.emit(Note("shrugged", things=(summon.source,)))
        elif not sides:
            play.emit(Note("harmless", play.world[who].name, things=(monster.id,)))
        elif _untouched(play, who, monster.id):
            return
        elif not self.past_double and (doubles := buffs(play.content, play.world[who], "double")):
            play.then(DoubleRoll(who, doubles[0].source, self.in_the_back))
        elif form := form_of(play, who):
            _hurt_stand_in(play, form, monster.id, sides)
        else:
            hurt(play, who, monster.id, (sides,), (play.roll(sides),), GUARDS[self.in_the_back :])


@frozen
class DoubleRoll(Roll):
    """This roll decides whether a blow lands on the Double or on the hero."""

    source: str
    in_the_back: bool = False

    def dice(self, now: PlayOrView) -> Faces:
        return (effect_of(now.content, self.source).die,)

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return faces[0] >= now.content.numbers.needs

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return True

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
            play.then(MonsterBlow(self.who, self.in_the_back, past_double=True))


def _hurt_stand_in(play: Play, one: Proxy, source: str, sides: int) -> None:
    face = play.roll(sides)
    absorbed = () if is_summon(play, one) else through_stoneskin(play, one.who, face)
    damage = face - sum(part.amount for part in absorbed)
    hp = max(0, one.hp - damage)
    play.emit(Hurt("", source, (sides,), (face,), damage, hp, absorbed, one.source))
    set_stand_in_hp(play, one, hp)
    if not hp:
        play.emit(Note("dispelled", things=(one.source,)))
