"""The rolls that harm the monster: damage from a weapon, spell or summon, and curses."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.flow import (
    defeat_monster,
)
from dungeons_tui.games.delve.combat.state import (
    battle_of,
    foe,
    foe_target,
)
from dungeons_tui.games.delve.combat.weapons import (
    monster_die,
)
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.healing import heal
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, Roll
from dungeons_tui.games.delve.text.events import Struck
from dungeons_tui.games.delve.text.notes import Note


@frozen
class Blow(Roll):
    """This roll deals damage to the monster with a hero's weapon or spell."""

    sides: Faces
    source: str = ""
    drains: int = 0  # how many of the dice, from the first, are a draining blade's
    decisive = True

    def dice(self, now: PlayOrView) -> Faces:
        return self.sides

    def worth(self, now: PlayOrView, faces: Faces) -> int:
        return min(sum(faces), battle_of(now).hp)

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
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
            defeat_monster(play, "slain", self.who)


@frozen
class CreatureBlow(Blow):
    """This roll deals a summoned creature's damage to the monster."""

    lucky = False

    def settle(self, play: Play, faces: Faces) -> None:
        self.wound(play, "", faces)
        if not battle_of(play).hp:
            defeat_monster(play, "slain")


@frozen
class EnslavedBlow(CreatureBlow):
    """An enslaved monster strikes itself. As a spell's effect, it takes the caster's Luck."""

    lucky = True


@frozen
class CurseRoll(CheckRoll):
    def outcome(self, play: Play, success: bool, face: int) -> None:
        kind = play.content.spells[self.what].effect.kind
        if not success:
            play.emit(Note("failed"))
        elif kind == "enslave":
            monster, battle = foe(play), battle_of(play)
            play.phase = evolve(battle, enslaved=battle.enslaved + 1)
            if sides := monster_die(monster, foe_target(play)):
                play.then(EnslavedBlow(self.who, (sides,), monster.id))
            else:
                play.emit(Note("self-immune", things=(monster.id,)))
        else:
            defeat_monster(play, "petrified" if kind == "petrify" else "banished")
