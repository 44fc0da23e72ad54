"""Fills the shop screen for Expedition."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.items.shop import Buy, Sell
from dungeons_tui.games.expedition.items.trading import Give
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.text.rulebook import ware_article
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.games.expedition.forms import Gift, recruiting
from dungeons_tui.ui.games.expedition.sheet import advice
from dungeons_tui.ui.screens.play.shop import Shop, Stock
from dungeons_tui.ui.toolkit.lines import Line

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp

_CATEGORIES: list[tuple[Text, tuple[str, ...]]] = [
    (_("One use"), ("consumable",)),
    (_("Gear"), ("gear",)),
    (_("Companions and upgrades"), ("pet", "ally", "upgrade")),
]


class ExpeditionShop:
    def __init__(self, app: DrawingApp, session: Session) -> None:
        self._app = app
        self._session = session

    @property
    def _view(self) -> View:
        return self._session.view

    def stock(self, customer: int) -> list[Stock]:
        content, world, offer = self._view.content, self._view.world, self._session.now.offer
        one = world[customer]
        companions = tuple(c.role for c in world.characters if c.owner == customer)
        owned = one.items + one.upgrades + companions
        return [
            Stock(
                category,
                ware_article(content, ware),
                offer(Buy(customer, ware.id)),
                offer(Sell(customer, ware.id)),
                owned.count(ware.id),
            )
            for category, kinds in _CATEGORIES
            for ware in content.ware
            if ware.kind in kinds
        ]

    def purse(self, customer: int) -> int:
        return self._view.world.purse(customer)

    def with_more_coins(self, customer: int, coins: int) -> View:
        return evolve(self._view, world=self._view.world.pay(customer, coins))

    def gift(self, giver: int, customer: int, coins: int) -> Give:
        return Give(giver, self._view.world[customer].payer, coins)

    def advice(self, customer: int, ware: str, width: int) -> list[Line]:
        content, one = self._view.content, self._view.world[customer]
        return advice(self._app.say, content, one, content.wares[ware], width)

    async def buy(self, shop: Shop, stock: Stock) -> None:
        ware = self._view.content.wares[stock.article.id]
        if ware.kind == "pet" or ware.kind == "ally":
            hire = partial(Buy, shop.member.id, ware.id)
            await shop.open(recruiting(shop, ware.name, ware.kind, hire))
        else:
            await shop.take(stock.buy)

    def services(self, customer: int) -> list[Offer]:
        return []

    async def give(self, shop: Shop) -> None:
        await shop.open(Gift(shop))
