"""Defines spells: a bonus declared before the roll that it goes on."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import Flag, OneOf, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, n_, signed
from dungeons_tui.games.expedition.model.world import DieKind, Play, PlayOrView, Spell, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal
from dungeons_tui.games.expedition.rules.healing import can_heal
from dungeons_tui.games.expedition.rules.stats import ready_staff, spells_left, stats_of
from dungeons_tui.games.expedition.text.arguments import WHOM
from dungeons_tui.games.expedition.text.notes import Note

_DICE: dict[DieKind, Localized] = {
    "check": Localized("check", "проверка"),
    "healing": Localized("healing", "лечение"),
    "coins": Localized("coins", "монеты"),
}
_DIE = OneOf(Localized("check|healing|coins", "проверка|лечение|монеты"), lambda view: {**_DICE})  # type: ignore[dict-item]


def _will_roll(view: View, who: int, on: DieKind) -> bool:
    phase = phase_of(view)
    if on == "check":
        return phase.roll_for(view, who) is not None
    return phase.may_roll(view, who, on) or (on == "healing" and can_heal(view, who))


@frozen
class Cast(Personal, Action):
    verb = Localized("cast", "колдовать")
    target: int = arg(WHOM)
    on: DieKind = arg(_DIE, "check", skippable=True)
    strong: bool = arg(Flag(Localized("strong", "сильно")), False, skippable=True)

    def amount(self, now: PlayOrView) -> int:
        return now.content.numbers.strong_spell if self.strong else now.content.numbers.spell

    def refusal(self, view: View) -> Text | None:
        caster, target = view.world[self.who], view.world[self.target]
        traits = stats_of(view.content, caster)
        if refusal := dead_refusal(caster, target):
            return refusal
        if not traits.spells:
            return _("{name} knows no magic.", name=caster.name)
        if not spells_left(view.content, caster):
            return _("{name} has no spell left until the next trip.", name=caster.name)
        if self.strong and not traits.having("extra_magic"):
            return _("Only a Mage with a staff casts a stronger spell.")
        staff = ready_staff(view.content, caster)
        if self.strong and (not staff or caster.spent.spells >= traits.spells):
            return _("A stronger spell takes both an unused spell and the unused staff.")
        if not _will_roll(view, self.target, self.on):
            return _("{name} has no such roll to make now.", name=target.name)
        return None

    def label(self, view: View) -> Text:
        values = {"bonus": signed(self.amount(view)), "name": view.world[self.target].name}
        if self.on == "check":
            return _("Spell {bonus} for {name}", **values)
        if self.on == "healing":
            return _("Spell {bonus} on healing by {name}", **values)
        return _("Spell {bonus} on coins for {name}", **values)

    def explain(self, view: View) -> Text:
        return n_(
            "Cast now, it goes on the next such roll. {name} has {n} spell left.",
            "Cast now, it goes on the next such roll. {name} has {n} spells left.",
            spells_left(view.content, view.world[self.who]),
            name=view.world[self.who].name,
        )

    def prepares(self, view: View) -> Action | None:
        if self.on != "check":
            return None
        phase = phase_of(view)
        waits = self.target in phase.waiting(view)
        defence = phase.defence(view, self.target, asked=False) if waits else None
        return defence or phase.roll_for(view, self.target)

    def run(self, play: Play) -> None:
        caster = play.world[self.who]
        own = caster.spent.spells < stats_of(play.content, caster).spells
        play.world = play.world.spend(self.who, spells=caster.spent.spells + own)
        if (self.strong or not own) and (staff := ready_staff(play.content, caster)):
            play.world = play.world.spend(self.who, staff=True).mark_used(self.who, staff.id)
        target, spell = play.world[self.target], Spell(self.on, self.amount(play))
        play.world = play.world.change(self.target, spells=(*target.spells, spell))
        play.emit(Note("cast", caster.name, target.name, spell.amount))


def spell_offers(view: View) -> Iterator[Action]:
    living = view.world.living
    casters = [(one, traits) for one in living if (traits := stats_of(view.content, one)).spells]
    for target in living if casters else ():
        for on in _DICE:
            if _will_roll(view, target.id, on):
                for caster, traits in casters:
                    yield Cast(caster.id, target.id, on)
                    if traits.having("extra_magic"):
                        yield Cast(caster.id, target.id, on, strong=True)
