"""The shop. A game gives it the shelves for a customer, and says what a ware would change."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from functools import partial
from itertools import groupby
from typing import Protocol

from attrs import frozen
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.content.rulebook import heading
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.ui import keys
from dungeons_tui.ui.ink import Line, prose
from dungeons_tui.ui.screens.seated import Seated
from dungeons_tui.ui.sitting import Sitting
from dungeons_tui.ui.widgets.log import Log
from dungeons_tui.ui.widgets.menu import Heading, Menu, Row, Rows
from dungeons_tui.ui.widgets.pane import Pane, Panel
from dungeons_tui.ui.widgets.tracker import Combatant, Side, Tracker


@frozen
class Stock:
    shelf: Text
    article: Article
    buy: Offer
    sell: Offer
    owned: int = 0


class Shopkeeper(Protocol):
    def stock(self, customer: int) -> Sequence[Stock]: ...

    def purse(self, customer: int) -> int: ...

    def advice(self, customer: int, ware: str, width: int) -> list[Line]:
        """What the ware would change for this customer."""

    def buy(self, shop: Shop, stock: Stock) -> Awaitable[None]:
        """Some wares need more than a key press, such as a name."""

    def give(self, shop: Shop) -> Awaitable[None]: ...


class Shop(Seated):
    KEYS = (
        keys.CHOOSE,
        keys.NEXT_HERO,
        keys.PREVIOUS_HERO,
        keys.MOVE,
        keys.SELL,
        keys.GIVE,
        keys.UNDO,
        keys.REDO,
        keys.BACK,
    )
    HEADING = _("Shop")
    ABOUT = _(
        "Each character buys for themselves. To afford something dear, give one the others' coins."
    )

    def __init__(self, sitting: Sitting, keeper: Shopkeeper) -> None:
        super().__init__(sitting)
        self._keeper = keeper
        self.menu: Menu = Menu(self._rows, id="menu")
        self._listed: tuple[object, Rows] = (None, ())

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield self.menu
            with Vertical():
                yield Tracker(self.sides, lambda: self.member.id)
                yield Pane(self._detail, id="detail", classes="boxed")
                yield Log(self.sitting)

    def sides(self) -> list[Side]:
        purses = [
            Combatant(one, [(f"{self._keeper.purse(one.id)} ¤", "gold")] if one.hero else [])
            for one in self.members
        ]
        return [Side(_("Party"), purses)]

    def _rows(self) -> Rows:
        member = self.member
        self.menu.title = member.name
        self.menu.caption = f"{self._keeper.purse(member.id)} ¤"
        if self._listed[0] != (self.sitting.now, member.id):
            self._listed = (
                (self.sitting.now, member.id),
                self._shelves(self._keeper.stock(member.id)),
            )
        return self._listed[1]

    def _shelves(self, stock: Sequence[Stock]) -> Rows:
        rows: list[Row | Heading] = []
        for shelf, wares in groupby(stock, lambda ware: ware.shelf):
            rows.append(Heading(shelf))
            rows += (self._ware_row(ware) for ware in wares)
        rows += [
            Heading(_("Sell or give")),
            Row("give", _("Give…"), self.action_give, about=keys.GIVE.help),
        ]
        for ware in stock:
            if ware.sell.refusal is None:
                rows.append(
                    Row(
                        ware.sell.action,
                        ware.sell.label,
                        partial(self.take, ware.sell),
                        subject=ware,
                    )
                )
        return rows

    def _ware_row(self, ware: Stock) -> Row:
        refusal = ware.buy.refusal
        owned = (f"×{ware.owned}" if ware.owned else "", "magic")
        price = (f"{ware.article.price:>3} ¤", "gold" if refusal is None else "frame")
        buy = partial(self._keeper.buy, self, ware)
        return Row(
            ware.article.id, ware.article.name, buy, [owned, price], refusal=refusal, subject=ware
        )

    def _detail(self, width: int, _height: int) -> Panel:
        row, say = self.menu.current, self.app.say
        if row is None or row.subject is None:
            return Panel(prose(say(join((row.about, "."), "") if row else ""), width))
        article = row.subject.article
        gist, *flavour = article.paragraphs
        lines = prose(say(gist), width) + prose(say(row.refusal or ""), width, "bad")
        if row.key == article.id:
            lines += self._keeper.advice(self.member.id, article.id, width)
        return Panel(lines + prose(say(join(flavour, " ")), width, "quiet"), say(heading(article)))

    def works(self, key: keys.Key) -> bool:
        row = self.menu.current
        if key is keys.SELL:
            return bool(row and row.subject and row.subject.sell.refusal is None)
        return super().works(key)

    async def action_sell(self) -> None:
        if (row := self.menu.current) and row.subject:
            await self.take(row.subject.sell)

    async def action_give(self) -> None:
        await self._keeper.give(self)
