"""Shows the shop. A game gives it the stock for a customer, and says what a ware would change."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from functools import partial
from itertools import groupby
from typing import Protocol

from attrs import evolve, frozen
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.content.rulebook import heading
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.hero_pane import HeroPane
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.screens.play.tracker import Combatant, Side, Tracker
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows, option_value
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_FILTERED_FROM = 25  # wares; fewer fit on a screen


@frozen
class Stock:
    category: Text
    article: Article
    buy: Offer
    sell: Offer
    owned: int = 0
    useful: bool = True  # to this customer
    on_sale: bool = True  # otherwise it is listed only to be sold


class ShopAdapter(Protocol):
    def stock(self, customer: int) -> Sequence[Stock]: ...

    def purse(self, customer: int) -> int: ...

    def with_more_coins(self, customer: int, coins: int) -> AnyView:
        """Return the view as it would be if the customer were that much richer."""

    def gift(self, giver: int, customer: int, coins: int) -> Action:
        """Return the action by which another adds to the customer's purse."""

    def advice(self, customer: int, ware: str, width: int) -> list[Line]:
        """Return what the ware would change for this customer."""

    def buy(self, shop: Shop, stock: Stock) -> Awaitable[None]:
        """Buy a ware. Some wares need more than a key press, such as a name."""

    def services(self, customer: int) -> Sequence[Offer]:
        """Return what else can be done at the counter."""

    def give(self, shop: Shop) -> Awaitable[None]: ...


