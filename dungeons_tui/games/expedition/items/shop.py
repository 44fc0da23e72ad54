"""Defines the town's shop: endless stock, and items bought back at full price."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.items.trading import cannot_hold, too_poor
from dungeons_tui.games.expedition.model.content import Ware
from dungeons_tui.games.expedition.model.world import Play, Role, View
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal, missing_item_refusal
from dungeons_tui.games.expedition.rules.heroes import free_name, newcomer, taken_name
from dungeons_tui.games.expedition.rules.party import Join
from dungeons_tui.games.expedition.text.arguments import CLASS, NAME, RACE, WARE
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.rulebook import ware_effect


def upgrade(play: Play, who: int, ware: Ware) -> None:
    one = play.world[who]
    play.world = play.world.change(
        who, upgrades=(*one.upgrades, ware.id), hp=one.hp + ware.effects.hp
    )


@frozen
class Buy(Personal, Action):
    verb = Localized("buy", "купить")
    ware: str = arg(WARE)
    name: str = arg(NAME, "")  # these three describe a companion
    race: str = arg(RACE, "")
    hero_class: str = arg(CLASS, "")

    def refusal(self, view: View) -> Text | None:
        one, ware = view.world[self.who], view.content.wares[self.ware]
        if ware.kind in ("pet", "ally"):
            refusal = self._hiring_refusal(view, ware)
        elif self.name or self.race or self.hero_class:
            refusal = _("Only a pet or an ally is bought with a name.")
        else:
            refusal = cannot_hold(one, 0, (ware.id,) if ware.is_item else ())
        return dead_refusal(one) or refusal or too_poor(view, self.who, ware.price)

    def _hiring_refusal(self, view: View, ware: Ware) -> Text | None:
        one = view.world[self.who]
        if one.role != "hero":
            return _("Companions have no companions of their own.")
        if view.world.companion(self.who, ware.kind):
            return _("A hero may have one pet and one ally, no more.")
        if ware.kind == "pet" and self.hero_class:
            return _("A pet has a race, but no class.")
        return taken_name(view, self.name)

    def label(self, view: View) -> Text:
        ware = view.content.wares[self.ware]
        return _("Buy: {item} ({price})", item=ware.name, price=ware.price)

    def explain(self, view: View) -> Text:
        return ware_effect(view.content, view.content.wares[self.ware])

    def run(self, play: Play) -> None:
        ware = play.content.wares[self.ware]
        play.world = play.world.pay(self.who, -ware.price)
        play.emit(Note("bought", play.world[self.who].name, coins=ware.price, wares=(ware.id,)))
        if ware.is_item:
            play.world = play.world.hand(self.who, ware.id)
        elif ware.kind == "upgrade":
            upgrade(play, self.who, ware)
        else:
            role: Role = "pet" if ware.kind == "pet" else "ally"
            name = self.name or free_name(play, role)
            hired = newcomer(play.content, name, self.race, self.hero_class, role, self.who)
            household = [at for at, c in enumerate(play.world.characters) if c.payer == self.who]
            play.then(Join(hired, household[-1] + 1))


@frozen
class Sell(Personal, Action):
    verb = Localized("sell", "продать")
    ware: str = arg(WARE)

    def refusal(self, view: View) -> Text | None:
        if not view.content.wares[self.ware].is_item:
            return _("Upgrades and companions are not for resale.")
        return dead_refusal(view.world[self.who]) or missing_item_refusal(
            view, self.who, (self.ware,)
        )

    def label(self, view: View) -> Text:
        ware = view.content.wares[self.ware]
        return _("Sell: {item} ({price})", item=ware.name, price=ware.price)

    def run(self, play: Play) -> None:
        one, price = play.world[self.who], play.content.wares[self.ware].price
        play.world = play.world.put(one.without(self.ware)).pay(self.who, price)
        play.emit(Note("sold", one.name, coins=price, wares=(self.ware,)))


def shop_offers(view: View) -> Iterator[Action]:
    for one in view.world.living:
        yield from (Buy(one.id, ware) for ware in view.content.wares)
        yield from (Sell(one.id, item) for item in dict.fromkeys(one.items))
