"""Shows the log with a forecast along its top edge."""

from __future__ import annotations

import asyncio

from textual import work

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.simulation.forecast_text import forecast_texts
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.play.news_log import NewsLog
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.toolkit.pane import Panel

PAUSE_SECONDS = 0.3  # somebody who plays on at once wants no forecast
_ROOM_FOR_A_HEADING = 26
_FRAME = 6  # the ends of the edge, and the spaces round a title and a caption


class ForecastingLog(NewsLog):
    """Shows a forecast once play has paused. Even finding out what to forecast waits till then."""

    app: BaseApp

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, playback)
        self._followed: CachedView | None = None
        self._forecast: list[Text] = []  # the fullest wording first

    def paint(self, width: int, height: int) -> Panel:
        panel, wordings = super().paint(width, height), map(self.app.say, self._forecast)
        caption = next((one for one in wordings if len(one) + _FRAME <= width), "")
        if caption and len(caption) + _ROOM_FOR_A_HEADING < width:
            caption = self.app.say(join((_("Forecast"), caption), " · "))
        if not caption or self._playback.frame:  # it would tell how the roll falls
            return panel
        fits = len(panel.title) + len(caption) + _FRAME <= width
        if panel.active and not fits:  # news that is out of sight matters more
            return panel
        return panel._replace(title=panel.title if fits else "", caption=caption)

    def follow(self, now: CachedView | None) -> None:
        """Forecast this position in place of the one before, or with None forecast nothing."""
        if now is not self._followed:
            self._followed, self._forecast = now, []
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
            each = (forecast_texts(*pair, loss) for pair in figures)
            told: list[Text] = [join(alike, " · ") for alike in zip(*each, strict=True)]
            if told != self._forecast:
                self._forecast = told
                self.update()
