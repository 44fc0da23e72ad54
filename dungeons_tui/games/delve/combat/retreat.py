"""Lets heroes leave a fight: by stepping back unnoticed, under a blow, or by slipping past."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.monster_blows import MonsterBlow
from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.state import battle_of, end_fight, foe, front
from dungeons_tui.games.delve.map.entering_rooms import Enter, occupied
from dungeons_tui.games.delve.model.world import Group, Play, PlayOrView, View, Waiting
from dungeons_tui.games.delve.rules.rewards import Secure
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces, spend_die_source
from dungeons_tui.games.delve.rules.stats import Die, best_die
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.notes import Note


def never_retreating(now: PlayOrView) -> list[int]:
    callings = now.content.callings
    return [hero.id for hero in now.world.standing if callings[hero.calling].never_retreats]


def cannot_leave(view: View, leave: bool = False) -> Text | None:
    staying = never_retreating(view)
    if staying and (not leave or len(staying) == len(view.world.standing)):
        return _("{name} never turns away from a fight.", name=view.world[staying[0]].name)
    if leave and not staying:
        return _("Nobody wants to stay behind.")
    return occupied(view, view.world.group.came_from)


def exposed(now: PlayOrView) -> int:
    """Return the hero whose back the monster would strike in a retreat, or 0."""
    battle, who = battle_of(now), front(now)
    safe = (
        battle.initiative or battle.lost_attacks or battle.stand_ins or who in never_retreating(now)
    )
    return 0 if safe else who


def flee(play: Play, die: Die | None = None, caster: int = 0) -> None:
    play.then(Withdraw())
    if who := exposed(play):
        own = best_die(play, play.world[who], "flight")
        if die is None or own.sides > die.sides:
            die, caster = own, who
            spend_die_source(play, own)
        play.then(
            Flight(caster, "flight", die.sides, die.source) if die.sides else MonsterBlow(who, True)
        )


@frozen
class Flight(CheckRoll):
    def crucial(self, now: PlayOrView, faces: Faces) -> bool:
        return monster_attack_die(now, front(now)) >= now.world[front(now)].hp

    def outcome(self, play: Play, success: bool, face: int) -> None:
        if success:
            play.emit(Note("unhurt"))
        else:
            play.then(MonsterBlow(front(play), in_the_back=True))


@frozen
class Withdraw(Step):
    def run(self, play: Play) -> None:
        group, battle, staying = play.world.group, battle_of(play), never_retreating(play)
        going = tuple(who for who in group.members if who not in staying)
        if not any(play.world[who].up for who in going):
            return
        if staying:
            alone = evolve(battle.unanswered(), initiative=0, stand_ins=())
            left = Waiting(Group(tuple(staying), group.at, group.came_from), alone)
            play.world = evolve(
                play.world.in_group(members=going), waiting=(*play.world.waiting, left)
            )
        play.emit(Note("stepped-back" if battle.initiative else "retreated"))
        if not battle.initiative:
            end_fight(play)
            play.world = evolve(play.world, retreats=play.world.retreats + 1)
        play.go("over")
        play.then(Enter(group.came_from, retreating=True))


@frozen
class Retreat(Action):
    """The group leaves the fight. While the monster has noticed nobody, this costs nothing."""

    verb = Localized("retreat", "отступить")
    rolls = optional = True
    leave: bool = arg(Flag(Localized("leave", "бросить")), False)

    def refusal(self, view: View) -> Text | None:
        return cannot_leave(view, self.leave)

    def label(self, view: View) -> Text:
        if self.leave:
            return _(
                "Retreat without {name}",
                name=join(view.world[who].name for who in never_retreating(view)),
            )
        return _("Step back") if battle_of(view).initiative else _("Retreat")

    def explain(self, view: View) -> Text:
        lost = _("The stolen gold is lost.") if battle_of(view).stolen else ""
        who, stays = exposed(view), join((_("The monster stays, and heals."), lost), " ")
        if not who:
            return join((_("It costs nothing."), stays), " ")
        sides = best_die(view, view.world[who], "flight").sides
        blow = _(
            "{name} takes a blow in the back, where a shield is no help.", name=view.world[who].name
        )
        needs, die = view.content.numbers.needs, describe.dice(sides)
        dodge = _("{needs}+ on {die} avoids it.", needs=needs, die=die) if sides else ""
        return join((blow, dodge, stays), " ")

    def run(self, play: Play) -> None:
        flee(play)


@frozen
class Slip(Action):
    verb = Localized("slip", "прокрасться")
    title = _("Slip past")

    def refusal(self, view: View) -> Text | None:
        needs = view.content.numbers.slip_needs
        if "slip-past" not in view.world.house_rules:
            return _("That takes the house rule “slip-past”.")
        if battle_of(view).initiative < needs:
            return _(
                "It takes an initiative of {needs} or more, before anyone has acted.", needs=needs
            )
        return cannot_leave(view) if never_retreating(view) else None

    def explain(self, view: View) -> Text:
        return _(
            "{monster} stays here. The room gives its own XP, and no loot.", monster=foe(view).name
        )

    def run(self, play: Play) -> None:
        play.emit(Note("slipped"))
        play.go("over")
        play.then(Secure())
