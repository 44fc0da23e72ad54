"""The inventory shows what a hero wears, carries and knows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.delve.model.content import HELD, WORN
from dungeons_tui.games.delve.model.world import Item, View
from dungeons_tui.games.delve.rules.rolls import LUCK_POLICIES, AskLuck
from dungeons_tui.games.delve.rules.subjects import hero_of, thing_of
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.summary import in_effect
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve.sheet import comparison, own_dice, pack_size
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.hero_pane import HeroPane
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.screens.play.tracker import Tracker
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows
from dungeons_tui.ui.toolkit.pane import Pane, Panel

_EFFECTS_LAST = _(
    "An aid to a check lasts for one roll, other magic for one fight, a light until it is put out."
)


def articles_by_id(session: Session) -> dict[str, Article]:
    return {article.id: article for article in session.game.rulebook()}


class Inventory(CampaignPage):
    KEYS = keys.HERO_SCREEN
    HEADING = _("Inventory")
    ABOUT = _("What a hero wears, carries and knows. Enter lists what can be done with a thing.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu: Menu = Menu(self._rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self._articles = articles_by_id(session)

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
