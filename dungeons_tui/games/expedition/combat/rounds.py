"""In a round of a fight or an obstacle, everyone rolls once. The foes are in `phases/fight.py`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import ClassVar

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join, signed
from dungeons_tui.games.expedition.combat.damage import Damage
from dungeons_tui.games.expedition.model.content import Row, Skill, Table
from dungeons_tui.games.expedition.model.world import Play, PlayOrView, View
from dungeons_tui.games.expedition.phases.base import ExpeditionPhase, own_waiting, phase_of
from dungeons_tui.games.expedition.rules.actions import dead_refusal
from dungeons_tui.games.expedition.rules.rolls import Bonuses, CheckRoll
from dungeons_tui.games.expedition.rules.stats import Bonus, total
from dungeons_tui.games.expedition.rules.twists import from_twists, twist_total
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.arguments import WHOM
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.twists import at_stage


@frozen(slots=False)
class Round(ExpeditionPhase):
    table: ClassVar[str]
    skill: ClassVar[Skill]
    rolled: tuple[int, ...] = ()
    helpers: tuple[int, ...] = ()  # who has succeeded and has not helped yet
    helped: tuple[int, ...] = ()  # who has been helped, once for each bonus

    def die(self, now: PlayOrView) -> int:
        """Return the die of damage that a failure costs."""
        return now.content.rows[now.world.trip.legs[-1].row].die

    def extra_damage(self, now: PlayOrView) -> Bonuses:
        return from_twists(now, self.table, lambda change: change.damage)

    def hit(self, now: PlayOrView, who: int) -> Damage:
        """Return the roll for the damage that a failure costs."""
        if not now.world.trip.twists:
            return Damage(who, self.die(now), self.fighting)
        piercing = twist_total(now, self.table, lambda change: change.piercing) > 0
        return Damage(who, self.die(now), self.fighting, self.extra_damage(now), piercing)

    def cost(self, now: PlayOrView) -> Text:
        """Tell the damage that a failure costs, before anybody's armour."""
        times = now.content.numbers.epic_damage if now.world.on_epic else 1
        return describe.amount(self.die(now), times, total(self.extra_damage(now)))

    def missed(self, play: Play, who: int) -> None:
        """Apply what a twist adds to a failure, other than damage."""

    def has_rolled(self, who: int) -> bool:
        return who in self.rolled

    def waiting(self, now: PlayOrView) -> list[int]:
        rolled = self.rolled
        return [one.id for one in now.world.characters if one.hp and one.id not in rolled]

    def own_roll(self, who: int) -> CheckRoll:
        raise TypeError(f"{type(self).__name__} names no roll")

    def roll_for(self, now: PlayOrView, who: int) -> CheckRoll | None:
        if who not in self.rolled:
            return self.own_roll(who)
        waiting = self.waiting(now)
        return Help(who, waiting[0]) if who in self.helpers and waiting else None

    def advance(self, play: Play) -> None:
        if not self.waiting(play):
            play.go("passed")

    def situation(self, view: View) -> Text:
        leg = view.world.trip.legs[-1]
        row, hazard = view.content.rows[leg.row], view.content.scenery[leg.hazard]
        return _("{kind}: {hazard} ({die}).", kind=row.name, hazard=hazard, die=self.cost(view))

    def help_offers(self, view: View, who: int) -> Iterator[Action]:
        return (Help(who, target) for target in self.waiting(view) if target != who)


def round_of(now: PlayOrView) -> Round:
    assert isinstance(now.phase, Round)
    return now.phase


class RoundRoll(CheckRoll):
    """Represents a check against the danger of the stage: failure hurts the one who rolls."""

    __slots__ = ()
    earns_help: ClassVar[bool] = False  # whether a success lets one help another

    def table(self, now: PlayOrView) -> Table:
        return now.content.tables[round_of(now).table]

    def skill(self, now: PlayOrView) -> Skill:
        return round_of(now).skill

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        helps = round_of(now).helped.count(self.who)
        return (Bonus("help", helps * now.content.numbers.help),) if helps else ()

    def refusal(self, view: View) -> Text | None:
        one = view.world[self.who]
        if one.hp and self.who in round_of(view).rolled:
            return _("{name} has rolled already.", name=one.name)
        return dead_refusal(one) or self.item_refusal(view)

    def mark(self, play: Play, success: bool) -> None:
        """Record the roll in the round."""
        stage = round_of(play)
        helpers = (*stage.helpers, self.who) if success and self.earns_help else stage.helpers
        play.phase = evolve(stage, rolled=(*stage.rolled, self.who), helpers=helpers)

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        self.mark(play, success)
        if not success:
            stage = round_of(play)
            play.then(stage.hit(play, self.who))
            if play.world.trip.twists:
                stage.missed(play, self.who)

    def gain(self, view: View) -> Text:
        """Return what a success brings."""
        return ""

    def explain(self, view: View) -> Text:
        hit = round_of(view).hit(view, self.who)
        damage = (
            describe.amount(hit.die, hit.times(view)),
            describe.bonus_list(view.content, hit.bonuses(view)),
        )
        failure = _("Failure: {damage} damage.", damage=join(damage, " "))
        return join((super().explain(view), self.gain(view), failure), " ")


