"""Defines what only the GM can do, at any moment."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.gm_actions import FixDice, GmAction, GmMark, Narrate
from dungeons_tui.engine.grammar import Amount, FreeText, OneOf, arg
from dungeons_tui.engine.refusals import NO_CHANGE
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.damage import fall
from dungeons_tui.games.delve.combat.state import rejoin_fight
from dungeons_tui.games.delve.gm.recheck import recheck
from dungeons_tui.games.delve.gm.stock_rooms import Stock
from dungeons_tui.games.delve.items.inventory import overflows, remove_item
from dungeons_tui.games.delve.items.shop import acquire, cannot_acquire
from dungeons_tui.games.delve.model.world import XP_PARTS, Hero, Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import missing_item_refusal, party_is_full
from dungeons_tui.games.delve.rules.experience import gain_xp, level_at
from dungeons_tui.games.delve.rules.heroes import new_hero
from dungeons_tui.games.delve.rules.stats import max_hp, max_mana
from dungeons_tui.games.delve.text.arguments import ITEM, WHO
from dungeons_tui.games.delve.text.notes import Note, NoteId

FIELDS = {
    "hp": Localized("HP", "ХП"),
    "gold": Localized("Gold", "Золото"),
    "mana": Localized("Mana", "Мана"),
    "luck": Localized("Luck", "Удача"),
    "xp": Localized("XP", "Опыт"),
}
_NOTES: dict[str, NoteId] = {
    "hp": "set-hp",
    "gold": "set-gold",
    "mana": "set-mana",
    "luck": "set-luck",
    "xp": "set-xp",
}


def value_of(hero: Hero, field: str) -> int:
    """Return the present value of one of `FIELDS`."""
    return hero.xp // XP_PARTS if field == "xp" else int(getattr(hero, field))


@frozen
class Override(GmAction):
    who: int = arg(WHO)

    def change(self, play: Play) -> None:
        """Make the change.

        It is marked as the GM's first, and what was waiting is checked afterwards.
        """

    def run(self, play: Play) -> None:
        before = play.world
        play.emit(GmMark())
        self.change(play)
        recheck(play, before)


@frozen
class Set(Override):
    """The GM sets one of a hero's numbers. Any HP above 0 also undoes death and stone."""

    verb = Localized("set", "задать")
    title = _("Set a value")
    field: str = arg(OneOf(_("FIELD"), lambda view: FIELDS))
    value: int = arg(Amount(_("VALUE")))

    def label(self, view: View) -> Text:
        return join((join((view.world[self.who].name, FIELDS[self.field]), ": "), self.value), " ")

    def refusal(self, view: View) -> Text | None:
        hero = view.world[self.who]
        limits = {"hp": max_hp(view.content, hero), "mana": max_mana(view.content, hero)}
        if self.value > (most := limits.get(self.field, self.value)):
            return _("For {name} it can be at most {limit}.", name=hero.name, limit=most)
        if self.field == "hp" and self.value and not hero.up:
            return party_is_full(view)
        if self.value == value_of(hero, self.field):
            return NO_CHANGE
        if self.field == "hp" and not self.value:
            group = view.world.group_of(hero.id)
            if not group.at and not any(view.world[w].up for w in group.members if w != hero.id):
                return _("On the Surface each group needs a hero on their feet.")
        return None

    def change(self, play: Play) -> None:
        hero = play.world[self.who]
        play.emit(Note(_NOTES[self.field], hero.name, number=self.value))
        if self.field == "xp":
            self._set_xp(play, hero)
        elif self.field != "hp":
            play.world = play.world.change(hero.id, **{self.field: self.value})
        else:
            play.world = play.world.change(hero.id, hp=self.value, stone=False)
            if not self.value:
                fall(play, hero.id)
            elif not hero.up and hero.id in play.world.group.members:
                rejoin_fight(play, hero.id)

    def _set_xp(self, play: Play, hero: Hero) -> None:
        content, xp = play.content, self.value * XP_PARTS
        if xp > hero.xp and hero.hp:
            gain_xp(play, xp - hero.xp, hero.id)
            return
        hero = evolve(hero, xp=xp, level=level_at(content, xp))
        hp, mana = min(hero.hp, max_hp(content, hero)), min(hero.mana, max_mana(content, hero))
        play.world = play.world.put(evolve(hero, hp=hp, mana=mana))


@frozen
class Grant(Override):
    verb = Localized("grant", "выдать")
    title = _("Give")
    item: str = arg(ITEM)

    def label(self, view: View) -> Text:
        name, goods = view.world[self.who].name, view.content.names[self.item]
        return _("Give to {name}: {goods}", name=name, goods=goods)

    def refusal(self, view: View) -> Text | None:
        return cannot_acquire(view.content, view.world[self.who], self.item)

    def change(self, play: Play) -> None:
        play.emit(Note("granted", play.world[self.who].name, things=(self.item,)))
        acquire(play, self.who, self.item)


@frozen
class Revoke(Override):
    """The GM takes an item away, or a learned spell by naming its scroll."""

    verb = Localized("revoke", "отнять")
    title = _("Take away")
    item: str = arg(ITEM)

    def label(self, view: View) -> Text:
        name, goods = view.world[self.who].name, view.content.names[self.item]
        return _("Take from {name}: {goods}", name=name, goods=goods)

    def refusal(self, view: View) -> Text | None:
        hero, ware = view.world[self.who], view.content.wares[self.item]
        if item := hero.find(self.item):
            return overflows(view.content, hero.swap(item))
        learned = ware.kind == "scroll" and ware.spell in hero.spells
        return None if learned else missing_item_refusal(view, self.who, self.item)

    def change(self, play: Play) -> None:
        hero, spell = play.world[self.who], play.content.wares[self.item].spell
        if hero.find(self.item):
            remove_item(play, self.who, self.item)
        else:
            play.world = play.world.change(
                hero.id, spells=tuple(s for s in hero.spells if s != spell)
            )
        play.emit(Note("revoked", hero.name, things=(self.item,)))


@frozen
class Fix(FixDice):
    verb = Localized("fix", "подкрутить")


@frozen
class Recruit(GmAction):
    """The GM adds a new hero, at the back of the group that is being played."""

    verb = Localized("recruit", "принять")
    title = _("Bring in a new hero")
    spec: str = arg(FreeText(_("NAME:CLASS")), rest=True)

    def _hero(self, now: PlayOrView) -> tuple[Hero, list[str]]:
        world = now.world
        who = max(world.last_recruit, now.content.numbers.most_heroes) + 1
        return new_hero(now.content, self.spec, who, [hero.name for hero in world.heroes])

    def refusal(self, view: View) -> Text | None:
        try:
            self._hero(view)
        except InvalidError as error:
            return error.text
        return party_is_full(view)

    def run(self, play: Play) -> None:
        hero, kit = self._hero(play)
        world = play.world.in_group(members=(*play.world.group.members, hero.id))
        play.world = evolve(world, heroes=(*world.heroes, hero), last_recruit=hero.id)
        play.emit(GmMark())
        play.emit(Note("recruited", hero.name))
        for ware in kit:
            acquire(play, hero.id, ware)


VERBS: tuple[type[GmAction], ...] = (Narrate, Set, Grant, Revoke, Fix, Stock, Recruit)
