"""Defines the rolls that harm the monster: damage from a weapon, spell or summon, and curses."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.flow import defeat_monster
from dungeons_tui.games.delve.combat.moves import is_exposed, life_at_stake, next_move, under_way
from dungeons_tui.games.delve.combat.state import battle_of, foe, foe_target, form_of
from dungeons_tui.games.delve.combat.weapons import melee_weapons, monster_die
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.healing import heal
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, Roll
from dungeons_tui.games.delve.text.events import Struck
from dungeons_tui.games.delve.text.notes import Note


def _is_ranged(content: Content, source: str) -> bool:
    if ware := content.wares.get(source):
        return ware.kind == "bow" or (ware.effect is not None and ware.effect.kind == "bolt")
    return source in content.spells and content.spells[source].effect.kind == "bolt"


def damage_felt(now: PlayOrView, damage: int, source: str) -> int:
    """Return what the monster takes of a hit, after its guards, its hide and its move."""
    if battle_of(now).guards:
        return 0
    move = next_move(now)
    if move == "vent":
        return 2 * damage
    if is_exposed(now) and _is_ranged(now.content, source):
        damage *= 2
    damage = max(1, damage - foe(now).hide)
    return (damage + 1) // 2 if move == "shell" else damage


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
        return min(damage_felt(now, sum(faces), self.source), battle_of(now).hp)

    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        """Tell whether it would kill a monster that could otherwise fell a hero or get away."""
        kills = self.worth(now, faces) == battle_of(now).hp
        return kills and (life_at_stake(now) or under_way(now) == "flee")

    def reason(self, view: View) -> Text:
        return _(
            "{name}: damage to a foe with {hp} HP.",
            name=view.world[self.who].name,
            hp=battle_of(view).hp,
        )

    def wound(self, play: Play, name: str, faces: Faces) -> int:
        battle, dealt = battle_of(play), self.worth(play, faces)
        change = damage_felt(play, sum(faces), self.source) - sum(faces)
        left, move = battle.hp - dealt, next_move(play)
        play.emit(Struck(name, self.source, foe(play).id, self.sides, faces, left, change))
        battle = evolve(battle, hp=left)
        if battle.guards:
            battle = evolve(battle, guards=battle.guards - 1)
            play.emit(Note("guard-falls"))
        elif move in ("mend", "sprout") and self._burns(play):
            battle = evolve(battle, burnt=True)
        elif move == "echo" and dealt > battle.hardest:
            battle = evolve(battle, hardest=dealt, hardest_by=self.who if name else 0)
        play.phase = battle
        return dealt

    def _burns(self, now: PlayOrView) -> bool:
        content, source = now.content, self.source
        if (form := form_of(now, self.who)) and form.source == source:
            fiery = form.element == "fire"
        elif source in content.spells:
            fiery = content.spells[source].effect.element == "fire"
        elif source in content.monsters:
            fiery = content.monsters[source].element == "fire"
        else:
            held = melee_weapons(content, now.world[self.who])
            used = content.wares.get(source)
            wares = held if used in held else [used] if used else []
            fiery = any("fire" in (one.when, one.effect and one.effect.element) for one in wares)
        return fiery and foe_target(now).is_affected_by("fire")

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
