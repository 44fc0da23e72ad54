"""Fills the shop screen for Delve."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.items.equipment import Equip
from dungeons_tui.games.delve.items.gains import is_useful
from dungeons_tui.games.delve.items.inventory import Give, Pool
from dungeons_tui.games.delve.items.shop import Buy, Recharge, Sell
from dungeons_tui.games.delve.model.content import Kind
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.games.delve.inventory import articles_by_id
from dungeons_tui.ui.games.delve.sheet import comparison
from dungeons_tui.ui.screens.play.shop import Shop, Stock
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Row

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp

_CATEGORIES: list[tuple[Text, tuple[Kind, ...]]] = [
    (_("Weapons"), ("dagger", "sword", "axe", "bow", "arrows")),
    (_("Protection"), ("shield", "armour", "cloak", "amulet")),
    (_("Tools"), ("boots", "bag", "light", "rope", "lockpick", "talisman")),
    (_("Potions"), ("consumable",)),
    (_("Scrolls"), ("scroll",)),
    (_("Staffs"), ("staff",)),
]


class DelveShop:
    def __init__(self, app: DrawingApp, session: Session) -> None:
        self._app = app
        self._session = session
        self._articles = articles_by_id(session)

    def stock(self, customer: int) -> list[Stock]:
        view: View = self._session.view
        hero, offer = view.world[customer], self._session.now.offer
        owned = [item.id for item in hero.items]
        return [
            Stock(
                category,
                self._articles[key],
                offer(Buy(customer, key)),
                offer(Sell(customer, key)),
                owned.count(key),
                is_useful(view.content, hero, ware),
            )
            for category, kinds in _CATEGORIES
            for key, ware in view.content.for_sale.items()
            if ware.kind in kinds
        ]

    def purse(self, customer: int) -> int:
        view: View = self._session.view
        return view.world[customer].gold

    def with_more_coins(self, customer: int, coins: int) -> View:
        view: View = self._session.view
        return evolve(view, world=view.world.change(customer, gold=self.purse(customer) + coins))

    def gift(self, giver: int, customer: int, coins: int) -> Give:
        return Give(giver, customer, coins)

    def advice(self, customer: int, ware: str, width: int) -> list[Line]:
        view = self._session.view
        return comparison(
            self._app.say, view, view.world[customer], view.content.wares[ware], width
        )

    def _offers(self, customer: int, *verbs: type[Give | Pool | Recharge]) -> list[Offer]:
        offers = self._session.now.offers
        return [o for o in offers if isinstance(o.action, verbs) and o.action.who == customer]

    def services(self, customer: int) -> list[Offer]:
        return self._offers(customer, Pool, Recharge)

    async def buy(self, shop: Shop, stock: Stock) -> None:
        """Buy a ware.

        Gear that would displace something goes to the pack, so ask whether to put it on.
        """
        who, item = shop.member.id, stock.article.id
        before = len(self._session.view.world[who].pack)
        await shop.take(stock.buy)
        view: View = self._session.view
        if len(view.world[who].pack) == before or view.content.wares[item].kind in ("bow", "staff"):
            return
        offers = (self._session.now.offer(Equip(who, item, second)) for second in (False, True))
        if rows := [shop.row(offer) for offer in offers if offer.refusal is None]:
            await shop.open(
                Pick(stock.article.name, [*rows, Row("pack", _("Keep it in the pack"))])
            )

    async def give(self, shop: Shop) -> None:
        if offers := self._offers(shop.member.id, Pool) + self._offers(shop.member.id, Give):
            await shop.open(Pick(_("Give…"), [shop.row(offer) for offer in offers]))
        else:
            shop.flash(_("Nothing can be done with it now."))
