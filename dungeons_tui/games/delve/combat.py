"""The steps of a fight: blows on the monster, its turn, and the end."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.acts import Personal
from dungeons_tui.games.delve.battle import (
    Deed,
    DeedKind,
    StandIn,
    battle_of,
    foe,
    foe_target,
    form_of,
    front,
    is_summon,
)
from dungeons_tui.games.delve.content import Kind
from dungeons_tui.games.delve.events import Hurt, Note, Overcome, Struck
from dungeons_tui.games.delve.gear import best_die, buffs, effect_of, without_buff
from dungeons_tui.games.delve.harm import fall, heal, hurt, through_stoneskin
from dungeons_tui.games.delve.model import Now, Play, View
from dungeons_tui.games.delve.rewards import Loot, Secure
from dungeons_tui.games.delve.rolls import CheckRoll, Faces, Roll, draw_on
from dungeons_tui.games.delve.weapons import (
    hero_target,
    melee_dice,
    melee_weapons,
    monster_die,
    monster_target,
)

GUARDS: tuple[Kind, ...] = ("shield", "armour")


def spend(play: Play, who: int, kind: DeedKind) -> None:
    """Count a hero's action. The front fighter's ends the round, after whatever it does."""
    hero, battle = play.world[who], evolve(battle_of(play), initiative=0)
    if extra := buffs(play.content, hero, "extra-action"):
        play.world, play.phase = play.world.put(without_buff(hero, extra[0])), battle
        return
    play.phase = evolve(battle, deeds=(*battle.deeds, Deed(who, kind)))
    if battle.round and front(play) == who:
        play.then(MonsterTurn())


def next_round(play: Play) -> None:
    battle = battle_of(play)
    play.phase = evolve(battle, round=battle.round + 1, deeds=(), passed=(), initiative=0)


def end_fight(play: Play) -> None:
    """What lasts one fight ends, for the whole group. An aid still waits for its roll."""
    for hero in play.world.company:
        if hero.buffs:
            play.world = play.world.change(hero.id, buffs=tuple(buffs(play.content, hero, "aid")))


def overcome(play: Play, fate: str, slayer: int = 0) -> None:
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


@frozen
class Blow(Roll):
    """Damage to the monster by a hero's weapon or spell."""

    sides: Faces
    source: str = ""
    drains: int = 0  # how many of the dice, from the first, are a draining blade's
    decisive = True

    def dice(self, now: Now) -> Faces:
        return self.sides

    def worth(self, now: Now, faces: Faces) -> int:
        return min(sum(faces), battle_of(now).hp)

    def crucial(self, now: Now, faces: Faces) -> bool:
        return sum(faces) >= battle_of(now).hp

    def reason(self, view: View) -> Text:
        return _(
            "{name}: damage to a foe with {hp} HP.",
            name=view.world[self.who].name,
            hp=battle_of(view).hp,
        )

    def wound(self, play: Play, name: str, faces: Faces) -> int:
        battle, dealt = battle_of(play), self.worth(play, faces)
        play.phase = evolve(battle, hp=battle.hp - dealt)
        play.emit(Struck(name, self.source, foe(play).id, self.sides, faces, battle.hp - dealt))
        return dealt

    def settle(self, play: Play, faces: Faces) -> None:
        dealt = self.wound(play, play.world[self.who].name, faces)
        if self.drains and play.content.natures[foe(play).nature].living:
            heal(play, self.who, min(dealt, sum(faces[: self.drains])) // 2)
        if not battle_of(play).hp:
            overcome(play, "slain", self.who)


@frozen
class CreatureBlow(Blow):
    """By a summoned creature, or by an enslaved monster on itself."""

    lucky = False

    def settle(self, play: Play, faces: Faces) -> None:
        self.wound(play, "", faces)
        if not battle_of(play).hp:
            overcome(play, "slain")


@frozen
class CurseRoll(CheckRoll):
    def outcome(self, play: Play, success: bool, face: int) -> None:
        kind = play.content.spells[self.what].effect.kind
        if not success:
            play.emit(Note("failed"))
        elif kind == "enslave":
            monster = foe(play)
            play.phase = evolve(battle_of(play), skips=True)
            if sides := monster_die(monster, foe_target(play)):
                play.then(CreatureBlow(self.who, (sides,), monster.id))
        else:
            overcome(play, "petrified" if kind == "petrify" else "banished")


def threat(now: Now, who: int) -> int:
    """The monster's die against a hero, or with 0 against the summoned creature."""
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

    def gist(self, play: Play) -> Hashable:
        return play.world.heroes, evolve(battle_of(play), hp=0)  # its wounds do not weaken it

    def run(self, play: Play) -> None:
        battle, monster, who = battle_of(play), foe(play), self.target or front(play)
        play.then(EndRound())
        if battle.skips:
            play.phase = evolve(battle, skips=False)
            play.emit(Note("skips", things=(monster.id,)))
        elif monster.special and not battle.special_used and who and not form_of(play, who):
            play.phase = evolve(battle, special_used=True)
            play.emit(Note(monster.special, things=(monster.id,)))
            die = best_die(play, play.world[who], "charm")
            draw_on(play, die)
            play.then(Resist(who, "charm", die.sides, die.source))
        else:
            play.then(MonsterBlow(who))


@frozen
class EndRound(Step):
    def run(self, play: Play) -> None:
        for hero in play.world.standing:
            for buff in buffs(play.content, hero, "invulnerable"):
                play.world = play.world.put(without_buff(hero, buff))
        next_round(play)


@frozen
class Resist(CheckRoll):
    lucky = False

    def outcome(self, play: Play, success: bool, face: int) -> None:
        if success:
            play.emit(Note("resisted"))
        elif foe(play).special == "petrify":
            play.world = play.world.change(self.who, stone=True)
            fall(play, self.who)
        else:
            play.then(SelfBlow(self.who))


def _untouched(play: Play, who: int, source: str) -> bool:
    hero = play.world[who]
    if buffs(play.content, hero, "invulnerable"):
        play.emit(Note("harmless", hero.name, things=(source,)))
        return True
    return False


@frozen
class SelfBlow(Personal):
    """A charmed hero strikes with their own weapon."""

    def reason(self, view: View) -> Text:
        return _("{name}: damage.", name=view.world[self.who].name)

    def run(self, play: Play) -> None:
        hero = play.world[self.who]
        source = next((ware.id for ware in melee_weapons(play.content, hero)), foe(play).id)
        if not _untouched(play, self.who, source):
            sides = melee_dice(play.content, hero, hero_target(play.content, hero))
            hurt(play, self.who, source, sides, tuple(map(play.roll, sides)), GUARDS)


@frozen
class MonsterBlow(Step):
    target: int  # 0 for the summoned creature
    in_the_back: bool = False

    def reason(self, view: View) -> Text:
        return _("{monster} strikes.", monster=foe(view).name)

    def run(self, play: Play) -> None:
        monster, who, sides = foe(play), self.target, threat(play, self.target)
        if not sides:
            play.emit(Note("skips", things=(monster.id,)))
        elif not who:
            self._on_stand_in(play, battle_of(play).stand_ins[0], sides)
        elif _untouched(play, who, monster.id) or self._on_double(play):
            return
        elif form := form_of(play, who):
            self._on_stand_in(play, form, sides)
        else:
            hurt(play, who, monster.id, (sides,), (play.roll(sides),), GUARDS[self.in_the_back :])

    def _on_double(self, play: Play) -> bool:
        hero = play.world[self.target]
        for buff in buffs(play.content, hero, "double"):
            sides = effect_of(play.content, buff.source).die
            face = play.roll(sides)
            fooled = face >= play.content.numbers.needs
            play.emit(Note("double-hit" if fooled else "double-missed", sides=sides, face=face))
            if fooled:
                play.world = play.world.put(without_buff(hero, buff))
            return fooled
        return False

    def _on_stand_in(self, play: Play, one: StandIn, sides: int) -> None:
        face, battle, summoned = play.roll(sides), battle_of(play), is_summon(play, one)
        absorbed = () if summoned else through_stoneskin(play, one.who, face)
        damage = face - sum(part.amount for part in absorbed)
        hp = max(0, one.hp - damage)
        play.emit(Hurt("", foe(play).id, (sides,), (face,), damage, hp, absorbed, one.source))
        after = (evolve(other, hp=hp) if other is one else other for other in battle.stand_ins)
        play.phase = evolve(battle, stand_ins=tuple(other for other in after if other.hp))
        if not hp:
            play.emit(Note("dispelled", things=(one.source,)))
