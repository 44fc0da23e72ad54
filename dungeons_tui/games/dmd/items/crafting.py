"""During a rest, heroes craft items from recipes."""

from __future__ import annotations

from collections import Counter as Tally

from attrs import frozen

from dungeons_tui.engine.grammar import OneOf, arg
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.model.world import (
    Creature,
    Play,
    View,
    carried,
)
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.text.events import list_goods


def _recipes(view: View) -> dict[str, Localized]:
    book = view.content.book
    return {key: book.items[key].name for key in book.recipes}


@frozen
class Craft(Act):
    verb = Localized("craft", "смастерить")
    item: str = arg(OneOf(_("RECIPE"), _recipes))

    def label(self, view: View) -> Text:
        return _("Craft: {item}", item=view.content.book.name(self.item))

    def explain(self, view: View) -> Text:
        needs = view.content.book.recipes[self.item].needs
        return _("It takes: {goods}.", goods=list_goods(view.content, needs, 0))

    def forbids(self, view: View, one: Creature) -> Text | None:
        have = Tally(key for hero in view.world.heroes for key in carried(hero))
        if missing := Tally(view.content.book.recipes[self.item].needs) - have:
            goods = list_goods(view.content, tuple(missing.elements()), 0)
            return _("The party lacks: {goods}.", goods=goods)
        return None if view.world.resting and one.hero else _("Heroes craft during a rest.")

    def do(self, play: Play, one: Creature) -> None:
        recipe = play.content.book.recipes[self.item]
        gains.take_from_party(play, self.who, recipe.needs, told=False)
        gains.receive(play, self.who, (recipe.makes,) * recipe.count, how="crafts")
        scenes.trigger_scene(play, "craft", self.who, (recipe.makes,))
