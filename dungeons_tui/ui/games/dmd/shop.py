"""Fills the shop screen for a merchant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.items import equipment, inventory, shop
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.text.rulebook import item_article
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.games.dmd.inventory import compared
from dungeons_tui.ui.screens.play.shop import Shop, Stock
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.lines import Line, prose

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp

_CATEGORIES: dict[str, Text] = {
    "weapon": _("Weapons"),
    "armour": _("Armour"),
    "consumable": _("Supplies"),
    "ration": _("Supplies"),
    "material": _("Other"),
    "treasure": _("Other"),
}


class DmdShop:
    def __init__(self, app: DrawingApp, session: Session) -> None:
        self._app, self._session = app, session

    @property
    def _view(self) -> View:
        return self._session.view

    def stock(self, customer: int) -> Sequence[Stock]:
        view, offer = self._view, self._session.now.offer
        one, book = view.world[customer], view.content.book
        wares = [key for merchant in shop.merchants(view, one.place) for key in merchant.sells]
        kinds = list(_CATEGORIES)
        return [
            Stock(
                _CATEGORIES[book.items[key].kind],
                item_article(book, book.items[key]),
                offer(shop.Buy(customer, key)),
                offer(shop.Sell(customer, key)),
                one.pack.count(key),
                on_sale=key in wares,
            )
            for key in sorted(
                dict.fromkeys((*wares, *one.pack)), key=lambda k: kinds.index(book.items[k].kind)
            )
        ]

    def purse(self, customer: int) -> int:
        return self._view.world[customer].coins

    def with_more_coins(self, customer: int, coins: int) -> View:
        richer = evolve(self._view.world[customer], coins=self.purse(customer) + coins)
        return evolve(self._view, world=self._view.world.put(richer))

    def gift(self, giver: int, customer: int, coins: int) -> inventory.Pay:
        return inventory.Pay(giver, customer, coins)

    def advice(self, customer: int, ware: str, width: int) -> list[Line]:
        old = compared(self._view, self._view.world[customer], ware)
        return prose(self._app.say(old), width, "gold")

    async def buy(self, shop: Shop, stock: Stock) -> None:
        await shop.take(stock.buy)

    def services(self, customer: int) -> Sequence[Offer]:
        one, items = self._view.world[customer], self._view.content.book.items
        verbs = {"weapon": equipment.Swap, "armour": equipment.Wear}
        gear = (key for key in dict.fromkeys(one.pack) if items[key].kind in verbs)
        return [self._session.now.offer(verbs[items[key].kind](customer, key)) for key in gear]

    async def give(self, shop: Shop) -> None:
        """Give coins.

        Pooling coins is what a shop calls for. Items change hands in the inventory.
        """
        who, offer = shop.member.id, self._session.now.offer
        others = (one for one in self._view.world.party if one.id != who and one.coins)
        if offers := [offer(inventory.Pay(one.id, who, one.coins)) for one in others]:
            rows = [shop.row(offer, offer.title) for offer in offers]
            await shop.open(Pick(_("Give coins…"), rows))
        else:
            shop.flash(_("There is nothing to give, or nobody."))
