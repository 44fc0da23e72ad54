"""The inventory shows a character's items, coins and counters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.items import equipment
from dungeons_tui.games.dmd.model.world import Counter, Creature, View
from dungeons_tui.games.dmd.phases import offers
from dungeons_tui.games.dmd.rules.counters import Count
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.games.dmd.prompts import Prompts
from dungeons_tui.ui.games.dmd.tracker import TurnTracker
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.hero_pane import HeroPane
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.toolkit.dialogs import Pick
from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import prose
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows
from dungeons_tui.ui.toolkit.pane import Pane, Panel


def compared(view: View, one: Creature, key: str) -> Text:
    """Return what the item would take the place of."""
    items = view.content.book.items
    worn = (k for k in one.worn if items[key].kind == "armour" and items[k].slot == items[key].slot)
    old = one.hand if items[key].kind == "weapon" else next(worn, "")
    if not old or old == key:
        return ""
    summary = describe.item_summary(view.content.book, items[old])
    return _("Now: {item}, {gist}.", item=items[old].name, gist=summary)


class Inventory(CampaignPage):
    KEYS = keys.HERO_SCREEN
    HEADING = _("Inventory")
    ABOUT = _("What a hero wears, carries and knows. Enter lists what can be done with a thing.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self._prompts = Prompts(self)

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def _owner(self) -> Creature:
        """Return whose inventory it is, since the GM may have selected an NPC."""
        return self.view.world.find(self.session.selected) or self.view.world[self.member.id]

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield self.menu
            with Vertical():
                yield TurnTracker(lambda: self.view, lambda: self._owner.id)
                yield Pane(self._detail, id="detail", classes="boxed")
                yield HeroPane(self)
                yield Log(self.session)

    def rows(self) -> Rows:
        one, view = self._owner, self.view
        self.menu.title, self.menu.caption = one.label, describe.coins(one.coins)
        others = [other for other in view.world.party if other.id != one.id]
        held = [self._item("hand", one.hand, [equipment.Swap(one.id)])] if one.hand else []
        own = [counter for counter in one.counters if counter.name not in view.content.book.powers]
        return [
            Heading(_("Equipped")),
            *held,
            *(self._item("worn", key, [equipment.Doff(one.id, key)]) for key in one.worn),
            Heading(_("Pack")),
            *(
                self._item("pack", key, list(offers.with_item(view, one, key)), one.pack.count(key))
                for key in dict.fromkeys(one.pack)
            ),
            Row(
                "coins",
                _("Give coins…"),
                partial(self._pay, one, others),
                refusal=None if one.coins and others else _("There is nothing to give, or nobody."),
            ),
            Heading(_("Counters")),
            *map(self._counter, own),
            Row(
                "counter",
                _("A new counter…"),
                partial(self._ask_counter, ""),
                about=_("Arrows, favours, days without sleep: anything that you want to count."),
            ),
        ]

    def _item(self, where: str, key: str, actions: Sequence[Action], count: int = 1) -> Row:
        name = self.view.content.book.name(key)
        value = [(f"×{count}", "magic")] if count > 1 else []
        return Row(
            (where, key), name, partial(self._prompts.pick, name, actions), value, subject=key
        )

    def _counter(self, counter: Counter) -> Row:
        def by(step: int) -> Count:
            return Count(self._owner.id, counter.name, max(0, counter.value + step))

        rows = [
            self._prompts.row_of(by(-1), "−1"),
            self._prompts.row_of(by(1), "+1"),
            Row("set", _("Set a value"), partial(self._ask_counter, counter.name)),
            self._prompts.row_of(Count(self._owner.id, counter.name, 0, 0), _("Remove")),
        ]
        about = _("A rest restores it.") if counter.rests else _("A rest leaves it as it is.")
        label = creature_info.counter(self.view, counter)
        return Row(counter.name, label, lambda: self.open(Pick(label, rows)), about=about)

    async def _ask_counter(self, name: str) -> None:
        question = (
            _("Its value, and if you like its maximum:")
            if name
            else _("A name and a number, as in “Arrows 20”. With “no-rest” no rest restores it.")
        )
        words = ("counter", f"#{self._owner.id}", *([name] if name else []))
        await self._prompts.ask_words(_("Counters"), question, *words)

    async def _pay(self, one: Creature, others: Sequence[Creature]) -> None:
        def asking(other: Creature) -> Row:
            words, question = ("pay", f"#{one.id}", f"#{other.id}"), _("How many coins?")
            ask = self._prompts.asking(other.label, question, *words, value=str(one.coins))
            return Row(other.id, other.label, ask)

        await self.open(Pick(_("Give coins…"), list(map(asking, others))))

    def _detail(self, width: int, _height: int) -> Panel:
        row, say, book = self.menu.current, self.app.say, self.view.content.book
        if row is None or row.subject is None:
            return Panel(prose(say((row.refusal or row.about) if row else ""), width))
        item = book.items[row.subject]
        lines = prose(say(describe.item_summary(book, item)), width)
        lines += prose(say(compared(self.view, self._owner, item.id)), width, "gold")
        return Panel(lines + prose(say(item.about), width, "quiet"), say(item.name))
