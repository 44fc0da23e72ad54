"""Defines prayers, healing hands, potions and the Elixir: free actions between rolls."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.model.content import Power, Ware
from dungeons_tui.games.expedition.model.world import Character, Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal, party_is_full
from dungeons_tui.games.expedition.rules.amounts import GainRoll, die_value, with_d3_note
from dungeons_tui.games.expedition.rules.rolls import Bonuses, epic_penalty, spell_bonuses
from dungeons_tui.games.expedition.rules.stats import (
    carried,
    missing_hp,
    prayers_left,
    ready_rod,
    stats_of,
    total,
    touches_left,
)
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.arguments import WHOM
from dungeons_tui.games.expedition.text.events import Amount, Healed
from dungeons_tui.games.expedition.text.notes import Note


@frozen
class Healing(GainRoll):
    takes_spells = "healing"
    target: int
    die: int

    def bonuses(self, now: PlayOrView) -> Bonuses:
        return spell_bonuses(now.world[self.who], "healing") + epic_penalty(now)

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        return Amount(self.die, face, max(0, die_value(face, self.die) + total(bonuses)), bonuses)

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        missing = missing_hp(now.content, now.world[self.target])
        return [min(missing, worth) for worth in super().worth(now, bonuses)]

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        target, amount = play.world[self.target], self.amount(play, face, bonuses)
        gained = min(amount.total, missing_hp(play.content, target))
        play.world = play.world.change(target.id, hp=target.hp + gained)
        play.emit(Healed(target.name, amount, gained, target.hp + gained))

    def reason(self, view: View) -> Text:
        return with_d3_note(_("{name}: healing.", name=view.world[self.target].name), self.die)


def unhurt_refusal(view: View, one: Character) -> Text | None:
    return None if missing_hp(view.content, one) else _("{name} is unhurt.", name=one.name)


def _unhealable_refusal(view: View, one: Character) -> Text | None:
    if stats_of(view.content, one).having("unhealable"):
        return _("{name} is beyond the help of healers; a potion would work.", name=one.name)
    return unhurt_refusal(view, one)


def patient(view: View, who: int) -> Text:
    one = view.world[who]
    return join((one.name, f"{one.hp}/{stats_of(view.content, one).max_hp}"), " ")


def _restores(view: View, healing: Healing) -> Text:
    named = describe.bonus_list(view.content, healing.bonuses(view))
    return _("Restores {roll} HP.", roll=join((describe.die(healing.die), named), " "))


def _use_up(play: Play, who: int, effect: Power) -> Ware:
    one = play.world[who]
    ware = carried(play.content, one, effect)
    assert ware is not None
    play.world = play.world.put(one.without(ware.id))
    play.emit(Note("used", one.name, wares=(ware.id,)))
    return ware


@frozen
class Heal(Personal, Action):
    verb = Localized("heal", "лечить")
    target: int = arg(WHOM)
    second: int = arg(WHOM, 0)

    def dice(self, now: PlayOrView) -> list[Healing]:
        numbers = now.content.numbers
        if self.second:
            return [Healing(self.who, t, numbers.healing_die) for t in (self.target, self.second)]
        greater = ready_rod(now.content, now.world[self.who])
        die = numbers.greater_healing_die if greater else numbers.healing_die
        return [Healing(self.who, self.target, die)]

    def refusal(self, view: View) -> Text | None:
        priest = view.world[self.who]
        traits = stats_of(view.content, priest)
        targets = [view.world[healing.target] for healing in self.dice(view)]
        if refusal := dead_refusal(priest, *targets):
            return refusal
        if not traits.prayers:
            return _("{name} is no Priest.", name=priest.name)
        if not prayers_left(view.content, priest):
            return _("{name} cannot heal again until the next trip.", name=priest.name)
        if self.second and not traits.having("greater_prayer"):
            return _("Only a Priest with a rod heals two at once.")
        if self.second and not ready_rod(view.content, priest):
            return _("The rod has been used on this trip already.")
        if self.second == self.target:
            return _("A split healing needs two different targets.")
        return next(filter(None, (_unhealable_refusal(view, target) for target in targets)), None)

    def label(self, view: View) -> Text:
        patients = join((patient(view, healing.target) for healing in self.dice(view)), " + ")
        return _("Heal: {patient}", patient=patients)

    def explain(self, view: View) -> Text:
        return join((_restores(view, self.dice(view)[0]), _("Once a trip.")), " ")

    def run(self, play: Play) -> None:
        priest, dice = play.world[self.who], self.dice(play)
        play.world = play.world.spend(self.who, prayers=priest.spent.prayers + 1)
        if rod := ready_rod(play.content, priest):
            play.world = play.world.spend(self.who, rod=True).mark_used(self.who, rod.id)
        play.emit(Note("prayed", priest.name))
        play.then(*dice)


@frozen
class Touch(Personal, Action):
    verb = Localized("touch", "коснуться")
    target: int = arg(WHOM)

    def die(self, now: PlayOrView) -> Healing:
        return Healing(self.who, self.target, now.content.numbers.healing_die)

    def refusal(self, view: View) -> Text | None:
        healer, target = view.world[self.who], view.world[self.target]
        if refusal := dead_refusal(healer, target):
            return refusal
        if not stats_of(view.content, healer).touches:
            return _("{name} has no healing touch.", name=healer.name)
        if not touches_left(view.content, healer):
            return _("{name} cannot heal again until the next trip.", name=healer.name)
        if self.who == self.target:
            return _("The healing touch works only on another.")
        return _unhealable_refusal(view, target)

    def label(self, view: View) -> Text:
        return _("Touch: {patient}", patient=patient(view, self.target))

    def explain(self, view: View) -> Text:
        return join((_restores(view, self.die(view)), _("Once a trip.")), " ")

    def run(self, play: Play) -> None:
        healer = play.world[self.who]
        play.world = play.world.spend(self.who, touches=healer.spent.touches + 1)
        play.emit(Note("touched", healer.name))
        play.then(self.die(play))


@frozen
class Potion(Personal, Action):
    verb = Localized("potion", "зелье")
    target: int = arg(WHOM, 0)  # by default, the one who holds it

    @property
    def patient(self) -> int:
        return self.target or self.who

    def refusal(self, view: View) -> Text | None:
        holder, target = view.world[self.who], view.world[self.patient]
        if not carried(view.content, holder, "potion_die"):
            return _("{name} has no potion.", name=holder.name)
        return dead_refusal(holder, target) or unhurt_refusal(view, target)

    def label(self, view: View) -> Text:
        if self.patient == self.who:
            return _("Drink a potion")
        return _("Potion: {patient}", patient=patient(view, self.patient))

    def explain(self, view: View) -> Text:
        ware = carried(view.content, view.world[self.who], "potion_die")
        if ware is None:
            return ""
        return _restores(view, Healing(self.who, self.patient, ware.effects.potion_die))

    def run(self, play: Play) -> None:
        ware = _use_up(play, self.who, "potion_die")
        play.then(Healing(self.who, self.patient, ware.effects.potion_die))


@frozen
class Revive(Personal, Action):
    verb = Localized("revive", "оживить")
    explanation = _("It works until the party flees or next sets out.")
    target: int = arg(WHOM)

    def refusal(self, view: View) -> Text | None:
        user, target = view.world[self.who], view.world[self.target]
        if not carried(view.content, user, "revives_with"):
            return _("{name} has no Elixir.", name=user.name)
        if target.alive:
            return _("{name} is alive.", name=target.name)
        if target.role != "hero":
            return _("The Elixir brings back only heroes.")
        if target.buried:
            return _("It is too late: the party has since fled or set out again.")
        return dead_refusal(user) or party_is_full(view)

    def label(self, view: View) -> Text:
        return _("Elixir: revive {name}", name=view.world[self.target].name)

    def run(self, play: Play) -> None:
        hp = _use_up(play, self.who, "revives_with").effects.revives_with
        play.world = play.world.change(self.target, hp=hp)
        play.emit(Note("revived", play.world[self.target].name, number=hp))


def can_heal(view: View, who: int) -> bool:
    """Tell whether a character could roll a healing die now."""
    content, one = view.content, view.world[who]
    means = prayers_left(content, one) or touches_left(content, one)
    hurt = any(missing_hp(content, other) for other in view.world.living)
    return hurt and bool(means or carried(content, one, "potion_die"))


def healing_offers(view: View) -> Iterator[Action]:
    content, living = view.content, view.world.living
    ids = [one.id for one in living]
    for one in living:
        traits = stats_of(content, one)
        if carried(content, one, "revives_with"):
            yield from (Revive(one.id, hero.id) for hero in view.world.heroes if not hero.alive)
        if traits.prayers:
            yield from (Heal(one.id, target) for target in ids)
        if traits.having("greater_prayer"):
            hurt = [other.id for other in living if missing_hp(content, other)]
            yield from (Heal(one.id, *pair) for pair in combinations(hurt, 2))
        if traits.touches:
            yield from (Touch(one.id, target) for target in ids if target != one.id)
        if carried(content, one, "potion_die"):
            yield from (Potion(one.id, 0 if target == one.id else target) for target in ids)