@frozen
class Help(RoundRoll):
    verb = Localized("help", "помочь")
    deed = "help"
    optional = True
    target: int = arg(WHOM)

    def other(self, now: PlayOrView) -> str:
        return now.world[self.target].name

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        return ()  # help that the helper received was for their own roll

    def refusal(self, view: View) -> Text | None:
        stage, helper, target = round_of(view), view.world[self.who], view.world[self.target]
        if refusal := dead_refusal(helper, target):
            return refusal
        if alone := from_twists(view, stage.table, lambda change: change.no_help):
            return _("{twist}: nobody can help.", twist=view.content.twists[alone[0].source].name)
        if self.who not in stage.rolled:
            return _("{name} must first succeed alone.", name=helper.name)
        if self.who not in stage.helpers:
            return _("Only one who succeeded, and did not defend, may help, once a round.")
        if self.target in stage.rolled:
            return _("{name} has rolled already.", name=target.name)
        return None

    def label(self, view: View) -> Text:
        return _("Help {name}", name=self.other(view))

    def gain(self, view: View) -> Text:
        bonus = signed(view.content.numbers.help)
        return _("Success: {name} gets {bonus}.", name=self.other(view), bonus=bonus)

    def mark(self, play: Play, success: bool) -> None:
        stage = round_of(play)
        helpers = tuple(who for who in stage.helpers if who != self.who)
        helped = (*stage.helped, self.target) if success else stage.helped
        play.phase = evolve(stage, helpers=helpers, helped=helped)
        if success:
            play.emit(Note("helped", other=self.other(play), number=play.content.numbers.help))


def _roll_next(play: Play, waiting: list[int], defend: bool, again: Step) -> None:
    phase = phase_of(play)
    for who in waiting[:1]:  # the GM may have left nobody
        roll = phase.defence(play, who, defend) or phase.roll_for(play, who)
        assert roll is not None
        play.then(*((roll, again) if waiting[1:] else (roll,)))


@frozen
class Several(Step):
    """This step rolls for one player's characters, as their part of a roll for everyone."""

    characters: tuple[int, ...]
    defend: bool = False

    def merge_key(self, play: Play) -> Hashable:
        return phase_of(play).tally(play)

    def run(self, play: Play) -> None:
        waiting = [who for who in phase_of(play).waiting(play) if who in self.characters]
        _roll_next(play, waiting, self.defend, self)


@frozen
class Everyone(Action):
    """Rolls for each of the seat's characters who has yet to, in party order."""

    verb = Localized("all", "все")
    rolls = True
    defend: bool = arg(Flag(Localized("defend", "защита")), False)

    def actors(self, view: View) -> tuple[int, ...]:
        return own_waiting(view) or tuple(phase_of(view).waiting(view))

    def step_for(self, view: View) -> Step:
        return Several(own_waiting(view), self.defend) if view.seat.role == "player" else self

    def refusal(self, view: View) -> Text | None:
        if self.defend and not phase_of(view).fighting:
            return _("There is nothing to defend against here.")
        return None if phase_of(view).waiting(view) else _("Everyone has rolled.")

    def label(self, view: View) -> Text:
        if not self.defend and self._only_defence_is_left(view):
            return _("Finish the round")
        if view.seat.role == "player":
            return _("All of mine defend") if self.defend else _("Roll for all of mine")
        if self.defend:
            return _("Everyone defends")
        return _("Everyone attacks") if phase_of(view).fighting else _("Roll for everyone")

    def _only_defence_is_left(self, view: View) -> bool:
        phase = phase_of(view)
        return any(phase.defence(view, who, asked=False) for who in phase.waiting(view))

    def explain(self, view: View) -> Text:
        stage = view.phase.table if isinstance(view.phase, Round) else "treasure"
        if twisted := at_stage(view.content, view.world.trip.twists, stage):
            return twisted
        if self._only_defence_is_left(view):
            return _("Whoever has yet to roll defends.")
        if phase_of(view).fighting and not self.defend:
            return _("Once the foe is down, the rest defend.")
        return _("In party order, without help.")

    def merge_key(self, play: Play) -> Hashable:
        # Those who have rolled no longer matter, whatever it cost them.
        return phase_of(play).tally(play)

    def run(self, play: Play) -> None:
        _roll_next(play, phase_of(play).waiting(play), self.defend, self)
