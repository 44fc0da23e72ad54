"""The coach's suggestion, and the list of heroes whom the bot plays."""

from __future__ import annotations

from functools import partial

from dungeons_tui.engine.text import _
from dungeons_tui.seat.local import Session
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.dialogs import Dialog, Pick
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox
from dungeons_tui.ui.toolkit.page import maybe_await


def suggestion(table: CampaignPage) -> Dialog:
    now, back = table.session.now, Row("back", _("Back to the game"))
    if (advice := now.advice) is None:
        return Pick(_("The coach"), [back], _("This seat has nothing to decide now."))
    offer = now.offer(advice.action)
    row = table.row(offer, offer.title)
    caption = table.ODDS if offer.odds else ""
    return Pick(_("The coach"), [row, back], advice.why, caption)


class Companions(Dialog):
    """The ticks count when it closes, so that nobody moves while they are being set."""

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
        release_campaign = partial(self._session.hand_to_bot, tuple(sorted(self._ticked)))
        await maybe_await(self.closing(release_campaign)())
