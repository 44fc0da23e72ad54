"""Lets heroes cast a spell or use an item: who may, what it costs, and at what it is aimed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve, frozen

from dungeons_tui.engine.grammar import Flag, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.flow import spend
from dungeons_tui.games.delve.combat.state import (
    RoundActionKind,
    fighting,
    no_action_refusal,
    silenced,
)
from dungeons_tui.games.delve.map.grid import WAYS
from dungeons_tui.games.delve.model.world import Item, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal, missing_item_refusal, unable_refusal
from dungeons_tui.games.delve.rules.healing import pay_hp
from dungeons_tui.games.delve.rules.magic_effects import MAGIC_EFFECTS, Casting, MagicEffect
from dungeons_tui.games.delve.rules.stats import (
    armour_blocks_magic,
    carried,
    charged_staff,
    effect_of,
    ids_of,
    power,
    use_up,
)
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import AIM, ITEM, SPELL, WHOM, aims
from dungeons_tui.games.delve.text.notes import Note


class MagicAction(Personal, Action):
    """Holds what casting and using have in common. Subclasses have `source`, `target` and `aim`."""

    __slots__ = ()
    action_kind: ClassVar[RoundActionKind]
    source: str
    target: int
    aim: str

    @property
    def rolls(self) -> bool:  # type: ignore[override]
        return self.aim not in WAYS  # what lies beyond a door is unknown, and has no odds

    def casting(self, now: PlayOrView) -> Casting:
        effect = effect_of(now.content, self.source)
        return Casting(self.who, self.source, effect, self.target or self.who, self.aim)

    def magic(self, now: PlayOrView) -> MagicEffect:
        return MAGIC_EFFECTS[effect_of(now.content, self.source).kind]

    def against_comrade(self, now: PlayOrView) -> bool:
        return bool(self.target) and self.magic(now).on_comrades

    def cannot_pay(self, view: View) -> Text | None:
        return None

    def pay(self, play: Play) -> None:
        """Spend the mana, the charge or the item."""

    def refusal(self, view: View) -> Text | None:
        if refusal := unable_refusal(view, self.who) or self.cannot_pay(view):
            return refusal
        magic, casting = self.magic(view), self.casting(view)
        if self.against_comrade(view):
            if self.target == self.who:
                return _("It cannot be aimed at oneself.")
        elif magic.when == "fight" and not fighting(view):
            return _("Only in a fight.")
        elif magic.when == "exploring" and view.phase.kind != "exploring":
            return _("Only in a quiet room of the dungeon.")
        elif casting.target != self.who and (casting.effect.self_only or not magic.on_heroes):
            return _("It cannot be aimed at another hero.")
        possible = list(magic.aims(view, casting))
        if self.aim not in possible:
            if not any(possible):
                return _("There is nothing here to aim it at.")
            return _("Aim it at one of: {options}.", options=join(possible))
        free = fighting(view) and magic.free(view)
        turn = silenced(view, self.who) or (
            None if free else no_action_refusal(view, self.who, self.action_kind)
        )
        return turn or magic.refusal(view, casting)

    def aims_to_defeat(self, view: View) -> bool:
        return self.magic(view).decisive and fighting(view)

    def caution(self, view: View) -> Text | None:
        """Warn before a spell is cast against a comrade."""
        if not self.against_comrade(view):
            return None
        name = view.world[self.target].name
        if effect_of(view.content, self.source).kind == "petrify":
            return _("{name} is a comrade, and must resist or turn to stone.", name=name)
        return _("{name} is a comrade, and must resist or take their own blow.", name=name)

    def aimed_at(self, view: View) -> Text:
        if self.aim:
            return aims(view.content)[self.aim]
        magic, casting = self.magic(view), self.casting(view)
        return (
            view.world[casting.target].name
            if self.against_comrade(view) or (magic.on_heroes and not casting.effect.self_only)
            else ""
        )

    def label(self, view: View) -> Text:
        return join((view.content.names[self.source], self.aimed_at(view)), " → ")

    def explain(self, view: View) -> Text:
        if caution := self.caution(view):
            return caution
        effect = describe.effect(view.content, effect_of(view.content, self.source))
        return join((view.content.names[self.source], ": ", effect, "."), "")

    def run(self, play: Play) -> None:
        magic, casting = self.magic(play), self.casting(play)
        self.pay(play)
        if fighting(play) and not magic.free(play):
            spend(play, self.who, self.action_kind)
        magic.apply(play, casting)


@frozen
class Cast(MagicAction):
    verb = Localized("cast", "колдовать")
    action_kind = "spell"
    source: str = arg(SPELL)
    target: int = arg(WHOM, 0, skippable=True)
    staff: bool = arg(Flag(Localized("staff", "посох")), False, skippable=True)
    aim: str = arg(AIM, "", skippable=True)

    def charge(self, now: PlayOrView) -> Item | None:
        """Return the staff that pays for the spell, or None if mana does."""
        hero = now.world[self.who]
        if not self.staff and self.source in hero.spells and hero.mana:
            return None
        return charged_staff(now.content, hero, self.source)

    def cannot_pay(self, view: PlayOrView) -> Text | None:
        hero = view.world[self.who]
        if self.source not in view.content.callings[hero.calling].spells:
            return _("That magic is closed to {name}.", name=hero.name)
        if armour_blocks_magic(view.content, hero):
            return _("{name} cannot use magic in armour.", name=hero.name)
        if self.charge(view):
            return None
        if self.staff or self.source not in hero.spells:
            return _("{name} has neither the scroll nor a charged staff.", name=hero.name)
        find = power(view.content, hero, "blood-magic")
        if find and hero.hp > find.amount:
            return None
        return None if hero.mana else _("{name} has no mana left.", name=hero.name)

    def label(self, view: View) -> Text:
        hero, cost = view.world[self.who], _("(staff)") if self.charge(view) else ""
        if not (cost or hero.mana) and (find := power(view.content, hero, "blood-magic")):
            cost = _("−{hp} HP", hp=find.amount)
        return join((super().label(view), cost), " ")

    def pay(self, play: Play) -> None:
        hero = play.world[self.who]
        if staff := self.charge(play):
            play.world = play.world.put(use_up(play.content, hero, staff))
        elif not hero.mana and (find := power(play.content, hero, "blood-magic")):
            pay_hp(play, self.who, find)
        else:
            play.world = play.world.change(self.who, mana=hero.mana - 1)
        play.emit(Note("cast", hero.name, things=(self.source,)))


@frozen
class Use(MagicAction):
    verb = Localized("use", "применить")
    action_kind = "other"
    source: str = arg(ITEM)
    target: int = arg(WHOM, 0, skippable=True)
    aim: str = arg(AIM, "", skippable=True)

    def cannot_pay(self, view: View) -> Text | None:
        ware = view.content.wares[self.source]
        if ware.effect is None:
            return _("{item}: it is not used up like a potion.", item=ware.name)
        if refusal := missing_item_refusal(view, self.who, self.source):
            return refusal
        return None if self._dose(view) else _("{item}: it refills on the Surface.", item=ware.name)

    def _dose(self, now: PlayOrView) -> Item | None:
        """Return the item to use, unless it is an empty one that waits to be refilled."""
        uses = now.content.wares[self.source].uses or 1
        items = (item for item in now.world[self.who].pack if item.id == self.source)
        return next((item for item in items if item.worn < uses), None)

    def label(self, view: View) -> Text:
        ware = view.content.wares[self.source]
        return super().label(view) if ware.effect else ware.name

    def explain(self, view: View) -> Text:
        return super().explain(view) if view.content.wares[self.source].effect else ""

    def pay(self, play: Play) -> None:
        dose = self._dose(play)
        assert dose is not None
        play.world = play.world.put(use_up(play.content, play.world[self.who], dose))
        play.emit(Note("used", play.world[self.who].name, things=(self.source,)))


def _aimed(view: View, work: Cast | Use) -> Iterator[Action]:
    """Offer the action for each target and aim. With none, offer it bare, to show its refusal."""
    magic, effect = work.magic(view), effect_of(view.content, work.source)
    here = {"any": True, "fight": fighting(view), "exploring": view.phase.kind == "exploring"}
    others = [who for who in view.world.group.members if who != work.who]
    targets = [0, *others] if magic.on_heroes and not effect.self_only else [0]
    found = False
    for target in targets if here[magic.when] else ():
        for aim in magic.aims(view, work.casting(view)._replace(target=target or work.who)):
            found = True
            yield evolve(work, target=target, aim=aim)
    if not found:
        yield work
    if magic.on_comrades:
        yield from (evolve(work, target=who) for who in others if view.world[who].up)


def magic_offers(view: View) -> Iterator[Action]:
    content = view.content
    for hero in view.world.standing:
        staffs = [content.wares[item.id].spell for item in carried(content, hero, "staff")]
        for spell in dict.fromkeys((*hero.spells, *staffs)):
            yield from _aimed(view, Cast(hero.id, spell))
            if spell in hero.spells and spell in staffs and hero.mana:
                yield from _aimed(view, Cast(hero.id, spell, staff=True))
        for ware in ids_of(carried(content, hero, "consumable")):
            yield from _aimed(view, Use(hero.id, ware))
