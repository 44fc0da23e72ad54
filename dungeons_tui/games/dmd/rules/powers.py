"""Spells, abilities and consumables are all powers, which are paid for in different ways."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import InTurn
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Step
from dungeons_tui.engine.text import Localized, Text, _, join, n_
from dungeons_tui.games.dmd.combat import attacks, damage, turns
from dungeons_tui.games.dmd.combat.turns import Cost
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid, occupied
from dungeons_tui.games.dmd.map.movement import MUST_STAND
from dungeons_tui.games.dmd.model.adventure import NOWHERE
from dungeons_tui.games.dmd.model.compendium import PLAIN_ATTACK, Compendium, Power
from dungeons_tui.games.dmd.model.enums import Cell, distance
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    PlayOrView,
    Timed,
    View,
    as_gm,
    knows,
    without,
)
from dungeons_tui.games.dmd.rules import areas, recharge, rolls, stats
from dungeons_tui.games.dmd.rules.actions import (
    NO_GRID,
    Act,
    absent_refusal,
    apart_refusal,
    missing_item_refusal,
    out_of_reach_refusal,
)
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note


def is_hostile(book: Compendium, power: Power) -> bool:
    curse = bool(power.effect) and book.effects[power.effect].harmful and power.aim != "self"
    return bool(power.damage or power.weapon or power.prone or curse or power.aim == "enemy")


def range_of(book: Compendium, one: Creature, power: Power) -> int:
    return max(stats.reach(book, one) if part.weapon else part.range for part in book.parts(power))


def uses_left(one: Creature, power: Power) -> int:
    return next((counter.value for counter in one.counters if counter.name == power.id), 0)


class AimedPower(Act):
    """This action uses a power on a creature, on a cell or, with neither, on its user."""

    __slots__ = ()
    rolls = True
    what: str
    whom: int
    at: Cell

    def power(self, now: PlayOrView) -> Power:
        return now.content.book.powers[self.what]

    def unpaid(self, view: View, one: Creature) -> Text | None:
        raise NotImplementedError

    def pay(self, play: Play, one: Creature) -> None:
        raise NotImplementedError

    def centre(self, now: PlayOrView) -> Cell:
        return now.world[self.whom or self.who].at if self.at == NOWHERE else self.at

    def touched(self, now: PlayOrView, user: Creature | None = None) -> list[Creature]:
        """Lists whom it affects. A `user` stands for its user in another cell."""
        power, one = self.power(now), user or now.world[self.who]
        if not power.is_area and self.at == NOWHERE:
            return [now.world[self.whom or self.who]]
        aim = one.at if power.aim == "self" else self.centre(now)
        hostile = is_hostile(now.content.book, power)
        spares_its_user = power.shape != "burst" or (hostile and power.aim == "self")
        others = (one if other.id == one.id else other for other in now.world.inside(one.place))
        return [
            other
            for other in others
            if power.only in ("all", "allies" if other.side == one.side else "enemies")
            and not (other.dead or (hostile and not other.hp) or (spares_its_user and other is one))
            and areas.covers(now, one, power, aim, other.at)
        ]

    def label(self, view: View) -> Text:
        name = view.content.book.name(self.what)
        return join((name, view.world.label(self.whom) if self.whom else ""), " → ")

    def explain(self, view: View) -> Text:
        return describe.power_summary(view.content.book, self.power(view))

    def caution(self, view: View) -> Text | None:
        if not is_hostile(view.content.book, self.power(view)):
            return None
        one = view.world[self.who]
        friends = [other.label for other in self.touched(view) if other.side == one.side]
        warning = _("It will strike your own side too: {names}.", names=join(friends))
        return warning if friends else None

    def step_for_odds(self, view: View) -> Step | None:
        """Returns what is done to its targets, if the seat knows the numbers of them all."""
        power, book, one = self.power(view), view.content.book, view.world[self.who]
        if not (power.routine or power.is_area):
            aimed = self.whom and (power.attack or power.weapon)
            return self if aimed and knows(view, view.world[self.whom]) else None
        foes = [other for other in self.touched(view) if other.side != one.side]
        if not (is_hostile(book, power) or power.routine) or not all(knows(view, f) for f in foes):
            return None
        parts = tuple(
            (partial(_apply_if_up, part, one.id, foe.id), partial(_condition, one.id, foe.id))
            for foe in foes
            for part in book.parts(power)
            if power.is_area
            or not out_of_reach_refusal(view, one, foe.at, range_of(book, one, part))
        )
        return InTurn(parts) if parts else None

    def forbids(self, view: View, one: Creature) -> Text | None:
        if refusal := self.unpaid(view, one):
            return refusal
        power = self.power(view)
        if is_hostile(view.content.book, power) and not view.world.fighting:
            return _("Start a battle first.")
        if power.blink and one.prone:
            return MUST_STAND
        if refusal := self._misaimed(view, one, power):
            return refusal
        if not view.world.fighting and self.at == NOWHERE:
            return None  # with time to spare, anybody here is within reach
        reach = range_of(view.content.book, one, power)
        return out_of_reach_refusal(view, one, self.centre(view), reach)

    def _misaimed(self, view: View, one: Creature, power: Power) -> Text | None:
        at_self = self.at == NOWHERE and self.whom in (0, one.id)
        if power.aim == "self":
            return None if at_self else _("It works only on its user.")
        if self.at != NOWHERE:
            if self.whom or power.aim != "cell":
                return _("Aim it at a creature.")
            if not has_grid(view, one.place):
                return NO_GRID
            if power.shape != "burst" and self.at == one.at:
                return _("Choose a target.")
            grid = grid_of(view, one.place)
            blocked = not grid.standable(self.at) or self.at in occupied(view, one.place)
            return _("That cell is taken.") if power.blink and blocked else None
        if at_self:
            return None if power.aim == "ally" else _("Choose a target.")
        target = view.world[self.whom]
        if power.blink:
            return _("That cell is taken.")
        fallen = target.dead or not (target.hp or power.heal)
        return apart_refusal(one, target) or (absent_refusal(target) if fallen else None)

    def do(self, play: Play, one: Creature) -> None:
        power = self.power(play)
        targets = [other.id for other in self.touched(play)]
        if is_hostile(play.content.book, power):
            attacks.reveal_attacker(play, self.who)
        self.pay(play, play.world[self.who])
        if power.blink:
            placement.put(play, self.who, one.place, self.centre(play))
        for whom in targets:
            if power.routine:
                _run_routine(play, power, self.who, whom)
            else:
                _apply(play, power, self.who, whom)

    def cost(self, now: PlayOrView) -> Cost:
        power = self.power(now)
        return "bonus" if power.bonus else "attack" if power.weapon else "cast"


def single_attack(who: int, part: Power, whom: int) -> attacks.Attack | Cast:
    """Returns one attack of a routine as an action of its own, to work out its odds."""
    return attacks.Attack(who, whom) if part.id == PLAIN_ATTACK else Cast(who, part.id, whom=whom)


def _apply_if_up(power: Power, who: int, whom: int, play: Play) -> None:
    if play.world[whom].up:
        _apply(play, power, who, whom)


def _condition(who: int, whom: int, play: Play) -> Hashable:
    """Returns all that one attack of a power can change for the next."""
    return tuple((one.hp, one.effects, one.prone) for one in (play.world[who], play.world[whom]))


def _run_routine(play: Play, routine: Power, who: int, whom: int) -> None:
    """Makes each attack at the target or, if it is down or too far, at the nearest enemy."""
    book = play.content.book
    for part in book.parts(routine):
        one, truth = play.world[who], as_gm(play)
        foes = (o for o in turns.turn_order(play.world) if o.side != one.side and not o.hidden)
        marks = (play.world[whom], *sorted(foes, key=lambda foe: distance(foe.at, one.at)))
        reach = range_of(book, one, part)
        near = (m for m in marks if m.up and not out_of_reach_refusal(truth, one, m.at, reach))
        if mark := next(near, None):
            _apply(play, part, who, mark.id)


def _hit_and_damage(play: Play, power: Power, who: int, whom: int) -> int | None:
    """Rolls to hit and deals the damage. Returns the HP lost, or None for a miss."""
    if power.weapon:
        stat = stats.attack_stat(play.content.book, play.world[who])
        means = "" if power.id == PLAIN_ATTACK else power.id
        return attacks.strike(play, who, whom, stat, power.damage, means)
    result = rolls.HIT
    if power.attack:
        result = rolls.attack_roll(play, who, whom, power.stat, power.id, armed=False)
    lost = damage.hurt(play, whom, power.damage, result=result) if result or power.half else 0
    if is_hostile(play.content.book, power):
        attacks.provoke(play, who, whom)
    return lost if result else None


def _apply(play: Play, power: Power, who: int, whom: int) -> None:
    book = play.content.book
    if (lost := _hit_and_damage(play, power, who, whom)) is None:
        return
    if power.drain and play.world[who].hp:
        damage.heal(play, who, lost // 2)
    damage.heal(play, whom, power.heal)
    if not (target := play.world[whom]).hp:
        return
    if power.mana:
        mana = min(target.max_mana, target.mana + power.mana)
        play.world = play.world.put(evolve(target, mana=mana))
        report(play, Note("mana", number=power.mana), target)
    if power.cures:
        damage.remove_effect(
            play, whom, lambda t: t.effect in book.effects and book.effects[t.effect].harmful
        )
    if power.prone:
        damage.knock_down(play, whom)
    if power.effect:
        damage.add_effect(play, whom, Timed(power.effect, power.rounds, who))


@frozen
class Cast(AimedPower):
    """A creature uses a spell or an ability that it knows."""

    verb = Localized("cast", "применить")
    what: str = arg(arguments.POWER)
    at: Cell = arg(arguments.CELL, NOWHERE, skippable=True)
    whom: int = arg(arguments.WHOM, 0)

    def unpaid(self, view: View, one: Creature) -> Text | None:
        power = self.power(view)
        if power.id not in one.powers:
            return _("{name} does not know this: {power}.", name=one.label, power=power.name)
        if one.mana < power.level:
            return _("It needs {cost} mana, and there is {mana}.", cost=power.level, mana=one.mana)
        if rounds := recharge.rounds_left(one, power):
            return n_("It is ready again in {n} round.", "It is ready again in {n} rounds.", rounds)
        used_up = power.uses and not uses_left(one, power)
        return _("It is used up until a rest.") if used_up else None

    def pay(self, play: Play, one: Creature) -> None:
        power = self.power(play)
        counters = tuple(
            evolve(c, value=c.value - 1) if power.uses and c.name == power.id else c
            for c in one.counters
        )
        paid = evolve(one, mana=one.mana - power.level, counters=counters)
        recharges = power.recharge and play.world.fighting
        play.world = play.world.put(recharge.spent(paid, power) if recharges else paid)
        if not (power.weapon or power.attack) or power.is_area:  # else the roll names it
            report(play, Note("casts" if power.level else "uses", power.name), one)


@frozen
class Use(AimedPower):
    """A creature uses up a consumable from its pack."""

    verb = Localized("use", "использовать")
    what: str = arg(arguments.ITEM)
    at: Cell = arg(arguments.CELL, NOWHERE, skippable=True)
    whom: int = arg(arguments.WHOM, 0)

    def power(self, now: PlayOrView) -> Power:
        book = now.content.book
        return book.powers.get(book.items[self.what].power) or Power("", book.name(self.what))

    def cost(self, now: PlayOrView) -> Cost:
        return "bonus" if self.power(now).bonus else "item"

    def unpaid(self, view: View, one: Creature) -> Text | None:
        if not self.power(view).id:
            return _("This cannot be used up: {item}.", item=view.content.book.name(self.what))
        return missing_item_refusal(view, one, self.what)

    def pay(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, pack=without(one.pack, self.what)))
        report(play, Note("uses", play.content.book.name(self.what)), one)
