"""Defines the state of a fight, and who may still act in it."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Phase
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.combat.weapons import Target, monster_target
from dungeons_tui.games.delve.model.content import Monster
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.rules.stats import buffs

RoundActionKind: TypeAlias = Literal["quick-shot", "spell", "other"]


@frozen
class RoundAction:
    who: int
    kind: RoundActionKind


@frozen(slots=False)
class Proxy:
    """A summoned creature or a hero's Form stands in front, and fights with HP of its own."""

    who: int  # the caster
    source: str  # the monster, or the spell of the Form
    hp: int
    max_hp: int
    element: str = ""


@frozen(slots=False)
class Battle(Phase):
    hp: int = 0  # the monster's; it is whole again in the next fight
    round: int = 0  # 0 is the opening
    initiative: int = 0  # the roll, while the party is still unnoticed
    deeds: tuple[RoundAction, ...] = ()
    stand_ins: tuple[Proxy, ...] = ()
    skips: bool = False  # the monster is slowed, and misses its next attack
    special_used: bool = False
    shifted: tuple[int, ...] = ()  # who took a Form, and so uses no spell or item in this fight
    passed: tuple[int, ...] = ()  # who has told the other players not to wait in this round
    watching: tuple[int, ...] = ()  # or in any
    enslaved: int = 0  # further attacks that it misses, having spent them on itself
    stage: int = 0  # how many of the monster's stages have begun
    turn: int = 0  # how many moves it has made in this one
    stolen: int = 0  # gold
    guards: int = 0
    heads: int = 0  # that it has grown
    cloud: int = 0  # the damage of its spores in each round
    # The rest lasts until the monster has had its turn.
    braced: tuple[int, ...] = ()
    drawn: int = 0  # the hero who is now the target of its move
    wary: bool = False  # somebody has tried to distract it
    distracted: bool = False
    provoked: bool = False  # it was waiting for a melee blow, and got one
    burnt: bool = False
    hardest: int = 0  # the hit that it will throw back
    hardest_by: int = 0

    def unanswered(self) -> Battle:
        """Return the fight without what the heroes have done about this round's move."""
        return evolve(
            self, braced=(), drawn=0, wary=False, distracted=False, provoked=False, burnt=False,
            hardest=0, hardest_by=0,
        )  # fmt: skip

    @property
    def lost_attacks(self) -> int:
        return self.skips + self.enslaved


def battle_of(now: PlayOrView) -> Battle:
    assert isinstance(now.phase, Battle)
    return now.phase


def fighting(now: PlayOrView) -> bool:
    return isinstance(now.phase, Battle)


def foe(now: PlayOrView) -> Monster:
    """Return the monster in the group's room, as it is at this point of the fight."""
    monster, battle = as_met(now.content, now.world, now.world.room.monster), now.phase
    if not isinstance(battle, Battle):
        return monster
    if battle.stage:
        monster = evolve(monster, moves=monster.stages[battle.stage - 1].moves)
    if monster.shifts:
        element = monster.shifts[battle.turn % len(monster.shifts)]
        attack = element if monster.element else ""
        monster = evolve(monster, immune=(*monster.immune, element), element=attack)
    return monster


def next_round(play: Play) -> None:
    battle = battle_of(play)
    play.phase = evolve(battle, round=battle.round + 1, deeds=(), passed=(), initiative=0)


def end_fight(play: Play) -> None:
    """End the group's effects that last one fight. An aid still waits for its roll."""
    for hero in play.world.company:
        if hero.buffs:
            play.world = play.world.change(hero.id, buffs=tuple(buffs(play.content, hero, "aid")))


def foe_target(now: PlayOrView) -> Target:
    return monster_target(now.content, foe(now))


def is_summon(now: PlayOrView, stand_in: Proxy) -> bool:
    return stand_in.source in now.content.monsters


def front(now: PlayOrView) -> int:
    """Return the hero who faces the monster, or 0 while a summoned creature does."""
    for stand_in in battle_of(now).stand_ins:
        return 0 if is_summon(now, stand_in) else stand_in.who
    return next((hero.id for hero in now.world.standing), 0)


def lead_of(now: PlayOrView) -> int:
    """Return who decides for the front: the hero there, or the summoner."""
    return front(now) or battle_of(now).stand_ins[0].who


def form_of(now: PlayOrView, who: int) -> Proxy | None:
    stand_ins = now.phase.stand_ins if isinstance(now.phase, Battle) else ()
    return next((one for one in stand_ins if one.who == who and not is_summon(now, one)), None)


def form_die(now: PlayOrView, form: Proxy, target: Target) -> int:
    effect = now.content.spells[form.source].effect
    return effect.greater_die if form.element and form.element not in target.immune else effect.die


def set_stand_in_hp(play: Play, one: Proxy, hp: int) -> None:
    """Wound or heal a summon or a Form. At 0 it is gone."""
    battle = battle_of(play)
    after = (evolve(other, hp=hp) if other is one else other for other in battle.stand_ins)
    play.phase = evolve(battle, stand_ins=tuple(other for other in after if other.hp))


def has_shifted(now: PlayOrView, who: int) -> bool:
    """Tell whether the hero has taken a Form in the fight that their group is in."""
    waiting = (other.phase for other in now.world.waiting if who in other.group.members)
    phase = next(waiting, now.phase)
    return isinstance(phase, Battle) and who in phase.shifted


def in_form(view: View, who: int) -> Text | None:
    if form_of(view, who):
        return _("{name} is in another shape, and cannot do that.", name=view.world[who].name)
    return None


def silenced(view: View, who: int) -> Text | None:
    if has_shifted(view, who):
        return in_form(view, who) or _(
            "After a Form, {name} can use no spells or items until the fight ends.",
            name=view.world[who].name,
        )
    return None


def no_action_refusal(view: View, who: int, kind: RoundActionKind) -> Text | None:
    """Refuse if the hero has no action left in this round."""
    if not isinstance(view.phase, Battle):
        return None
    done = [action.kind for action in view.phase.deeds if action.who == who]
    shared = view.phase.round == 0 and sorted([*done, kind]) == ["quick-shot", "spell"]
    if done and not shared:
        return _("{name} has acted in this round.", name=view.world[who].name)
    return in_form(view, who)


def too_close(view: View, who: int) -> Text | None:
    if battle_of(view).round and front(view) == who:
        return _("In melee there is no room for that: it is for the opening or the back row.")
    return None


def rejoin_fight(play: Play, who: int) -> None:
    """Send a revived hero to the back, since whoever took the front in a fight keeps it."""
    if fighting(play) and play.world.standing[0].id == who:
        rest = (other for other in play.world.group.members if other != who)
        play.world = play.world.in_group(members=(*rest, who))
