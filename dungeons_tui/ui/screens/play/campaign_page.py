"""Defines a screen at an open campaign, which has a selected character and can act and undo."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve
from textual import events

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.offers import STALE, Offer
from dungeons_tui.engine.play import Die, DieWanted
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text, _
from dungeons_tui.seat.confirmations import confirmation
from dungeons_tui.seat.local import Session
from dungeons_tui.storage.atomic_write import WriteError
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.hosted.pages import chat_page, copy_page
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.screens.play.offer_rows import odds_caption, offer_row
from dungeons_tui.ui.screens.play.tracker import Combatant, PartyPane, Side
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, QuickPick, confirm
from dungeons_tui.ui.toolkit.menu import Callback, Row
from dungeons_tui.ui.toolkit.page import Page
from dungeons_tui.ui.toolkit.pane import Pane

with on_first_use():
    from dungeons_tui.ui.screens.play import save_as
    from dungeons_tui.ui.toolkit import prose_editor

AFRESH = _("Undo and roll afresh")
_REACTION_SECONDS = 0.25  # a key that comes sooner was meant for the screen before


class CampaignPage(Page):
    app: BaseApp

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._scrolled = False  # since the last key
        # When another's action last changed what Enter would do.
        self.interrupted_at = -_REACTION_SECONDS

    @property
    def members(self) -> tuple[Member, ...]:
        return self.session.now.summary.members

    @property
    def member(self) -> Member:
        """Return the selected character. The session keeps it, so that all screens agree."""
        return next(
            (one for one in self.members if one.id == self.session.selected), self.members[0]
        )

    def scroll_pane(self, pane: Pane, key: str) -> None:
        self._scrolled = True
        super().scroll_pane(pane, key)

    async def on_pane_pointed(self, click: Pane.Pointed) -> None:
        await self.pane_clicked(click)
        self.app.redraw()

    async def pane_clicked(self, click: Pane.Pointed) -> None:
        if isinstance(click.pane, PartyPane) and (who := click.pane.who_at(click.line)):
            self.member_clicked(who)

    def member_clicked(self, who: int) -> None:
        if any(one.id == who for one in self.members):
            self.session.selected = who

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        """Bring back a log that is scrolled away, since it would hide what the key does."""
        scrolls = isinstance(event, events.Key) and event.key in (
            *keys.LOG_UP.keys,
            *keys.LOG_DOWN.keys,
        )
        if self._scrolled and not scrolls and keys.SCROLL not in self.KEYS:
            self._scrolled = False
            for pane in self._panes:
                if isinstance(pane, Log):
                    pane.move("end")
        return await super().intercept(event)

    def action_log_up(self) -> None:
        self._scroll_the_log("pageup")

    def action_log_down(self) -> None:
        self._scroll_the_log("pagedown")

    def _scroll_the_log(self, key: str) -> None:
        self._scrolled = True
        self.query_one(Log).move(key)

    def sides(self) -> list[Side]:
        return [Side(_("Party"), [Combatant(one) for one in self.members])]

    def pings(self) -> list[Row]:
        """Return ways to point at the map, for others to see."""
        return []

    def row(self, offer: Offer, label: Text = "") -> Row:
        return offer_row(self.app.say, offer, partial(self.take, offer), label)

    def folded(
        self,
        key: object,
        label: Text,
        offers: Sequence[Offer],
        named: Callable[[Offer], Text] = lambda offer: offer.label,
    ) -> Row:
        """Return one row for several offers, which opens a list of them.

        It shows the first allowed.
        """
        best = next((offer for offer in offers if offer.refusal is None), offers[0])
        if len(offers) == 1:
            return evolve(self.row(best, named(best)), key=key)

        async def choose() -> None:
            caption = odds_caption(offers)
            await self.open(
                QuickPick(label, [self.row(o, named(o)) for o in offers], caption=caption)
            )

        return evolve(self.row(best, label), key=key, choose=choose)

    async def take(self, offer: Offer) -> None:
        """Act, asking first if it ends the campaign or could kill for no need."""
        act = partial(self.change, partial(self.act, offer))
        if offer.refusal is not None:
            self.flash(offer.refusal)
        elif time.monotonic() - self.interrupted_at < _REACTION_SECONDS:
            self.flash(STALE)
        elif asked := confirmation(offer, warn_of_death=self.app.settings.warn_of_death):
            await self.open(confirm(offer.title, asked.warning, asked.yes, act))
        else:
            await act()

    def act(self, offer: Offer) -> None:
        self.session.act(offer.action, offer.view)

    async def change(self, change: Callable[[], None]) -> None:
        """Change the campaign, or say why that was not done."""
        try:
            change()
        except RefusedError as error:
            if isinstance(self.app.screen, Ask | prose_editor.ProseEditor):
                raise  # the dialog says why, and keeps what was typed
            self.flash(error.text)
        except WriteError as error:
            rows = [
                Row("elsewhere", _("Save elsewhere"), self.action_save_as),
                Row("close", _("Close")),
            ]
            cause = self.app.explain(error)
            await self.open(Pick(_("The action was not taken"), rows[self.session.remote :], cause))
        else:
            self.app.save_when_idle()

    def key_enabled(self, key: keys.Key) -> bool:
        if key is keys.CHAT:
            return self.session.hosted
        if key is keys.UNDO:
            return self.session.undo_refusal() is None
        if key is keys.REDO:
            return self.session.redo_refusal() is None
        return len(self.members) > 1 if key is keys.NEXT_HERO else super().key_enabled(key)

    def _select(self, step: int) -> None:
        at = self.members.index(self.member) + step
        self.session.selected = self.members[at % len(self.members)].id

    def action_next(self) -> None:
        self._select(1)

    def action_previous(self) -> None:
        self._select(-1)

    async def action_digit(self, key: str) -> None:
        digit, wanted = int(key), next(iter(self.session.view.questions), None)
        if not isinstance(wanted, DieWanted):
            if 0 < digit <= len(self.members):
                self.session.selected = self.members[digit - 1].id
        elif wanted.sides < 10:
            await self.take(self.session.now.offer(Die(digit)))
        elif self.menu:  # a face may have two digits, so it is only pointed at, for Enter to take
            row = self.menu.current
            tens = row.key.face * 10 if row and isinstance(row.key, Die) else 0
            self.menu.point_at(Die(tens + digit if tens + digit <= wanted.sides else digit))

    async def action_undo(self, *, afresh: bool = False) -> None:
        """Undo the last action, asking first at a hosted table.

        There it may not be the one that this player has in mind.
        """
        if not self.session.hosted or self.session.undo_refusal():
            await self.change(partial(self.session.undo, afresh=afresh))
            return
        number, told = self.session.next_undo()

        def agreeing(*, afresh: bool) -> Callback:
            return partial(self.change, partial(self.session.undo, afresh=afresh, meant=number))

        rows = [Row("no", _("No, go back")), Row("yes", _("Yes, undo it"), agreeing(afresh=afresh))]
        if self.session.can_roll_afresh and not afresh:
            rows.append(Row("afresh", AFRESH, agreeing(afresh=True)))
        await self.open(Pick(AFRESH if afresh else _("Undo the last action"), rows, told))

    async def action_redo(self) -> None:
        await self.change(self.session.redo)

    async def action_chat(self) -> None:
        if page := chat_page(self.session, self.pings()):
            await self.open(page)

    async def action_save_as(self) -> None:
        if not self.session.remote:
            await self.open(save_as.SaveAs(self.session))
        elif page := copy_page(self.session):
            await self.open(page)
        else:
            self.flash(_("The host keeps the campaign."))
