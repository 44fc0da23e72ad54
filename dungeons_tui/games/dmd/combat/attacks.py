"""A creature attacks with a blow, a shot, a throw or a shove."""

from __future__ import annotations

from collections import Counter
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import damage, turns
from dungeons_tui.games.dmd.combat.turns import Cost
from dungeons_tui.games.dmd.items.gains import drop_on_ground
from dungeons_tui.games.dmd.map import walking
from dungeons_tui.games.dmd.map.fog import report, update_fog
from dungeons_tui.games.dmd.map.movement import immobile
from dungeons_tui.games.dmd.model.enums import Cell, Damage, Stat, other
from dungeons_tui.games.dmd.model.world import Creature, Pile, Play, View, as_gm, knows
from dungeons_tui.games.dmd.rules import rolls, stats
from dungeons_tui.games.dmd.rules.actions import Act, out_of_reach_refusal, unresponsive_refusal
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note


def reveal_attacker(play: Play, who: int) -> None:
    """Reveals a creature that attacks from hiding."""
    if (one := play.world[who]).hidden:
        play.world = play.world.put(evolve(one, hidden=False))
        update_fog(play)


def provoke(play: Play, who: int, whom: int) -> None:
    """Brings a bystander that is attacked into the battle, against its attacker."""
    world, target = play.world, play.world[whom]
    if world.fighting and whom not in world.fight.order and target.hp and not target.hero:
        play.world = world.put(target.joined_to_side(other(world[who].side)))
        turns.join_late(play, whom)


def strike(
    play: Play, who: int, whom: int, stat: Stat, extra: Damage | None = None, means: str = ""
) -> int | None:
    """Attacks with what is in hand. Returns the HP lost, or None for a miss."""
    book, one = play.content.book, play.world[who]
    held, total = stats.weapon(book, one), Counter(stats.attack_damage(book, one))
    total.update(extra or {})
    means = means or (held.id if held else "")
    result = rolls.attack_roll(play, who, whom, stat, means, armed=True)
    lost = damage.hurt(play, whom, dict(total), result=result) if result else None
    provoke(play, who, whom)
    return lost


@frozen
class Assault(Act):
    """This is the base of the actions that are aimed at a foe within reach."""

    whom: int = arg(arguments.WHOM)

    costs: ClassVar[Cost | None] = "attack"
    rolls = True

    def reach(self, view: View, one: Creature) -> int:
        return stats.reach(view.content.book, one)

    def unfit(self, view: View, one: Creature) -> Text | None:
        return unresponsive_refusal(one, view.world[self.whom])

    def forbids(self, view: View, one: Creature) -> Text | None:
        at = view.world[self.whom].at
        return self.unfit(view, one) or out_of_reach_refusal(view, one, at, self.reach(view, one))

    def caution(self, view: View) -> Text | None:
        one, target = view.world[self.who], view.world[self.whom]
        friendly = target.side == one.side and target.id != one.id
        return _("{name} is on your side.", name=target.label) if friendly else None

    def step_for_odds(self, view: View) -> Step | None:
        return self if knows(view, view.world[self.whom]) else None

    def explain(self, view: View) -> Text:
        book, one = view.content.book, view.world[self.who]
        return _(
            "{weapon}: {damage}; reach {metres} m.",
            weapon=stats.weapon_name(book, one),
            damage=describe.damage(stats.attack_damage(book, one)),
            metres=self.reach(view, one),
        )


@frozen
class Attack(Assault):
    verb = Localized("attack", "атаковать")

    def label(self, view: View) -> Text:
        return _("Attack: {name}", name=view.world.label(self.whom))

    def do(self, play: Play, one: Creature) -> None:
        reveal_attacker(play, self.who)
        strike(play, self.who, self.whom, stats.attack_stat(play.content.book, one))


@frozen
class Engage(Assault):
    """Walk as far as is needed, and attack."""

    verb = Localized("engage", "сблизиться")

    def path(self, view: View) -> list[Cell] | None:
        reach = self.reach(view, view.world[self.who])
        return walking.plan(view, self.who, view.world[self.whom].at, reach)

    def label(self, view: View) -> Text:
        return _("Close in: {name}", name=view.world.label(self.whom))

    def forbids(self, view: View, one: Creature) -> Text | None:
        if refusal := self.unfit(view, one) or immobile(view, one):
            return refusal
        if self.path(view) is None:
            return _("No path within {metres} m leads there.", metres=view.world.fight.movement)
        return None

    def step_for_odds(self, view: View) -> Step | None:
        return Attack(self.who, self.whom).step_for_odds(view)

    def run(self, play: Play) -> None:
        """Walks, and leaves the cost to the attack, which may turn out to be impossible."""
        walking.walk(play, self.who, self.path(walking.known_state_for(play, self.who)) or ())
        blow = Attack(self.who, self.whom)
        if blow.refusal(as_gm(play)) is None:
            play.then(blow)


@frozen
class Hurl(Assault):
    """A creature throws the weapon in its hand."""

    verb = Localized("throw", "метнуть")

    def label(self, view: View) -> Text:
        return _("Throw: {name}", name=view.world.label(self.whom))

    def reach(self, view: View, one: Creature) -> int:
        return one.score("dex")

    def forbids(self, view: View, one: Creature) -> Text | None:
        if stats.weapon(view.content.book, one) is None:
            return _("{name} holds no weapon.", name=one.label)
        return super().forbids(view, one)

    def do(self, play: Play, one: Creature) -> None:
        reveal_attacker(play, self.who)
        strike(play, self.who, self.whom, "dex")
        one = play.world[self.who]
        play.world = play.world.put(evolve(one, hand=""))
        drop_on_ground(play, one.place, Pile(play.world[self.whom].at, (one.hand,), thrown=True))


@frozen
class Shove(Assault):
    verb = Localized("shove", "опрокинуть")
    costs = "shove"

    def label(self, view: View) -> Text:
        return _("Shove: {name}", name=view.world.label(self.whom))

    def explain(self, view: View) -> Text:
        return _("A check of Strength against the target's Strength knocks it prone.")

    def reach(self, view: View, one: Creature) -> int:
        return 1

    def forbids(self, view: View, one: Creature) -> Text | None:
        target = view.world[self.whom]
        if target.prone:
            return _("{name} is prone already.", name=target.label)
        return super().forbids(view, one)

    def do(self, play: Play, one: Creature) -> None:
        reveal_attacker(play, self.who)
        target = play.world[self.whom]
        report(play, Note("shoves"), play.world[self.who], target)
        if rolls.contest(play, self.who, "str", target):
            damage.knock_down(play, self.whom)
        provoke(play, self.who, self.whom)
