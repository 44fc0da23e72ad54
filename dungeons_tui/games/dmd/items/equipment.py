"""These actions change what a creature holds and wears."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    View,
    without,
)
from dungeons_tui.games.dmd.rules.actions import (
    Act,
    missing_item_refusal,
)
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.games.dmd.text.events import Note


def _item_summary(view: View, item: str) -> Text:
    book = view.content.book
    return describe.item_summary(book, book.items[item]) if item else ""


@frozen
class Swap(Act):
    verb = Localized("swap", "сменить")
    costs = "swap"
    item: str = arg(arguments.ITEM, "")

    def label(self, view: View) -> Text:
        if not self.item:
            return _("Empty the hand")
        return _("Take in hand: {item}", item=view.content.book.name(self.item))

    def explain(self, view: View) -> Text:
        return _item_summary(view, self.item)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self.item:
            return missing_item_refusal(view, one, self.item)
        return None if one.hand else _("{name} holds no weapon.", name=one.label)

    def do(self, play: Play, one: Creature) -> None:
        pack = without(one.pack, self.item) if self.item else one.pack
        damage.set_effects(
            play, evolve(one, hand=self.item, pack=(*pack, one.hand) if one.hand else pack)
        )
        report(play, Note("wields", items=(self.item,)) if self.item else Note("empty-hands"), one)


@frozen
class Wear(Act):
    verb = Localized("wear", "надеть")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Put on: {item}", item=view.content.book.name(self.item))

    def explain(self, view: View) -> Text:
        return _item_summary(view, self.item)

    def forbids(self, view: View, one: Creature) -> Text | None:
        item = view.content.book.items[self.item]
        if item.kind != "armour":
            return _("This cannot be worn: {item}.", item=item.name)
        return missing_item_refusal(view, one, self.item)

    def do(self, play: Play, one: Creature) -> None:
        items = play.content.book.items
        old = tuple(key for key in one.worn if items[key].slot == items[self.item].slot)
        worn = (*(key for key in one.worn if key not in old), self.item)
        play.world = play.world.put(evolve(one, worn=worn, pack=without(one.pack, self.item) + old))
        report(play, Note("wears", items=(self.item,)), one)


@frozen
class Doff(Act):
    """A creature takes off a piece of armour."""

    verb = Localized("doff", "снять")
    item: str = arg(arguments.ITEM)

    def label(self, view: View) -> Text:
        return _("Take off: {item}", item=view.content.book.name(self.item))

    def forbids(self, view: View, one: Creature) -> Text | None:
        return None if self.item in one.worn else _("{name} does not wear that.", name=one.label)

    def do(self, play: Play, one: Creature) -> None:
        bare = evolve(one, worn=without(one.worn, self.item), pack=(*one.pack, self.item))
        play.world = play.world.put(bare)
        report(play, Note("doffs", items=(self.item,)), one)
