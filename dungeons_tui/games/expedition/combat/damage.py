"""The dice that say how much: damage, healing and coins."""

from __future__ import annotations

from functools import cache

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.world import Character, Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.rolls import (
    FACES,
    Bonuses,
    Roll,
    epic_penalty,
    spell_bonuses,
)
from dungeons_tui.games.expedition.rules.stats import missing_hp, stats_of, total
from dungeons_tui.games.expedition.text.events import Amount, Died, Earned, Healed, Hurt


def die_value(face: int, die: int) -> int:
    """Only the d6 exists: a d3 is half of it, rounded up."""
    return (face * die + 5) // 6


def _halved(reason: Text, die: int) -> Text:
    return join((reason, _("It counts as a d3.") if die == 3 else ""), " ")


@cache
def _harm(die: int, times: int, less: int) -> tuple[int, ...]:
    """The damage for each face: multiplied first, reduced afterwards."""
    return tuple(max(0, die_value(face, die) * times + less) for face in FACES)


def set_hp(play: Play, one: Character, hp: int) -> None:
    """Of the living. A loss on a trip is counted against its stage."""
    play.world = play.world.put(evolve(one, hp=hp, spells=one.spells if hp else ()))
    if play.world.trip.away and hp < one.hp:
        leg = play.world.trip.legs[-1]
        lost, deaths = leg.hp_lost + one.hp - hp, leg.deaths + (hp == 0)
        play.world = play.world.on_leg(hp_lost=lost, deaths=deaths)


@frozen
class Damage(Roll):
    die: int
    in_fight: bool = False

    def bonuses(self, now: PlayOrView) -> Bonuses:
        traits = stats_of(now.content, now.world[self.who])
        return traits.ward + traits.armour if self.in_fight else traits.ward

    def times(self, now: PlayOrView) -> int:
        return now.content.numbers.epic_damage if now.world.on_epic else 1

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        times = self.times(now)
        damage = _harm(self.die, times, total(bonuses))[face - 1]
        return Amount(self.die, face, damage, (), times, bonuses)

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        hp, harm = now.world[self.who].hp, _harm(self.die, self.times(now), total(bonuses))
        return [-damage if damage < hp else -hp for damage in harm]

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        one, amount = play.world[self.who], self.amount(play, face, bonuses)
        hp = max(0, one.hp - amount.total)
        set_hp(play, one, hp)
        play.emit(Hurt(one.name, amount, hp))
        if hp == 0:
            play.emit(Died(one.name))

    def reason(self, view: View) -> Text:
        return _halved(_("{name}: damage.", name=view.world[self.who].name), self.die)

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        one, amount = view.world[self.who], self.amount(view, face, bonuses)
        return _(
            "{name} has {hp} HP and is about to lose {total} ({roll}).",
            name=one.name,
            hp=one.hp,
            total=amount.total,
            roll=amount.tell(view.content),
        )


class _Gain(Roll):
    """A die of which more is better."""

    __slots__ = ()

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        return Amount(6, face, face)

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        return [self.amount(now, face, bonuses).total for face in FACES]

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        amount = self.amount(view, face, bonuses)
        return _(
            "{name} would get {total} ({roll}).",
            name=view.world[self.who].name,
            total=amount.total,
            roll=amount.tell(view.content),
        )


@frozen
class Healing(_Gain):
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
        return _halved(_("{name}: healing.", name=view.world[self.target].name), self.die)


@frozen
class Coins(_Gain):
    takes_spells = "coins"
    die: int
    times: int = 1
    haul: bool = False  # may be taken as an item instead

    def bonuses(self, now: PlayOrView) -> Bonuses:
        return spell_bonuses(now.world[self.who], "coins")

    def amount(self, now: PlayOrView, face: int, bonuses: Bonuses) -> Amount:
        sum_ = (die_value(face, self.die) + total(bonuses)) * self.times
        return Amount(self.die, face, sum_, bonuses, self.times)

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        amount = self.amount(play, face, bonuses)
        play.world = play.world.pay(self.who, amount.total)
        if self.haul:
            play.world = play.world.change(self.who, haul=amount.total)
        if play.world.trip.away:
            play.world = play.world.on_trip(coins=play.world.trip.coins + amount.total)
        play.emit(Earned(play.world[play.world[self.who].payer].name, amount))

    def reason(self, view: View) -> Text:
        return _halved(_("{name}: coins.", name=view.world[self.who].name), self.die)
