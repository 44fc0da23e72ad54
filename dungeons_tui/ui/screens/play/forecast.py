"""The log with a forecast along its top edge."""

from __future__ import annotations

import asyncio
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING

from textual import work

from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.play.news_log import NewsLog
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.toolkit.pane import Panel

if TYPE_CHECKING:
    from dungeons_tui.engine.ai.coach import Challenge
    from dungeons_tui.engine.ai.forecast import Forecast

PAUSE_SECONDS = 0.3  # somebody who plays on at once wants no forecast
_ROOM_FOR_A_HEADING = 26
_FRAME = 6  # the ends of the edge, and the spaces round a title and a caption


def _figure(chance: Fraction, runs: int) -> str:
    """Only an exact one may say 0% or 100% with no margin."""
    from dungeons_tui.simulation.runner import Tally

    if not runs:
        return percent(chance)
    tally = Tally(runs, int(chance * runs))
    if chance in (0, 1):  # all of the doubt lies on one side
        least, most = tally.interval
        return f"≥{floor(least * 100)}%" if chance else f"≤{ceil(most * 100)}%"
    return f"{float(chance):.0%}±{max(1, round(tally.margin * 100))}"


def forecast_text(challenge: Challenge, forecast: Forecast, loss: Text) -> Text:
    mark = _("(estimate)") if challenge.estimate else ""
    return _(
        "{venture}: win {win}, {loss} {chance}",
        venture=join((challenge.title, mark), " "),
        win=_figure(forecast.win, forecast.runs),
        loss=loss,
        chance=_figure(forecast.loss, forecast.runs),
    )


class ForecastingLog(NewsLog):
    """Shows a forecast once play has paused. Even finding out what to forecast waits till then."""

    app: BaseApp

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self._followed: CachedView | None = None
        self._forecast: Text = ""

    def paint(self, width: int, height: int) -> Panel:
        panel, caption = super().paint(width, height), self.app.say(self._forecast)
        if caption and len(caption) + _ROOM_FOR_A_HEADING < width:
            caption = self.app.say(join((_("Forecast"), self._forecast), " · "))
        if not caption or self._playback.frame:  # it would tell how the roll falls
            return panel
        fits = len(panel.title) + len(caption) + _FRAME <= width
        if panel.active and not fits:  # news that is out of sight matters more
            return panel
        return panel._replace(title=panel.title if fits else "", caption=caption)

    def follow(self, now: CachedView | None) -> None:
        """Forecast this position in place of the one before, or with None forecast nothing."""
        if now is not self._followed:
            self._followed, self._forecast = now, ""
            self.workers.cancel_node(self)
            if now:
                self._watch(now)

    @work
    async def _watch(self, now: CachedView) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        from dungeons_tui.simulation.forecast_pool import forecasts

        async for figures in forecasts(now.game, now.view):
            if self._session.now is not now:  # moved on under another screen
                return
            loss = now.game.coach.loss
            self._forecast = join((forecast_text(*pair, loss) for pair in figures), " · ")
            self.update()
