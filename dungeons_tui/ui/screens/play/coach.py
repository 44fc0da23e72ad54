"""Shows the coach's suggestion, and the list of heroes whom the bot plays."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.ui.screens.play.offer_rows import odds_caption
from dungeons_tui.ui.toolkit.dialogs import Dialog, Pick
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox


def suggestion(now: CachedView, row_for: Callable[[Offer, Text], Row]) -> Dialog:
    """Make the dialog with the coach's move."""
    back = Row("back", _("Back to the game"))
    if (advice := now.advice) is None:
        return Pick(_("The coach"), [back], _("This seat has nothing to decide now."))
    offer = now.offer(advice.action)
    row = row_for(offer, offer.title)
    if advice.why == offer.explanation:  # or the dialog would say it twice
        row = evolve(row, about="")
    return Pick(_("The coach"), [row, back], advice.why, odds_caption([offer]))


class Companions(Dialog):
    """Lets heroes be ticked for the bot, who moves for them only once the list has closed."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            _("Companions"),
            _(
                "The bot takes the turns of the ticked heroes. "
                "The route, the shop and retreat stay yours."
            ),
            explains=False,
        )
        self._session = session
        self._ticked = set(session.bots)

    def rows(self) -> Rows:
        heroes = self._session.game.seats.heroes(self._session.view.world).items()
        rows = [
            Row(who, name, partial(self._tick, who), checkbox(who in self._ticked))
            for who, name in heroes
        ]
        return [*rows, Row("done", _("Done"), self.action_back)]

    def _tick(self, who: int) -> None:
        self._ticked ^= {who}

    async def action_back(self) -> None:
        hand_over = partial(self._session.hand_to_bot, tuple(sorted(self._ticked)))
        await self.closing(hand_over)()
