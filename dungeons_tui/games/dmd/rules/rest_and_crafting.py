"""Rest, crafting and counters."""

from __future__ import annotations

from collections import Counter as Tally

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Amount, Flag, OneOf, arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, n_
from dungeons_tui.games.dmd.combat import damage
from dungeons_tui.games.dmd.items import gains
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.world import (
    Counter,
    Creature,
    Play,
    PlayOrView,
    Request,
    View,
    carried,
    has_no_gm,
)
from dungeons_tui.games.dmd.rules.actions import Act
from dungeons_tui.games.dmd.story import scenes
from dungeons_tui.games.dmd.story.talking import ask_gm
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note, list_goods

_MOST_COUNTERS = 30


def rations(now: PlayOrView) -> list[str]:
    items = now.content.book.items
    return [key for one in now.world.heroes for key in one.pack if items[key].kind == "ration"]


def comfortable(now: PlayOrView) -> bool:
    resting_in = {one.place for one in now.world.party}
    return all(now.content.location(p).comfort or now.world.site(p).comfort for p in resting_in)


def rations_refusal(now: PlayOrView) -> Text | None:
    """It is a ration each, or no rest for anybody."""
    mouths, food = len(now.world.party), len(rations(now))
    if food >= mouths:
        return None
    return n_(
        "A rest needs {n} ration, and the party has {food}.",
        "A rest needs {n} rations, and the party has {food}.",
        mouths,
        food=food,
    )


def rest(play: Play) -> None:
    for one in play.world.party:
        own = [key for key in play.world[one.id].pack if key in rations(play)]
        gains.take_from_party(play, one.id, (own or rations(play))[:1], told=False)
    play.emit(Note("rests"))
    for one in placement.party_with_followers(play.world):
        play.world = play.world.put(one.refreshed())
        damage.set_hp(play, one.id, one.max_hp)
    sites = {place: evolve(site, tried=()) for place, site in play.world.sites.items()}
    play.world = evolve(play.world, sites=sites, resting=True)
    scenes.trigger_scene(play, "rest", play.world.leader.id)


@frozen
class Rest(Action):
    verb = Localized("rest", "отдых")

    def label(self, view: View) -> Text:
        return _("Rest")

    def explain(self, view: View) -> Text:
        return _(
            "A ration each restores HP, mana and counters, and allows crafting. Rations: {food}.",
            food=len(rations(view)),
        )

    def refusal(self, view: View) -> Text | None:
        if has_no_gm(view) and not comfortable(view):
            return _("A rest needs comfort, and there is none here.")
        return rations_refusal(view)

    def run(self, play: Play) -> None:
        if comfortable(play) or play.seat.role == "gm":  # comfort is the GM's word
            rest(play)
        else:
            report(play, Note("asks-rest"), play.world.leader)
            ask_gm(play, Request("rest", play.world.leader.id))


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

    def run(self, play: Play) -> None:
        recipe = play.content.book.recipes[self.item]
        gains.take_from_party(play, self.who, recipe.needs, told=False)
        gains.receive(play, self.who, (recipe.makes,) * recipe.count, how="crafts")
        scenes.trigger_scene(play, "craft", self.who, (recipe.makes,))


def _counters(view: View) -> dict[str, Localized]:
    book = view.content.book
    return {c.name: book.name(c.name) for one in view.world.creatures for c in one.counters}


@frozen
class Count(Act):
    """Set a counter, or make one. A maximum of 0 removes it."""

    verb = Localized("counter", "счётчик")
    off_turn = True
    name: str = arg(arguments.Named(_("COUNTER"), _counters))
    value: int = arg(Amount(_("VALUE")))
    most: int | None = arg(Amount(_("MAXIMUM")), None, skippable=True)
    lasting: bool = arg(Flag(Localized("no-rest", "без-отдыха")), False)

    def label(self, view: View) -> Text:
        return _(
            "Counter: {name} {value}", name=view.content.book.name(self.name), value=self.value
        )

    def _counter(self, one: Creature) -> Counter:
        old = next((c for c in one.counters if c.name == self.name), None)
        if old and self.most is None:
            return Counter(self.name, self.value, old.most, old.rests and not self.lasting)
        most = self.value if self.most is None else self.most
        return Counter(self.name, self.value, most, not self.lasting)

    def forbids(self, view: View, one: Creature) -> Text | None:
        if self.name in view.content.book.powers and view.seat.role != "gm":
            return _("Only the GM can change the uses of an ability.")
        if len({self.name, *(counter.name for counter in one.counters)}) > _MOST_COUNTERS:
            return _("A character has at most {limit} counters.", limit=_MOST_COUNTERS)
        most = self._counter(one).most
        return None if self.value <= most else _("That counter goes up to {most}.", most=most)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        new = self._counter(one)
        counters = {**{counter.name: counter for counter in one.counters}, new.name: new}
        kept = tuple(counter for counter in counters.values() if counter.most)
        play.world = play.world.put(evolve(one, counters=kept))
        note = Note("counter", play.content.book.name(new.name), text=f"{new.value}/{new.most}")
        report(play, note if one.hero else evolve(note, audience=()), one)