class Shop(CampaignPage):
    KEYS = keys.SHOP_SCREEN
    HEADING = _("Shop")
    ABOUT = _(
        "Each character buys for themselves. A price marked * is within reach if the others chip "
        "in, which Enter then offers."
    )

    def __init__(self, session: Session, adapter: ShopAdapter) -> None:
        super().__init__(session)
        self._adapter = adapter
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self._listed: tuple[object, Rows] = (None, ())
        self._entered = session.game.seats.stage(session.view)
        self._filter = 0
        self._filters: list[Text] = []
        self._spare = 0  # the coins that the others can add
        self._pooled: set[str] = set()  # the wares that need them
        self._party = Tracker(self.sides, lambda: self.member.id)

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield self.menu
            with Vertical():
                yield self._party
                yield Pane(self._detail, id="detail", classes="boxed")
                yield HeroPane(self)
                yield Log(self.session)

    def sides(self) -> list[Side]:
        purses = [
            Combatant(one, [(f"{self._adapter.purse(one.id)} ¤", "gold")] if one.hero else [])
            for one in self.members
        ]
        return [Side(_("Party"), purses)]

    def rows(self) -> Rows:
        member = self.member
        self.menu.title = member.name
        self.menu.caption = f"{self._adapter.purse(member.id)} ¤"
        showing = (self.session.now, member.id, self._filter, self.app.say)
        if self._listed[0] != showing:
            self._listed = (showing, self._categories(self._adapter.stock(member.id)))
        return self._listed[1]

    def prepare(self) -> None:
        was = self.menu.current
        super().prepare()
        if was and was.subject and self.menu.current and self.menu.current.key != was.key:
            self.menu.point_at("give")  # so that a second Enter cannot sell the next thing
        if self.session.game.seats.stage(self.session.view) != self._entered:
            # It stays open, or a key that was meant for a ware would act at the table.
            self.flash(_("The party has moved on. Esc leads back to the table."))
        self._party.styles.height = min(len(self.members), 8) + 2

    def _categories(self, stock: Sequence[Stock]) -> Rows:
        rows: list[Row | Heading] = []
        shown = [ware for ware in stock if ware.on_sale]
        self._spare = sum(self._spare_coins().values())
        self._pooled = self._within_reach(shown) if self._spare else set()
        if len(shown) >= _FILTERED_FROM:
            categories = [
                category for category, _wares in groupby(shown, lambda ware: ware.category)
            ]
            self._filters = [_("Useful"), _("Affordable"), *categories, _("Everything")]
            shown = [ware for ware in shown if self._passes(ware)]
            chosen = option_value(self.app.say(self._filters[self._filter]))
            rows.append(Row("filter", _("Show"), self.action_switch, chosen, keys.FILTER.help))
        for category, wares in groupby(shown, lambda ware: ware.category):
            rows.append(Heading(category))
            rows += (self._ware_row(ware) for ware in wares)
        rows += [
            Heading(_("Sell or give")),
            Row("give", _("Give…"), self.action_give, about=keys.GIVE.help),
        ]
        rows += (
            evolve(self.row(offer), subject=None)
            for offer in self._adapter.services(self.member.id)
        )
        for ware in stock:
            if ware.owned and ware.sell.refusal is None:
                rows.append(
                    Row(
                        ware.sell.action,
                        ware.sell.label,
                        partial(self.take, ware.sell),
                        subject=ware,
                    )
                )
        return rows

    def _passes(self, ware: Stock) -> bool:
        if self.menu.current and self.menu.current.key == ware.article.id:
            return True  # or buying it could take the row from under the cursor
        if self._filter < 2:
            coins = self._adapter.purse(self.member.id) + self._spare
            return ware.useful and (not self._filter or (ware.article.price or 0) <= coins)
        return (
            self._filter == len(self._filters) - 1 or ware.category == self._filters[self._filter]
        )

    def action_switch(self) -> None:
        if self._filters:
            self.menu.point_at("filter")
            self._filter = (self._filter + 1) % len(self._filters)

    def _spare_coins(self) -> dict[int, int]:
        """Return the purses that this seat may draw on for the customer, the fullest first."""
        adapter, customer, offer = self._adapter, self.member.id, self.session.now.offer
        purses = {one.id: adapter.purse(one.id) for one in self.members if one.hero}
        return {
            who: coins
            for who, coins in sorted(purses.items(), key=lambda purse: -purse[1])
            if coins and offer(adapter.gift(who, customer, coins)).refusal is None
        }

    def _within_reach(self, wares: Sequence[Stock]) -> set[str]:
        """Return the wares that are refused now, and would not be with the others' coins."""
        richer = self._adapter.with_more_coins(self.member.id, self._spare)
        return {
            ware.article.id
            for ware in wares
            if ware.buy.refusal is not None
            and self.session.game.refusal(richer, ware.buy.action) is None
        }

    def _ware_row(self, ware: Stock) -> Row:
        pooled = ware.article.id in self._pooled
        refusal = None if pooled else ware.buy.refusal
        owned = (f"×{ware.owned} " if ware.owned else "", "magic")
        figure = f"{'*' * pooled}{ware.article.price}"
        price = (f"{figure:>3} ¤", "frame" if refusal else "quiet" if pooled else "gold")
        buy = (
            partial(self._offer_to_pool, ware) if pooled else partial(self._adapter.buy, self, ware)
        )
        return Row(
            ware.article.id, ware.article.name, buy, [owned, price], refusal=refusal, subject=ware
        )

    def _shares(self, ware: Stock) -> dict[int, int]:
        """Return what each of the others would add, which is no more than is lacking."""
        lacking, shares = (ware.article.price or 0) - self._adapter.purse(self.member.id), {}
        for who, coins in self._spare_coins().items():
            if lacking > 0:
                shares[who] = min(coins, lacking)
            lacking -= coins
        return shares

    def _chipping_in(self, shares: dict[int, int]) -> Text:
        parts = (f"{one.name} {shares[one.id]} ¤" for one in self.members if one.id in shares)
        return _("The others can add the rest: {shares}.", shares=join(parts))

    async def _offer_to_pool(self, ware: Stock) -> None:
        customer, shares = self.member.id, self._shares(ware)

        def pool() -> None:
            for who, coins in shares.items():
                self.session.act(self._adapter.gift(who, customer, coins), ware.buy.view)

        async def pool_and_buy() -> None:
            await self.change(pool)
            fresh = evolve(ware, buy=self.session.now.offer(ware.buy.action))
            if fresh.buy.refusal is None:
                await self._adapter.buy(self, fresh)

        rows = [Row("yes", _("Pool the coins and buy"), pool_and_buy), Row("no", _("No, go back"))]
        question = join((ware.buy.refusal or "", self._chipping_in(shares)), " ")
        await self.open(Pick(ware.article.name, rows, question))

    def _detail(self, width: int, _height: int) -> Panel:
        row, say = self.menu.current, self.app.say
        if row is None or row.subject is None:
            return Panel(prose(say((row.refusal or row.about) if row else ""), width))
        article = row.subject.article
        summary, *flavour = article.paragraphs
        lines = prose(say(summary), width) + prose(say(row.refusal or ""), width, "bad")
        if row.key == article.id:
            lines += self._adapter.advice(self.member.id, article.id, width)
        if row.key in self._pooled:
            lines += prose(say(self._chipping_in(self._shares(row.subject))), width, "gold")
        return Panel(lines + prose(say(join(flavour, " ")), width, "quiet"), say(heading(article)))

    def key_enabled(self, key: keys.Key) -> bool:
        row = self.menu.current
        if key is keys.SELL:
            return bool(row and row.subject and row.subject.sell.refusal is None)
        return bool(self._filters) if key is keys.FILTER else super().key_enabled(key)

    async def action_sell(self) -> None:
        if (row := self.menu.current) and row.subject:
            await self.take(row.subject.sell)

    async def action_give(self) -> None:
        await self._adapter.give(self)
