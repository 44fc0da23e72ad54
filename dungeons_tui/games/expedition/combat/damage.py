"""Defines damage to characters, and their death."""

from __future__ import annotations

from functools import cache

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.model.world import Character, Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.amounts import die_value, with_d3_note
from dungeons_tui.games.expedition.rules.rolls import FACES, Bonuses, Roll
from dungeons_tui.games.expedition.rules.stats import stats_of, total
from dungeons_tui.games.expedition.story.tale import tell
from dungeons_tui.games.expedition.text.events import Amount, Died, Hurt


@cache
def _harm(die: int, times: int, less: int) -> tuple[int, ...]:
    """Work out the damage for each face: multiplied first, reduced afterwards."""
    return tuple(max(0, die_value(face, die) * times + less) for face in FACES)


def set_hp(play: Play, one: Character, hp: int) -> None:
    """Set a living character's HP. A loss on a trip is counted against its stage."""
    play.world = play.world.put(evolve(one, hp=hp, spells=one.spells if hp else ()))
    if hp == 0 and one.role == "hero":
        play.world = play.world.with_grave(one.name)
    if play.world.trip.away and hp < one.hp:
        leg = play.world.trip.legs[-1]
        lost, deaths = leg.hp_lost + one.hp - hp, leg.deaths + (hp == 0)
        play.world = play.world.on_leg(hp_lost=lost, deaths=deaths)


@frozen
class Damage(Roll):
    die: int
    in_fight: bool = False
    extra: Bonuses = ()  # from twists
    piercing: bool = False  # nothing reduces it

    def bonuses(self, now: PlayOrView) -> Bonuses:
        if self.piercing:
            return self.extra
        traits = stats_of(now.content, now.world[self.who])
        return self.extra + (traits.ward + traits.armour if self.in_fight else traits.ward)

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
            if one.role != "hero" and play.world.trip.away:  # a hero's is told when the stage ends
                tell(play, "companion-death", one.role, hero=one.name, skip=one.id)

    def reason(self, view: View) -> Text:
        return with_d3_note(_("{name}: damage.", name=view.world[self.who].name), self.die)

    def preview(self, view: View, face: int, bonuses: Bonuses) -> Text:
        one, amount = view.world[self.who], self.amount(view, face, bonuses)
        return _(
            "{name} has {hp} HP and is about to lose {total} ({roll}).",
            name=one.name,
            hp=one.hp,
            total=amount.total,
            roll=amount.tell(view.content),
        )
