"""The screens of things: a hero's inventory and spellbook, the bestiary, and the shop's stock."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.items.equipment import Equip
from dungeons_tui.games.delve.items.inventory import Give, Pool
from dungeons_tui.games.delve.items.shop import Buy, Recharge, Sell
from dungeons_tui.games.delve.model.content import HELD, WORN, Kind
from dungeons_tui.games.delve.model.world import Item, View
from dungeons_tui.games.delve.rules.danger import as_met
from dungeons_tui.games.delve.rules.rolls import LUCK_POLICIES, AskLuck
from dungeons_tui.games.delve.rules.subjects import hero_of, thing_of
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.rulebook import monster_article
from dungeons_tui.games.delve.text.summary import in_effect
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.games.delve.sheet import comparison, is_useful, own_dice, pack_size
from dungeons_tui.ui.portraits import centred_figure
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.hero_pane import HeroPane
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.screens.play.shop import Shop, Stock
from dungeons_tui.ui.screens.play.tracker import Tracker
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows
from dungeons_tui.ui.toolkit.pane import Pane, Panel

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


_EFFECTS_LAST = _(
    "An aid to a check lasts for one roll, other magic for one fight, a light until it is put out."
)


def _articles(session: Session) -> dict[str, Article]:
    return {article.id: article for article in session.game.rulebook()}


class Inventory(CampaignPage):
    KEYS = (
        keys.CHOOSE,
        keys.NEXT_HERO,
        keys.PREVIOUS_HERO,
        keys.MOVE,
        keys.UNDO,
        keys.REDO,
        keys.BACK,
        keys.CHAT,
    )
    HEADING = _("Inventory")
    ABOUT = _("What a hero wears, carries and knows. Enter lists what can be done with a thing.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu: Menu = Menu(self._rows, id="menu")
        self._articles = _articles(session)

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield self.menu
            with Vertical():
                yield Tracker(self.sides, lambda: self.member.id, status_width=0)
                yield Pane(self._detail, id="detail", classes="boxed")
                yield HeroPane(self)
                yield Log(self.session)

    def _rows(self) -> Rows:
        view: View = self.session.view
        hero, content = view.world[self.member.id], view.content
        self.menu.title, self.menu.caption = hero.name, describe.gold(hero.gold)
        here = hero.id in view.world.group.members and view.world.group.at
        spells = [self._row(spell, spell, content.names[spell], ("cast",)) for spell in hero.spells]
        effects = [
            Row(("effect", at), name, about=_EFFECTS_LAST)
            for at, name in enumerate(in_effect(content, hero))
        ]
        floor = view.world.room.items if here else ()
        luck = [self.session.now.offer(AskLuck(hero.id, policy)) for policy in LUCK_POLICIES]  # type: ignore[arg-type]
        policy = AskLuck(hero.id, hero.asks_luck).label(view)
        return [
            Heading(_("Equipped")),
            *self._items("gear", hero.gear, ("remove", "cast", "give", "drop")),
            Heading(_("Pack"), pack_size(content, hero)),
            *self._items("pack", hero.pack, ("equip", "use", "cast", "light", "give", "drop")),
            *([Heading(_("Spellbook"))] if spells else []),
            *spells,
            *([Heading(_("On the floor"))] if floor else []),
            *self._items("floor", floor, ("take",)),
            *([Heading(_("In effect"))] if effects else []),
            *effects,
            Heading(_("Other")),
            self._row("gold", "", describe.gold(hero.gold), ("give", "pool")),
            self.folded("luck", policy, luck),
        ]

    def _items(self, where: str, items: tuple[Item, ...], verbs: tuple[str, ...]) -> Iterator[Row]:
        content = self.session.view.content
        for at, item in enumerate(items):
            yield self._row((where, at), item.id, describe.item_name(content, item), verbs)

    def _row(self, key: object, thing: str, label: Text, verbs: tuple[str, ...]) -> Row:
        return Row(
            key,
            label,
            partial(self._choose, thing, label, verbs),
            subject=self._articles.get(thing),
        )

    async def _choose(self, thing: str, label: Text, verbs: tuple[str, ...]) -> None:
        view, who = self.session.view, self.member.id
        ware = view.content.wares.get(thing)
        names = {thing, ware.spell} - {""} if ware and ware.kind == "staff" else {thing}

        def concerns(offer: Offer) -> bool:
            action = offer.action
            about = thing_of(action) or (view.world[who].lit if action.kind == "light" else "")
            return action.kind in verbs and hero_of(action) == who and about in names

        offers = sorted(
            filter(concerns, self.session.now.offers), key=lambda o: verbs.index(o.action.kind)
        )
        if offers:
            await self.open(Pick(label, [self.row(offer) for offer in offers]))
        else:
            self.flash(_("Nothing can be done with it now."))

    def _detail(self, width: int, _height: int) -> Panel:
        row, say, view = self.menu.current, self.app.say, self.session.view
        if row is None or not isinstance(row.subject, Article):
            return Panel(prose(say(row.about if row else ""), width))
        summary, about = row.subject.paragraphs
        ware, lines = view.content.wares.get(row.subject.id), prose(say(summary), width)
        hero, worn = view.world[self.member.id], isinstance(row.key, tuple) and "gear" in row.key
        if ware and ware.kind in HELD + WORN and not worn:
            lines += comparison(say, view, hero, ware, width)
        elif ware:
            lines += own_dice(say, view.content, hero, ware, width)
        return Panel(lines + prose(say(about), width, "quiet"), say(row.subject.name))


class Bestiary(Browser):
    KEYS = (keys.MOVE, keys.BACK)
    RUNS_ON = True
    HEADING = _("Bestiary")
    ABOUT = _("Every monster that the party has met or foreseen.")

    def __init__(self, view: View) -> None:
        super().__init__()
        self._content = view.content
        content, world = view.content, view.world
        met = [as_met(content, world, key) for key in content.monsters if key in world.bestiary]
        unmet = [one for one in content.monster if one.id not in world.bestiary]
        more = sum(one.min_depth <= world.depth for one in unmet)
        self.menu.caption = f"{len(met)}/{len(met) + more}"
        self._rows = [
            Row(one.id, one.name, value=[("◆" * one.level, "bad")], subject=one) for one in met
        ]

    def rows(self) -> Rows:
        return self._rows

    def nothing(self, width: int) -> Panel:
        return Panel(prose(self.app.say(_("The party has met no monster yet.")), width, "quiet"))

    def excerpt(self, row: Row, width: int) -> list[Line]:
        return prose(self.app.say(monster_article(self._content, row.subject).paragraphs[0]), width)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        summary, about, *more = map(
            self.app.say, monster_article(self._content, row.subject).paragraphs
        )
        words = [
            *prose(summary, width),
            *prose(about, width, "quiet"),
            *(line for text in more for line in prose(text, width)),
        ]
        figure, room = figure_of(FIGURES, row.subject.picture), max(11, height - len(words) - 1)
        art = centred_figure(figure, width, room if height > 17 else 0, self.app.solid)
        return Panel([*art, *words], self.app.say(row.label))


class DelveShop:
    def __init__(self, app: DrawingApp, session: Session) -> None:
        self._app = app
        self._session = session
        self._articles = _articles(session)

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
        """Gear that would displace something goes to the pack, so ask whether to put it on."""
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
